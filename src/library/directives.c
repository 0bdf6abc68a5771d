#include "directives.h"

#include "../number/arithmetic.h"
#include "../property/collection.h"
#include "../property/store.h"
#include "../property/value.h"
#include "../serial/reader.h"
#include "../type/shapes.h"
#include "list_edits.h"
#include "required.h"

static dp_status fail_unsuited(dp_load *load, dp_reserved_key key, const dp_type *type,
                               const char *wanted)
{
    return DP_FAIL(load->error, DP_WRONG_TYPE, "\"%s\" changes %s, and this holds %s",
                   load->keys[key].bytes, wanted, dp_describe_type(dp_shown_type(type)));
}

/* Numbers ------------------------------------------------------------------------------------- */

static dp_status compute_whole(const dp_type *type, void *result, const dp_decimal *operand,
                               bool multiplies, dp_error *error)
{
    dp_integer value = dp_integer_of(type, dp_load_bits(type, result));
    if (multiplies
            ? dp_multiply_integer(&value, operand)
            : dp_add_to_fixed(&value, type->kind == DP_KIND_FIXED ? type->detail : 0, operand))
        return dp_store_integer(type, result, value, error);
    dp_error_set(error, DP_OUT_OF_RANGE);
    DP_MESSAGE(dp_explain_range(type, dp_span_of("the result"), error));
    return DP_OUT_OF_RANGE;
}

/* A float counts as the decimal that it prints as, so 0.1 and 0.2 make 0.3. */
static dp_status compute_real(const dp_type *type, void *result, const dp_decimal *operand,
                              bool multiplies, dp_error *error)
{
    char text[DP_SCALAR_TEXT_SIZE];
    dp_decimal value;
    dp_span printed = {text, dp_print_bits(type, dp_load_bits(type, result), text)};
    if (dp_parse_decimal(printed, &value) != DP_OK)
        return DP_FAIL(error, DP_UNSUPPORTED, "%s",
                       DP_CONFIG_FLOATS ? "it is not a finite number" : "this build has no floats");
    (multiplies ? dp_multiply_decimal : dp_add_to_decimal)(&value, operand);
    return dp_store_decimal(type, result, &value, dp_span_of("the result"), error);
}

static dp_status compute(dp_load *load, dp_slot slot, dp_reserved_key key)
{
    dp_reader *reader = &load->reader;
    const dp_lexer *lexer = &reader->lexer;
    const dp_type *type = dp_shown_type(slot.type);
    if (!dp_type_is_among(type, DP_KINDS(INTEGER) | DP_KINDS(FIXED) | DP_KINDS(FLOAT)))
        return fail_unsuited(load, key, type, "a number");
    DP_TRY(dp_read_number_text(reader, slot.traits));
    if (lexer->token == DP_TOKEN_NULL)
        return DP_OK;
    dp_decimal operand;
    if (dp_parse_number(dp_span_trim(lexer->input.text), &operand) != DP_OK)
        return DP_FAIL(load->error, DP_BAD_VALUE, "expected a number, and found \"%.*s\"",
                       DP_SPAN_ARGS(lexer->input.text));
    dp_shown shown;
    void *result = dp_unconst(dp_show(slot.type, slot.data, &shown));
    DP_TRY((type->kind == DP_KIND_FLOAT ? compute_real : compute_whole)(
        type, result, &operand, key == DP_RESERVED_MULTIPLY, load->error));
    return type == slot.type ? DP_OK : dp_store_shown(slot.type, slot.data, &shown, load->error);
}

/* Choosing what to do with each member -------------------------------------------------------- */

/* For a dictionary, `_remove` has either keys or, to reach inside its values, an object. */
static dp_status holds_keys(dp_load *load, const dp_named *named, bool *has_keys)
{
    dp_lexer *lexer = &load->reader.lexer;
    const dp_type *value = dp_dict_value_field(named->slot.type)->type;
    *has_keys = true;
    if (dp_type_is_scalar(value))
        return DP_OK;
    lexer->wanted = NULL;
    DP_TRY(dp_lexer_value(lexer));
    if (lexer->token == DP_TOKEN_ELEMENT) {
        /* An element of keys has text, or children called `item` with no attributes. */
        do
            DP_TRY(dp_lexer_next(lexer));
        while (lexer->token == DP_TOKEN_KEY && named->slot.traits != 0 &&
               dp_span_is(lexer->input.text, "_key") && dp_lexer_skip(lexer) == DP_OK);
        *has_keys = lexer->token == DP_TOKEN_TEXT || lexer->token == DP_TOKEN_END ||
                    (lexer->token == DP_TOKEN_CHILD && dp_span_is(lexer->input.text, "item") &&
                     dp_lexer_value(lexer) == DP_OK && dp_lexer_next(lexer) == DP_OK &&
                     lexer->token != DP_TOKEN_KEY && lexer->token != DP_TOKEN_CHILD);
    } else {
        *has_keys = lexer->token != DP_TOKEN_OBJECT;
    }
    dp_lexer_rewind(lexer, &named->before);
    return dp_lexer_next(lexer);
}

static dp_status apply_to_member(dp_load *load, dp_named *named, void *context)
{
    dp_reserved_key key = *(const dp_reserved_key *)context;
    /* Entering is how an absent value is refused or passed over. */
    named->is_entered = !dp_unwrap(&named->slot.type, &named->slot.data);
    if (named->is_entered)
        return DP_OK;
    const dp_type *type = named->slot.type;
    bool has_keys = false;
    if (key == DP_RESERVED_REMOVE && type->kind == DP_KIND_DICT)
        DP_TRY(holds_keys(load, named, &has_keys));
    named->is_entered = !has_keys && dp_has_named_members(type);
    if (named->is_entered)
        return DP_OK;
    if (key == DP_RESERVED_MULTIPLY || key == DP_RESERVED_ADD)
        return compute(load, named->slot, key);
    if (!dp_type_is_counted(type))
        return fail_unsuited(load, key, type, "a list whose length can vary");
    if (key == DP_RESERVED_REMOVE)
        return dp_remove_items(load, named);
    if (named->field && named->field->flags & DP_FIELD_REQUIRED_)
        dp_required_note(load->reading, named->field, named->slot.data);
    return dp_append_items(load, named->slot);
}

/* `_replace` ---------------------------------------------------------------------------------- */

static dp_status reset_field(dp_load *load, dp_named *named, void *defaults)
{
    const dp_type *type = named->slot.type;
    if (named->ordinal < dp_count_fields(load->reading->cache->type))
        dp_copy_shallow(type, named->slot.data, (char *)defaults + named->field->offset);
    else /* a field of a union's live member */
        dp_apply_defaults(type, named->slot.data);
    if (type->kind == DP_KIND_OBJECT)
        dp_required_forget(load->reading, named->field);
    return dp_lexer_skip(&load->reader.lexer);
}

/* The reader has the last word on what is in it, so the first pass forgives everything. */
static dp_status replace_fields(dp_load *load, dp_draft *draft)
{
    dp_reader *reader = &load->reader;
    const dp_type *type = draft->cache->type;
    size_t staged = dp_arena_staged(load->scratch);
    dp_lexer_position inside = dp_lexer_mark(&reader->lexer);
    char *defaults = dp_load_stage(load, 2 * (size_t)type->size, dp_type_align(type));
    if (!defaults)
        return DP_FULL;
    const char *before = dp_memcpy(defaults + type->size, draft->data, type->size);
    dp_apply_defaults(type, defaults);
    dp_status status = dp_walk_members(
        load, draft, &(dp_member_visitor){reset_field, DP_LENIENT_ALWAYS, defaults});
    if (status == DP_OK) {
        dp_status (*reserved)(dp_reader *, dp_span) = reader->reserved;
        reader->reserved = NULL;
        dp_lexer_rewind(&reader->lexer, &inside);
        status = dp_read_members(reader, type, draft->data);
        reader->reserved = reserved;
    }
    if (status != DP_OK)
        dp_memcpy(draft->data, before, type->size);
    dp_arena_rewind_staged(load->scratch, staged);
    return status;
}

/* Finding them -------------------------------------------------------------------------------- */

/* Goes on to the next member of the open definition that has this key, or to its end. */
static dp_status find_directive(dp_load *load, dp_reserved_key key, dp_lexer_position *before)
{
    dp_lexer *lexer = &load->reader.lexer;
    for (;;) {
        *before = dp_lexer_mark(lexer);
        DP_TRY(dp_lexer_next(lexer));
        if (lexer->token == DP_TOKEN_END ||
            (lexer->token != DP_TOKEN_TEXT && dp_classify_key(load, lexer->input.text) == key))
            return DP_OK;
        DP_TRY(dp_lexer_skip(lexer));
    }
}

static dp_status apply_directive(dp_load *load, dp_draft *draft, dp_reserved_key key)
{
    dp_lexer *lexer = &load->reader.lexer;
    bool is_optional;
    if (key == DP_RESERVED_OPTIONAL)
        return dp_read_value(&load->reader, DP_TYPE(bool), &is_optional);
    lexer->wanted = draft->cache->type;
    DP_TRY(dp_lexer_value(lexer));
    if (lexer->token == DP_TOKEN_NULL)
        return DP_OK;
    if (lexer->token != DP_TOKEN_OBJECT && lexer->token != DP_TOKEN_ELEMENT)
        return dp_read_mismatch(&load->reader, draft->cache->type);
    if (key == DP_RESERVED_REPLACE)
        return replace_fields(load, draft);
    draft->record->has_directives = true;
    dp_leniency leniency = key == DP_RESERVED_REMOVE ? DP_LENIENT_IF_ABSENT : DP_LENIENT_NEVER;
    return dp_walk_members(load, draft, &(dp_member_visitor){apply_to_member, leniency, &key});
}

static dp_status apply_each(dp_load *load, dp_draft *draft, dp_reserved_key key)
{
    for (bool is_given = false;; is_given = true) {
        dp_lexer_position before;
        DP_TRY(find_directive(load, key, &before));
        if (load->reader.lexer.token == DP_TOKEN_END)
            return DP_OK;
        if (is_given && !load->options->skip_unknown)
            return DP_FAIL(load->error, DP_DUPLICATE_KEY, "it is given twice");
        dp_status status = apply_directive(load, draft, key);
        if (status != DP_OK && !dp_skip_unusable(load, status, &before))
            return status;
    }
}

static bool has_directive(const dp_draft *draft, const dp_source_range *range, unsigned key)
{
    return range->directives & DP_DIRECTIVE_BIT(key) && !(draft->cache->shared_keys >> key & 1);
}

dp_status dp_apply_directives(dp_load *load, dp_draft *draft, const dp_source_range *range)
{
    for (unsigned key = DP_RESERVED_REPLACE; key < DP_RESERVED_COUNT; key++) {
        if (!has_directive(draft, range, key))
            continue;
        DP_TRY(dp_reopen_range(load, range));
        dp_status status = apply_each(load, draft, (dp_reserved_key)key);
        if (status != DP_OK) {
            DP_MESSAGE(dp_error_in_key(load->error, load->keys[key]));
            return status;
        }
    }
    return DP_OK;
}

typedef struct replaced_note {
    uint32_t number;
    uint32_t *replaced_in;
} replaced_note;

static dp_status note_field(dp_load *load, dp_named *named, void *context)
{
    const replaced_note *note = context;
    note->replaced_in[named->ordinal] = note->number;
    return dp_lexer_skip(&load->reader.lexer);
}

/* Whatever is wrong with it is found when it is applied. */
void dp_note_replaced(dp_load *load, const dp_draft *draft, const dp_source_range *range,
                      uint32_t number, uint32_t *replaced_in)
{
    dp_lexer *lexer = &load->reader.lexer;
    dp_lexer_position before;
    replaced_note note = {.number = number};
    note.replaced_in = replaced_in;
    if (!has_directive(draft, range, DP_RESERVED_REPLACE) ||
        dp_reopen_range(load, range) != DP_OK ||
        find_directive(load, DP_RESERVED_REPLACE, &before) != DP_OK)
        return;
    lexer->wanted = draft->cache->type;
    if (dp_lexer_value(lexer) == DP_OK &&
        (lexer->token == DP_TOKEN_OBJECT || lexer->token == DP_TOKEN_ELEMENT))
        (void)dp_walk_members(load, draft,
                              &(dp_member_visitor){note_field, DP_LENIENT_ALWAYS, &note});
}
