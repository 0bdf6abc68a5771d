/* `?type`: a description as data. A type is named by the steps to it from a dataport's, so no
 * address from the line is ever used, and each reply is one struct long. */
#include <dataport/facts.h>

#include "../property/collection.h"
#include "../property/fields.h"
#include "../type/shapes.h"
#include "remote.h"
#include "show.h"

/* The flags of a field, as the protocol has them. */
#define SENT_FLAGS \
    (DP_FIELD_REQUIRED_ | DP_FIELD_READ_ONLY_ | DP_FIELD_NOT_SAVED_ | DP_FIELD_SECRET_)
_Static_assert(SENT_FLAGS == 0x87, "the page knows these bits");

/* What a collection or an optional holds, or NULL. */
static const dp_type *inside_of(const dp_type *type)
{
    return dp_type_is_collection(type) || type->kind == DP_KIND_OPTIONAL ? dp_type_item(type)
                                                                         : NULL;
}

/* A union's tag is its first field of its own. */
static const dp_field_ *tag_of_union(const dp_type *type)
{
    for (dp_fields fields = dp_fields_of(type); dp_fields_next(&fields);)
        if (dp_type_is_tag(fields.field->type))
            return fields.field;
    return NULL;
}

/* Gives the name of a variant, which is "" for one that cannot be chosen, or NULL past the last. */
static const char *find_variant(const dp_type *type, size_t index, const dp_type **variant)
{
    if (type->kind == DP_KIND_POLYMORPHIC) {
        const dp_family *family = type->as.variant.family;
        if (!(*variant = dp_family_type(family, index)))
            return NULL;
        return dp_type_is_a(*variant, type->item) && !family->members[index].is_abstract
                   ? dp_type_name(*variant)
                   : "";
    }
    const dp_type *tag = tag_of_union(type)->type;
    int64_t value = 0;
    const char *name = dp_type_enum_name(tag, index, &value);
    *variant = dp_type_case(type, value);
    return name;
}

static void send_variants(dp_console *console, const dp_type *type, const char *tag)
{
    dp_remote_text(console, ",\"tag\":", tag);
    dp_console_print(console, ",\"choices\":[");
    const char *before = "[", *name;
    const dp_type *variant;
    for (size_t index = 0; (name = find_variant(type, index, &variant)); index++) {
        if (*name) {
            dp_remote_text(console, before, name);
            dp_console_say(console, ",%zu]", index);
            before = ",[";
        }
    }
    dp_console_print(console, "]");
}

static void send_constant(dp_console *console, const char *key, dp_property constant)
{
    if (constant.type) {
        dp_console_say(console, ",\"%s\":", key);
        dp_console_show_leaf(console, constant.type, constant.data);
    }
}

static void send_facts(dp_console *console, const dp_type *type)
{
    dp_console_say(console, "{\"kind\":%zu", (size_t)type->kind);
    if (type->kind == DP_KIND_OBJECT)
        dp_console_say(console, ",\"id\":%zu", (size_t)(uintptr_t)type);
    if (type->kind == DP_KIND_REFERENCE)
        dp_remote_text(console, ",\"name\":", dp_type_name(type->item));
    if (dp_type_is_collection(type))
        dp_console_say(console, ",\"max\":%zu", dp_type_capacity(type));
    if (type->kind == DP_KIND_STRING && !dp_type_is_in_arena(type))
        dp_console_say(console, ",\"max\":%zu", (size_t)type->size - 1);
    if (dp_type_is_raw(type))
        dp_console_print(console, ",\"raw\":true");
    send_constant(console, "low", dp_type_low(type));
    send_constant(console, "high", dp_type_high(type));
    if (dp_type_is_scalar(type))
        send_constant(console, "start", dp_type_default(type));
    size_t count = 0;
    for (const char *name; (name = dp_type_enum_name(type, count, NULL)); count++)
        dp_remote_text(console, count > 0 ? "," : ",\"names\":[", name);
    dp_console_write(console, "]", count > 0);
    if (type->kind == DP_KIND_POLYMORPHIC)
        send_variants(console, type, dp_variant_tag(type));
    else if (dp_type_is_union(type))
        send_variants(console, type, tag_of_union(type)->key);
}

/* A list type may hold itself, so the chain is cut where no value could go deeper. */
static void send_type(dp_console *console, const dp_type *type)
{
    size_t depth = 0;
    for (; type && depth <= DP_CONFIG_MAX_DEPTH; type = inside_of(type)) {
        if (depth++ > 0)
            dp_console_print(console, ",\"of\":");
        send_facts(console, dp_shown_type(type));
    }
    while (depth-- > 0)
        dp_console_print(console, "}");
}

static void send_fields(dp_console *console, const dp_type *type)
{
    size_t step = 0;
    for (dp_fields fields = dp_fields_of(type); dp_fields_next(&fields); step++) {
        const dp_field_ *field = fields.field;
        if (dp_field_is_private(field) || dp_field_is_hidden(type, field))
            continue;
        dp_remote_text(console, "\n{\"key\":", field->key);
        dp_console_say(console, ",\"step\":%zu,\"flags\":%zu", step,
                       (size_t)(field->flags & SENT_FLAGS));
        if (field->notes && field->notes->doc)
            dp_remote_text(console, ",\"doc\":", field->notes->doc);
        if (field->notes && field->notes->unit)
            dp_remote_text(console, ",\"unit\":", field->notes->unit);
        /* Even its default would give a secret away. */
        dp_console_print(console, ",\"type\":");
        send_type(console, field->flags & DP_FIELD_SECRET_ ? DP_TYPE(dp_text) : field->type);
        dp_console_print(console, "}");
    }
}

static const dp_type *innermost_type(const dp_type *type)
{
    for (size_t depth = 0; inside_of(type) && depth < DP_CONFIG_MAX_DEPTH; depth++)
        type = inside_of(type);
    return type;
}

/* A step is a field's index, or `v` and a variant's. NULL if there is no such thing. */
static const dp_type *take_type_step(dp_console *console, const dp_type *type)
{
    char **unread = &console->session->unread;
    bool is_variant = **unread == 'v';
    *unread += is_variant;
    size_t index = dp_remote_number(console);
    const dp_type *variant;
    if (is_variant)
        return (type->kind == DP_KIND_POLYMORPHIC || dp_type_is_union(type)) &&
                       find_variant(type, index, &variant)
                   ? variant
                   : NULL;
    for (dp_fields fields = dp_fields_of(type);
         type->kind == DP_KIND_OBJECT && dp_fields_next(&fields);)
        if (index-- == 0 && !(fields.field->flags & DP_FIELD_SECRET_))
            return innermost_type(fields.field->type);
    return NULL;
}

dp_status dp_query_type(dp_console *console)
{
    dp_dataport dataport;
    DP_TRY(dp_remote_dataport(console, &dataport));
    const dp_type *type = dataport.type, *inner = innermost_type(type);
    while (*console->session->unread)
        if (!(type = inner = take_type_step(console, inner)))
            return DP_NOT_FOUND;
    send_type(console, type);
    if (inner->kind == DP_KIND_OBJECT)
        send_fields(console, inner);
    return DP_OK;
}
