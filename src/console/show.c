#include "show.h"

#include "../property/collection.h"
#include "../type/shapes.h"
#include "console.h"
#include "target.h"

void dp_console_quote(dp_console *console, dp_span text)
{
    dp_console_print(console, "\"");
    dp_write_escaped(dp_console_sink(console), text);
    dp_console_print(console, "\"");
}

static DP_NOINLINE void show_number(dp_console *console, const dp_type *type, uint64_t bits)
{
    char text[DP_SCALAR_TEXT_SIZE];
    dp_console_print(console, dp_print_bits(type, bits, text) > 0 ? text : "null");
}

/* A name that would be split or trimmed on the way back stays in the number. */
static void show_flags(dp_console *console, const dp_type *type, uint64_t bits)
{
    const char *before = "";
    dp_console_print(console, "[");
    for (uint64_t left = bits, was = bits;; was = left) {
        const char *name = dp_take_flag(type, &left);
        if (!name)
            break;
        dp_span text = dp_span_of(name);
        if (dp_needs_quotes(text, "|,") || dp_span_trim(text).length != text.length)
            continue;
        bits ^= was ^ left;
        dp_console_print(console, before);
        dp_console_quote(console, text);
        before = ",";
    }
    if (bits != 0) {
        dp_console_print(console, before);
        show_number(console, type, bits);
    }
    dp_console_print(console, "]");
}

static DP_NOINLINE const char *name_of_target(const dp_console *console, const dp_type *type,
                                              const void *data)
{
    dp_dataport target = {0};
    (void)dp_find_object(console, type->item, dp_load_pointer(data), &target);
    return target.name;
}

void dp_console_show_leaf(dp_console *console, const dp_type *type, const void *data)
{
    dp_shown shown;
    data = dp_show(type, data, &shown);
    type = dp_shown_type(type);
    dp_span text = {NULL, 0};
    const char *name = NULL;
    if (type->kind == DP_KIND_STRING) {
        text = dp_load_string(type, data);
    } else if (type->kind == DP_KIND_REFERENCE) {
        name = name_of_target(console, type, data);
    } else if (dp_type_is_number(type)) {
        uint64_t bits = dp_load_bits(type, data);
        name = type->kind == DP_KIND_ENUM ? dp_enum_name(type, bits) : NULL;
        if (!name) {
            (type->kind == DP_KIND_FLAGS ? show_flags : show_number)(console, type, bits);
            return;
        }
    }
    if (name)
        text = dp_span_of(name);
    if (!text.bytes || (dp_type_is_raw(type) && text.length == 0))
        dp_console_print(console, "null");
    else if (dp_type_is_raw(type))
        dp_console_write(console, text.bytes, text.length);
    else
        dp_console_quote(console, text);
}

bool dp_walk_is_at_unshown(const dp_light_walk *walk)
{
    const dp_field_ *field = walk->at.field;
    return field &&
           (field->flags & DP_FIELD_SECRET_ || field->type->kind == DP_KIND_OPAQUE ||
            dp_field_is_private(field) || dp_field_is_hidden(walk->open.fields.type, field));
}

void dp_console_show(dp_console *console, const dp_type *type, const void *data)
{
    bool follows_value = false;
    dp_light_walk walk;
    for (dp_light_walk_start(&walk, type, data); dp_light_walk_next(&walk);) {
        const dp_child *at = &walk.at;
        bool is_list = dp_type_is_sequence(at->type) && !dp_type_is_indexed(at->type);
        size_t brackets = at->type->kind != DP_KIND_OPTIONAL;
        if (walk.step == DP_STEP_CLOSE) {
            dp_console_write(console, is_list ? "]" : "}", brackets);
            follows_value = true;
            continue;
        }
        if (dp_walk_is_at_unshown(&walk)) {
            dp_light_walk_skip(&walk);
            continue;
        }
        dp_console_write(console, ",", follows_value);
        if (at->key.bytes) {
            dp_console_quote(console, at->key);
            dp_console_print(console, ":");
        }
        follows_value = walk.step == DP_STEP_LEAF || at->type->kind == DP_KIND_POLYMORPHIC;
        if (walk.step == DP_STEP_LEAF)
            dp_console_show_leaf(console, at->type, at->data);
        else if (follows_value)
            dp_console_say(console, "{\"%s\":\"%s\"", dp_variant_tag(at->type),
                           dp_type_name(dp_load_variant(at->data).type));
        else
            dp_console_write(console, is_list ? "[" : "{", brackets);
    }
    if (walk.step == DP_STEP_TOO_DEEP)
        dp_console_print(console, "...");
}
