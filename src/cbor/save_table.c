#include "save_table.h"

#include "../property/collection.h"
#include "../property/fields.h"

void *dp_loader_stage(dp_loader *loader, size_t count, size_t size)
{
    dp_arena *scratch = loader->options.scratch;
    void *staged = count <= SIZE_MAX / size
                       ? dp_arena_stage(scratch, count * size, _Alignof(max_align_t))
                       : NULL;
    if (staged)
        return dp_memset(staged, 0, count * size);
    (void)dp_arena_fail(scratch, loader->input.error);
    return NULL;
}

dp_status dp_loader_rest_of_name(dp_loader *loader, dp_span *name)
{
    dp_arena *scratch = loader->options.scratch;
    char *text = dp_arena_next(scratch);
    *name = (dp_span){text, dp_cbor_count(&loader->input)};
    if (name->length >= dp_arena_room(scratch))
        return dp_arena_fail(scratch, loader->input.error);
    dp_arena_note_peak(scratch, name->length + 1);
    text[name->length] = '\0';
    return dp_cbor_copy(&loader->input, text, name->length);
}

dp_status dp_loader_name(dp_loader *loader, dp_span *name)
{
    DP_TRY(dp_cbor_expect(&loader->input, DP_CBOR_TEXT));
    return dp_loader_rest_of_name(loader, name);
}

dp_status dp_loader_form(dp_loader *loader, dp_form *form)
{
    dp_cbor_input *input = &loader->input;
    for (*form = 0;; *form += DP_FORM_LEVEL) {
        DP_TRY(dp_cbor_take(input));
        if (input->major != DP_CBOR_ARRAY || input->argument != 1 || *form >> 31)
            break;
    }
    if (input->major == DP_CBOR_UNSIGNED && input->argument < loader->entry_count)
        *form += DP_FORM_ENTRY + (dp_form)input->argument;
    else if (input->major == DP_CBOR_NEGATIVE && input->argument <= 64)
        *form += DP_FORM_FIXED + (dp_form)input->argument;
    else if (input->first == DP_CBOR_TRUE)
        *form += DP_FORM_VARIANT;
    else if (input->first != DP_CBOR_NULL)
        return dp_cbor_damaged(input);
    return DP_OK;
}

dp_status dp_table_scan(dp_loader *loader)
{
    dp_cbor_input *input = &loader->input;
    DP_TRY(dp_cbor_expect(input, DP_CBOR_ARRAY));
    size_t count = dp_cbor_count(input);
    if (count > DP_FORM_LEVEL - DP_FORM_ENTRY)
        return dp_cbor_damaged(input);
    dp_table_entry *entry = loader->entries = dp_loader_stage(loader, count, sizeof *entry);
    if (!entry)
        return DP_FULL;
    for (loader->entry_count = count; count > 0; count--, entry++) {
        DP_TRY(dp_cbor_expect(input, DP_CBOR_ARRAY));
        if (input->argument != 2)
            return dp_cbor_damaged(input);
        entry->offset = dp_cbor_offset(input);
        DP_TRY(dp_cbor_skip(input));
        if (input->major != DP_CBOR_TEXT &&
            (input->major != DP_CBOR_UNSIGNED || input->argument > DP_ENTRY_FLAGS))
            return dp_cbor_damaged(input);
        entry->kind = input->major == DP_CBOR_TEXT ? DP_ENTRY_STRUCT : (uint8_t)input->argument;
        DP_TRY(dp_cbor_skip(input));
    }
    return DP_OK;
}

static bool field_has_alias(const dp_field_ *field, dp_span key)
{
    const char *const *alias = field->notes ? field->notes->aliases : NULL;
    while (alias && *alias && !dp_span_is(key, *alias))
        alias++;
    return alias && *alias;
}

/* The field with that key that is not yet given, or else the one with that alias. Fields that share
 * a key keep their order. */
static const dp_field_ *give_field(const dp_type *type, dp_span key, bool *is_given)
{
    for (int by_alias = 0; by_alias < 2; by_alias++) {
        bool *mark = is_given;
        for (dp_fields fields = dp_fields_of(type); dp_fields_advance(&fields); mark++) {
            if (!*mark && (by_alias ? field_has_alias(fields.field, key)
                                    : dp_span_is(key, fields.field->key))) {
                *mark = true;
                return fields.field;
            }
        }
    }
    return NULL;
}

/* Whether the type has a field that holds no value, with these flags or that ignores the key. */
static bool has_other_field(const dp_type *type, unsigned flags, const dp_span *key)
{
    for (; type && type->kind == DP_KIND_OBJECT; type = type->parent)
        for (const dp_field_ *field = type->as.object.fields; field->key; field++)
            if (!field->type && (key ? !field->flags && (dp_span_is(*key, field->key) ||
                                                         field_has_alias(field, *key))
                                     : (field->flags & flags) != 0))
                return true;
    return false;
}

static dp_status bind_keys(dp_loader *loader, dp_bound_entry *binding)
{
    const dp_type *type = binding->type;
    dp_bound_key *key = binding->keys = dp_loader_stage(loader, binding->count, sizeof *key);
    bool *is_given = dp_loader_stage(loader, dp_count_fields(type), sizeof *is_given);
    if (!key || !is_given)
        return DP_FULL;
    for (size_t left = binding->count; left > 0; left--, key++) {
        size_t offset = dp_cbor_offset(&loader->input);
        dp_span name;
        dp_form form;
        DP_TRY(dp_loader_name(loader, &name));
        DP_TRY(dp_loader_form(loader, &form));
        const dp_field_ *field = give_field(type, name, is_given);
        if (field || !has_other_field(type, 0, &name))
            *key = (dp_bound_key){field, field ? form : offset};
    }
    binding->has_checks = has_other_field(type, DP_FIELD_CROSS_CHECK_, NULL);
    bool *mark = is_given;
    for (dp_fields fields = dp_fields_of(type); dp_fields_advance(&fields); mark++) {
        *mark |= !dp_field_is_saved(fields.field);
        if (!*mark)
            binding->is_given = is_given;
    }
    return DP_OK;
}

/* Goes through an enum's names, filling `names` if there are any. Otherwise it stages them when it
 * meets one that has changed, and is then to be run again. */
static dp_status bind_names(dp_loader *loader, dp_bound_entry *binding, const dp_type *type)
{
    dp_cbor_input *input = &loader->input;
    const dp_enum_value_ *value = type->as.scalar.values;
    for (size_t at = 0; at < binding->count; at++) {
        size_t offset = dp_cbor_offset(input);
        dp_span name;
        DP_TRY(dp_loader_name(loader, &name));
        DP_TRY(dp_cbor_take(input));
        if (!dp_cbor_is_integer(input))
            return dp_cbor_damaged(input);
        if (!value->name || !dp_span_is(name, value->name))
            for (value = type->as.scalar.values; value->name && !dp_span_is(name, value->name);)
                value++;
        uint64_t bits = dp_cbor_bits(input);
        uint64_t now =
            type->kind == DP_KIND_FLAGS ? dp_flags_as_saved(type, value->bits) : value->bits;
        if (binding->names) {
            binding->names[at] = (dp_bound_name){bits, value->name ? value : NULL, offset};
        } else if (!value->name || bits != now) {
            binding->names = dp_loader_stage(loader, binding->count, sizeof *binding->names);
            return binding->names ? DP_OK : DP_FULL;
        }
        value += value->name != NULL;
    }
    return DP_OK;
}

static dp_status bind_entry(dp_loader *loader, const dp_table_entry *entry, const dp_type *type,
                            dp_bound_entry *binding)
{
    dp_cbor_input *input = &loader->input;
    dp_cbor_seek(input, entry->offset);
    DP_TRY(dp_cbor_skip(input));
    DP_TRY(dp_cbor_expect(input, DP_CBOR_ARRAY));
    binding->count = dp_cbor_count(input) / 2;
    binding->type = type;
    if (type->kind == DP_KIND_OBJECT)
        return bind_keys(loader, binding);
    size_t first = dp_cbor_offset(input);
    DP_TRY(bind_names(loader, binding, type));
    dp_cbor_seek(input, first);
    return binding->names ? bind_names(loader, binding, type) : DP_OK;
}

/* Replaces a polymorphic type with the one that the entry names. */
static dp_status choose_saved_type(dp_loader *loader, const dp_table_entry *entry,
                                   const dp_type **type)
{
    dp_span name;
    dp_cbor_seek(&loader->input, entry->offset);
    DP_TRY(dp_loader_name(loader, &name));
    const dp_type *base = (*type)->item;
    const dp_family *family = (*type)->as.variant.family;
    for (const dp_member_ *member = family->members; member < family->end; member++) {
        *type = member->type;
        if (dp_span_is(name, dp_type_name(*type)) && !member->is_abstract &&
            (*type)->kind == DP_KIND_OBJECT && dp_type_is_a(*type, base))
            return DP_OK;
    }
    return DP_FAIL(loader->input.error, DP_WRONG_TYPE, "\"%.*s\" is no kind of %s",
                   DP_SPAN_ARGS(name), dp_type_name(base));
}

dp_status dp_table_bind(dp_loader *loader, dp_table_entry *entry, const dp_type *type,
                        const dp_bound_entry **binding)
{
    const void *reader = type->kind == DP_KIND_ENUM ? (const void *)type->as.scalar.values : type;
    for (*binding = entry->bindings; *binding; *binding = (*binding)->next)
        if ((*binding)->reader == reader)
            return DP_OK;
    size_t place = dp_cbor_offset(&loader->input);
    if (type->kind == DP_KIND_POLYMORPHIC)
        DP_TRY(choose_saved_type(loader, entry, &type));
    dp_bound_entry *made = dp_loader_stage(loader, 1, sizeof *made);
    if (!made)
        return DP_FULL;
    DP_TRY(bind_entry(loader, entry, type, made));
    made->reader = reader;
    made->next = entry->bindings;
    *binding = entry->bindings = made;
    dp_cbor_seek(&loader->input, place);
    return DP_OK;
}

dp_status dp_table_fail_lost(dp_loader *loader, size_t offset, bool is_key)
{
    dp_cbor_input *input = &loader->input;
    size_t place = dp_cbor_offset(input);
    dp_span name;
    dp_cbor_seek(input, offset);
    DP_TRY(dp_loader_name(loader, &name));
    dp_cbor_seek(input, place);
    dp_status status = is_key ? DP_UNKNOWN_KEY : DP_BAD_VALUE;
    (void)DP_FAIL(input->error, status, "unknown %s \"%.*s\"", is_key ? "key" : "name",
                  DP_SPAN_ARGS(name));
    if (is_key)
        dp_error_in_key(input->error, name);
    return status;
}
