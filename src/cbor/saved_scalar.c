#include "saved_scalar.h"

#include "../number/binary.h"
#include "../property/clamp.h"

dp_status dp_fail_saved_shape(dp_loader *loader)
{
    return DP_FAIL(loader->input.error, DP_WRONG_TYPE, "the save has another kind of value here");
}

static dp_status fail_saved_range(dp_loader *loader)
{
    return DP_FAIL(loader->input.error, DP_OUT_OF_RANGE, "the number is out of range");
}

DP_NOINLINE static bool try_saved_integer(const dp_type *type, void *data, const dp_integer *value)
{
    return dp_try_integer(type, data, *value);
}

/* Any number into any but a name. */
static dp_status store_converted(dp_loader *loader, const dp_type *type, void *data,
                                 dp_binary *number, dp_status *repair)
{
    bool clamps = loader->options.salvage && dp_type_is_clamped(type);
    if (type->kind == DP_KIND_FLOAT) {
        uint64_t bits = dp_binary_to_float(number, type->size);
        if (dp_try_float(type, data, bits))
            return DP_OK;
        number->value.magnitude = type->size == 4 ? bits & INT32_MAX : bits & INT64_MAX;
    } else {
        number->exponent += type->kind == DP_KIND_FIXED ? type->detail : 0;
        dp_status status = dp_binary_round(number);
        if (status == DP_BAD_VALUE && type->kind != DP_KIND_FIXED) {
            *repair = DP_FAIL(loader->input.error, DP_BAD_VALUE, "the number is not whole");
            if (!clamps)
                return DP_BAD_VALUE;
        }
        if (status != DP_OUT_OF_RANGE && try_saved_integer(type, data, &number->value))
            return DP_OK;
    }
    *repair = fail_saved_range(loader);
    if (!clamps)
        return DP_OUT_OF_RANGE;
    dp_store_nearest(type, data, number->value);
    return DP_OK;
}

static dp_status store_renumbered_flags(dp_loader *loader, const dp_type *type, void *data,
                                        const dp_bound_entry *binding, uint64_t left,
                                        dp_status *repair)
{
    uint64_t bits = 0;
    const dp_bound_name *name = binding->names;
    for (size_t count = name ? binding->count : 0; count > 0; count--, name++) {
        if (name->bits == 0 || (left & name->bits) != name->bits)
            continue;
        left &= ~name->bits;
        if (name->value) {
            bits |= name->value->bits;
            continue;
        }
        *repair = dp_table_fail_lost(loader, name->offset, false);
        if (*repair != DP_BAD_VALUE || !loader->options.salvage)
            return *repair;
    }
    if (left != dp_flags_as_saved(type, left))
        return fail_saved_range(loader);
    dp_put_bits(data, type->size, bits | left);
    return DP_OK;
}

/* Gives *value the number that its name has now. One that had no name stays. */
static dp_status renumber(dp_loader *loader, const dp_type *type, const dp_bound_entry *binding,
                          uint64_t bits, dp_integer *value)
{
    const dp_bound_name *name = binding->names;
    for (size_t count = name ? binding->count : 0; count > 0; count--, name++) {
        if (name->bits != bits)
            continue;
        if (!name->value)
            return dp_table_fail_lost(loader, name->offset, false);
        *value = dp_integer_of(type, name->value->bits);
        break;
    }
    return DP_OK;
}

static dp_status load_saved_number(dp_loader *loader, const dp_type *type, void *data, dp_form form,
                                   dp_status *repair)
{
    dp_cbor_input *input = &loader->input;
    dp_binary number = {{input->first & 1, false}, 0};
    if (dp_cbor_is_integer(input) || (form == DP_FORM_PLAIN && dp_cbor_is_float(input))) {
        if (!dp_cbor_number(input, &number))
            return DP_FAIL(input->error, DP_BAD_VALUE, "NaN and infinity are not allowed");
    } else if (type->kind != DP_KIND_BOOL || (input->first | 1) != DP_CBOR_TRUE) {
        return dp_fail_saved_shape(loader);
    }
    if (form >= DP_FORM_ENTRY && dp_type_is_among(type, DP_KINDS(ENUM) | DP_KINDS(FLAGS))) {
        dp_table_entry *entry = &loader->entries[form - DP_FORM_ENTRY];
        bool is_enum = type->kind == DP_KIND_ENUM;
        if (entry->kind != (is_enum ? DP_ENTRY_ENUM : DP_ENTRY_FLAGS))
            return dp_fail_saved_shape(loader);
        uint64_t bits = dp_cbor_bits(input);
        const dp_bound_entry *binding;
        DP_TRY(dp_table_bind(loader, entry, type, &binding));
        if (!is_enum)
            return store_renumbered_flags(loader, type, data, binding, bits, repair);
        DP_TRY(renumber(loader, type, binding, bits, &number.value));
    } else if (form != DP_FORM_PLAIN && form < DP_FORM_VARIANT) {
        int fraction_bits = (int)(form - DP_FORM_FIXED);
        number.exponent -= fraction_bits;
    }
    return store_converted(loader, type, data, &number, repair);
}

static dp_status load_saved_string(dp_loader *loader, const dp_type *type, void *data,
                                   dp_arena *arena, dp_status *repair)
{
    dp_cbor_input *input = &loader->input;
    size_t length = dp_cbor_count(input), size = type->size;
    char *text = data;
    if (dp_type_is_in_arena(type)) {
        dp_put_pointer(data, "");
        if (length == 0)
            return DP_OK;
        size = length + 1;
        text = dp_keep_or_fail(arena, size, 1, input->error);
        if (!text)
            return DP_FULL;
        text[length] = '\0'; /* the path of a failure may show it */
        dp_put_pointer(data, text);
    }
    if (DP_CONFIG_FAST && length < size && length <= (size_t)(input->end - input->cursor)) {
        dp_memcpy(text, input->cursor, length);
        dp_cbor_move_to(input, input->cursor + length);
    } else if (length < size) {
        DP_TRY(dp_cbor_copy(input, text, length));
    } else {
        *repair = DP_FAIL(input->error, DP_TOO_LONG, "the text has %zu bytes, and at most %zu fit",
                          length, size - 1);
        if (!loader->options.salvage)
            return DP_TOO_LONG;
        DP_TRY(dp_cbor_copy(input, text, size));
        dp_cbor_seek(input, dp_cbor_offset(input) + length - size);
        length = dp_cut_length(text, size - 1);
    }
    if (text == data)
        dp_memset(text + length, 0, size - length);
    return dp_check_saved_text((dp_span){text, length}, input->error);
}

/* A reference, or a raw value: text that is looked at, and not kept as it is. */
static dp_status load_saved_name(dp_loader *loader, const dp_type *type, void *data)
{
    const dp_load_options *options = &loader->options;
    dp_span name;
    DP_TRY(dp_loader_rest_of_name(loader, &name));
    DP_TRY(dp_check_string(DP_TYPE(dp_text), name, loader->input.error));
    if (type->shaping)
        return type->shaping->adapter->store(type, data, name, loader->arena, loader->input.error);
    const void *found =
        options->find ? options->find(options->context, name.bytes, type->item) : NULL;
    dp_put_pointer(data, found);
    if (found)
        return DP_OK;
    return DP_FAIL(loader->input.error, DP_NOT_FOUND, "there is no %s named \"%.*s\"",
                   dp_type_name(type->item), DP_SPAN_ARGS(name));
}

static dp_status load_shown(dp_loader *loader, const dp_type *type, void *data, dp_form form,
                            dp_arena *arena, dp_status *repair)
{
    const dp_cbor_input *input = &loader->input;
    if (form >= DP_FORM_LEVEL)
        return dp_fail_saved_shape(loader);
    if (dp_type_is_number(type))
        return load_saved_number(loader, type, data, form, repair);
    if (input->major == DP_CBOR_TEXT && type->kind != DP_KIND_OPAQUE)
        return type->kind == DP_KIND_STRING && !type->shaping
                   ? load_saved_string(loader, type, data, arena, repair)
                   : load_saved_name(loader, type, data);
    if (type->kind != DP_KIND_REFERENCE || input->first != DP_CBOR_NULL)
        return dp_fail_saved_shape(loader);
    dp_put_pointer(data, NULL);
    return DP_OK;
}

/* A setter keeps no pointer, so the text of a `const char *` is needed only for the call. */
DP_NOINLINE static dp_status load_through(dp_loader *loader, const dp_type *type, void *data,
                                          dp_form form, dp_status *repair)
{
    dp_arena *scratch = loader->options.scratch;
    size_t kept = dp_arena_kept(scratch);
    dp_shown shown;
    dp_memset(&shown, 0, sizeof shown);
    dp_status status = load_shown(loader, type->item, &shown, form, scratch, repair);
    if (status == DP_OK && !(type->shaping ? type->shaping->adapter->set(type, data, &shown)
                                           : type->as.accessor.set(data, &shown)))
        status = DP_FAIL(loader->input.error, DP_BAD_VALUE, "this field does not accept the value");
    dp_arena_rewind_kept(scratch, kept);
    return status;
}

dp_status dp_load_scalar(dp_loader *loader, const dp_type *type, void *data, dp_form form,
                         dp_status *repair)
{
    if (DP_CONFIG_FAST && type->kind == DP_KIND_STRING && !type->shaping &&
        loader->input.major == DP_CBOR_TEXT && form == DP_FORM_PLAIN)
        return load_saved_string(loader, type, data, loader->arena, repair);
    return type->kind == DP_KIND_ACCESSOR
               ? load_through(loader, type, data, form, repair)
               : load_shown(loader, type, data, form, loader->arena, repair);
}
