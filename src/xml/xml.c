#include "xml.h"

#include "../serial/reader.h"
#include "xml_lexer.h"
#include "xml_reader.h"
#include "xml_values.h"
#include "xml_writer.h"

/* The usual XML in memory, read with the cursor in a register. The lexer is told where things stand
 * only when a shared step or the general path is called. */
#if DP_XML_FAST

_Static_assert(DP_STRIDE + 3 + DP_SHORT_NUMBER_SPAN <= DP_XML_MARGIN,
               "a number must lie in the source");

DP_INLINE void settle(dp_lexer *lexer, const char *at, unsigned state)
{
    dp_input_move_to(&lexer->input, at);
    lexer->state = (uint8_t)state;
}

/* Values -------------------------------------------------------------------------------------- */

DP_INLINE bool is_textual(const dp_type *type)
{
    return type->kind == DP_KIND_STRING || type->kind == DP_KIND_ENUM;
}

DP_INLINE bool store_text(dp_reader *reader, const dp_type *type, void *data, const char *at,
                          const char *end)
{
    /* An enum is trimmed before it is looked up. */
    if (type->kind == DP_KIND_ENUM && (*at == ' ' || end[-1] == ' '))
        return false;
    return dp_fast_text(reader, type, data, at, (size_t)(end - at));
}

/* The next two store a value and return the byte after its closing mark; or NULL. A number may be
 * stored before the mark is seen to be wrong, and the general path then stores over it. */

/* `at` follows the element's name and attributes. */
DP_INLINE const char *take_leaf(dp_reader *reader, const dp_type *type, void *data, dp_span name,
                                const char *at, const char *limit)
{
    if (DP_UNLIKELY(*at++ != '>'))
        return NULL;
    if (!is_textual(type)) {
        at = dp_xml_fast_word(reader, type, data, at);
        return DP_LIKELY(at) ? dp_xml_after_end_tag(at, limit, name) : NULL;
    }
    const char *end = dp_pass_plain(at, limit, '<', '&', ']');
    const char *after = dp_xml_after_end_tag(end, limit, name);
    return after && store_text(reader, type, data, at, end) ? after : NULL;
}

DP_INLINE const char *take_attribute_value(dp_reader *reader, const dp_type *type, void *data,
                                           const char *at, const char *limit)
{
    const char *end;
    if (!is_textual(type)) {
        end = dp_xml_fast_word(reader, type, data, at);
        return end && *end == at[-1] && end < limit ? end + 1 : NULL;
    }
    end = dp_xml_value_end(at, limit);
    return end && store_text(reader, type, data, at, end) ? end + 1 : NULL;
}

/* Elements ------------------------------------------------------------------------------------ */

/* Leaves the lexer as `next` does when it has found this child. */
DP_INLINE void name_child(dp_reader *reader, dp_span name)
{
    dp_lexer *lexer = &reader->lexer;
    size_t offset = dp_input_offset_of(&lexer->input, name.bytes);
    dp_xml_tags_of(lexer)->open[lexer->depth] = (dp_xml_name){offset, name.length};
    dp_input_blame(&lexer->input, offset - 1);
    lexer->input.text = name;
    lexer->token = DP_TOKEN_CHILD;
    settle(lexer, name.bytes + name.length, DP_XML_AFTER_NAME);
}

/* Reads or opens the child that is named. */
DP_NOINLINE static dp_status enter_child(dp_reader *reader, dp_slot *slot)
{
    if (slot->type->kind != DP_KIND_OBJECT)
        return dp_xml_enter(reader, slot);
    dp_xml_open_child(&reader->lexer);
    return dp_frame_open_inline(reader, slot->type, slot->data, slot->traits);
}

DP_INLINE dp_status close_xml_frame(dp_reader *reader, const char *after)
{
    const dp_frame *frame = reader->top;
    reader->lexer.depth--;
    reader->lexer.token = DP_TOKEN_END;
    settle(&reader->lexer, after, DP_XML_IN_CONTENT);
    if (frame->type->kind != DP_KIND_OBJECT || frame->as.object.may_lack_fields ||
        frame->as.object.own)
        return dp_xml_close_frame(reader);
    dp_input_blame(&reader->lexer.input, frame->start);
    dp_frame_pop(reader);
    return DP_OK;
}

/* What comes after the children that were read up to `done`, and the white space up to `at`. */
DP_INLINE dp_status end_children(dp_reader *reader, const char *done, const char *at,
                                 const char *limit)
{
    dp_lexer *lexer = &reader->lexer;
    if (done != lexer->input.cursor)
        settle(lexer, done, DP_XML_IN_CONTENT);
    const char *after = dp_xml_after_end_tag(at, limit, dp_xml_open_name(lexer));
    /* White space alone may be an object's text. */
    if (!after || (lexer->state == DP_XML_AFTER_TAG && at != done) ||
        reader->top->traits & DP_XML_COUNTED)
        return dp_xml_step(reader);
    reader->top->current = NULL;
    return close_xml_frame(reader, after);
}

/* Objects ------------------------------------------------------------------------------------- */

/* Only a copy has its address taken, so that the caller's ordinal stays in a register. */
DP_INLINE const dp_field_ *search_field(const dp_frame *frame, dp_span name, size_t *ordinal)
{
    size_t found = 0;
    const dp_field_ *field = dp_fast_search(frame, name.bytes, name.length, &found);
    *ordinal = found;
    return field;
}

/* As dp_xml_attribute_value, with a guess that the name is the expected field's key. */
DP_INLINE const char *find_attribute(const dp_frame *frame, const char *at, const char *limit,
                                     dp_span *name, bool *is_expected)
{
    const dp_field_ *field = frame->as.object.expected;
    size_t length = field->key_length;
    *is_expected = *at == ' ' && at < limit && field->type &&
                   dp_xml_has_name(at + 1, (dp_span){field->key, length}, '=') &&
                   (at[length + 2] == '"' || at[length + 2] == '\'');
    if (DP_UNLIKELY(!*is_expected))
        return dp_xml_attribute_value(at, limit, name);
    *name = (dp_span){at + 1, length};
    return at + length + 3;
}

/* Reads attributes until one is unusual, or up to the tag's end, which it takes if it is '>'. */
DP_NOINLINE static dp_status run_attributes(dp_reader *reader, dp_frame *frame, const char *limit)
{
    dp_lexer *lexer = &reader->lexer;
    const char *done = lexer->input.cursor;
    dp_span name;
    bool is_expected;
    for (const char *at; (at = find_attribute(frame, done, limit, &name, &is_expected)) != NULL;) {
        if (!dp_xml_note_attribute(dp_xml_tags_of(lexer), name,
                                   dp_input_offset_of(&lexer->input, name.bytes)))
            break;
        if (frame->traits & DP_XML_KEYED && dp_xml_is_key(name)) {
            if ((at = dp_xml_value_end(at, limit)) == NULL)
                break;
            done = at + 1;
            continue;
        }
        size_t ordinal = frame->as.object.ordinal;
        const dp_field_ *field =
            is_expected ? frame->as.object.expected : search_field(frame, name, &ordinal);
        if (!field || !dp_fast_may_give(frame, field, ordinal))
            break;
        dp_object_mark(frame, field, ordinal);
        char *data = frame->data + field->offset;
        done = take_attribute_value(reader, field->type, data, at, limit);
        if (!done) {
            dp_input_blame(&lexer->input, dp_input_offset_of(&lexer->input, name.bytes));
            settle(lexer, at, at[-1] == '"' ? DP_XML_IN_DOUBLE_QUOTES : DP_XML_IN_SINGLE_QUOTES);
            return dp_xml_enter(reader,
                                &(dp_slot){field->type, data, frame->traits & DP_FRAME_INHERITED});
        }
    }
    dp_input_move_to(&lexer->input, done);
    done += *done == ' ';
    if (*done == '>') {
        settle(lexer, done + 1, DP_XML_AFTER_TAG);
        return DP_OK;
    }
    return done[0] == '/' && done[1] == '>' ? close_xml_frame(reader, done + 2)
                                            : dp_xml_step(reader);
}

/* Reads a child that is no plain leaf. `field` has its name exactly, or is NULL. */
DP_NOINLINE static dp_status take_child(dp_reader *reader, const dp_field_ *field, size_t ordinal,
                                        dp_span name)
{
    dp_frame *frame = reader->top;
    frame->current = NULL;
    name_child(reader, name);
    /* An <item> may be named by its _key. */
    if (!field || (name.length == 4 && dp_same_bytes(name.bytes, "item", 4)) ||
        (name.bytes[name.length] != '>' &&
         (dp_type_is_sequence(field->type) || field->flags & DP_FIELD_REQUIRED_)))
        return dp_xml_take_member(reader);
    dp_slot slot = {field->type, frame->data + field->offset, frame->traits & DP_FRAME_INHERITED};
    if (dp_type_is_sequence(field->type))
        DP_TRY(dp_xml_give_list(reader, field, ordinal, &slot));
    else if (dp_fast_may_give(frame, field, ordinal))
        dp_object_mark(frame, field, ordinal);
    else
        return dp_xml_take_member(reader);
    return enter_child(reader, &slot);
}

/* Each run_ call reads children until a frame opens or closes, or one is unusual. */

DP_NOINLINE static dp_status run_xml_object(dp_reader *reader, dp_frame *frame, const char *limit)
{
    const char *done = reader->lexer.input.cursor;
    const char *at;
    for (dp_span indent = {done, 0}; (at = dp_xml_pass_indent(done, limit, &indent)) < limit;) {
        const dp_field_ *field = frame->as.object.expected;
        size_t ordinal = frame->as.object.ordinal;
        dp_span name = {at + 1, field->key_length};
        if (DP_UNLIKELY(!field->type || *at != '<' ||
                        !dp_xml_has_name(at + 1, (dp_span){field->key, name.length}, '>'))) {
            if (!dp_xml_find_child(at, limit, &name))
                break;
            field = search_field(frame, name, &ordinal);
        }
        if (!field || !dp_fast_may_give(frame, field, ordinal) ||
            !dp_type_is_number_or_text(field->type))
            return take_child(reader, field, ordinal, name);
        done = take_leaf(reader, field->type, frame->data + field->offset, name,
                         name.bytes + name.length, limit);
        if (DP_UNLIKELY(!done))
            return take_child(reader, field, ordinal, name);
        dp_object_mark(frame, field, ordinal);
    }
    return end_children(reader, done, at, limit);
}

/* Collections --------------------------------------------------------------------------------- */

/* Whether an item has the name of those before it, which the first one sets. */
DP_INLINE bool is_item_name(const dp_input *input, dp_frame *frame, dp_span name)
{
    size_t offset = frame->as.items.by.own[DP_XML_NAME_OFFSET];
    if (offset > 0)
        return name.length == frame->as.items.by.own[DP_XML_NAME_LENGTH] &&
               dp_xml_same_run(name.bytes, dp_xml_bytes_at(input, offset), name.length);
    frame->as.items.by.own[DP_XML_NAME_OFFSET] = dp_input_offset_of(input, name.bytes);
    frame->as.items.by.own[DP_XML_NAME_LENGTH] = name.length;
    return true;
}

DP_NOINLINE static dp_status run_xml_list(dp_reader *reader, dp_frame *frame, const char *limit)
{
    const dp_type *item = frame->type->item;
    const char *done = reader->lexer.input.cursor;
    const char *at;
    dp_span name;
    frame->current = NULL;
    dp_span indent = {done, 0};
    while ((at = dp_xml_pass_indent(done, limit, &indent)) < limit &&
           dp_xml_find_child(at, limit, &name)) {
        bool is_usual = is_item_name(&reader->lexer.input, frame, name);
        char *place =
            is_usual && dp_type_is_number_or_text(item) ? dp_fast_place(reader, frame) : NULL;
        done = place ? take_leaf(reader, item, place, name, name.bytes + name.length, limit) : NULL;
        if (!done) {
            name_child(reader, name);
            if (!is_usual || item->kind != DP_KIND_OBJECT)
                return dp_xml_take_member(reader);
            dp_slot slot;
            DP_TRY(dp_list_add(reader, &slot));
            return enter_child(reader, &slot);
        }
        dp_fast_add(reader, frame);
    }
    return end_children(reader, done, at, limit);
}

/* Looks through the attributes of the child that is named, and puts any _key in `input.text`.
 * Returns the byte after that, or else the tag's end; or NULL. */
DP_INLINE const char *find_key(dp_lexer *lexer, const char *limit, bool *is_keyed)
{
    dp_xml_forget_attributes(dp_xml_tags_of(lexer));
    const char *at = dp_xml_pass_attributes(lexer, lexer->input.cursor, limit, true);
    dp_span name;
    const char *key = dp_xml_attribute_value(at, limit, &name);
    *is_keyed = key != NULL;
    if (!key) {
        at += *at == ' ';
        return at[*at == '/'] == '>' ? at : NULL;
    }
    if (!dp_xml_is_key(name) || (at = dp_xml_value_end(key, limit)) == NULL ||
        dp_xml_tags_of(lexer)->attribute_count == DP_XML_USUAL_ATTRIBUTES)
        return NULL;
    lexer->input.text = (dp_span){key, (size_t)(at - key)};
    return at + 1;
}

DP_NOINLINE static dp_status run_xml_dict(dp_reader *reader, dp_frame *frame, const char *limit)
{
    dp_input *input = &reader->lexer.input;
    const char *at = dp_xml_pass_blanks(input->cursor, limit);
    dp_span name;
    if (at >= limit || !dp_xml_find_child(at, limit, &name))
        return end_children(reader, input->cursor, at, limit);
    frame->current = NULL;
    name_child(reader, name);
    bool is_keyed;
    if ((at = find_key(&reader->lexer, limit, &is_keyed)) == NULL)
        return dp_xml_take_member(reader);
    size_t checked_up_to = dp_xml_tags_of(&reader->lexer)->checked_up_to;
    dp_slot slot;
    DP_TRY(dp_dict_add(reader, &slot));
    if (dp_type_is_number_or_text(slot.type) && checked_up_to == 0 &&
        (at = take_leaf(reader, slot.type, slot.data, name, at, limit)) != NULL) {
        settle(&reader->lexer, at, DP_XML_IN_CONTENT);
        return DP_OK;
    }
    slot.traits |= is_keyed ? DP_XML_KEYED : 0;
    bool is_object = slot.type->kind == DP_KIND_OBJECT;
    DP_TRY(enter_child(reader, &slot));
    /* A tag that was seen whole need not be checked again. */
    if (!is_keyed && is_object)
        dp_xml_tags_of(&reader->lexer)->checked_up_to = checked_up_to;
    return DP_OK;
}

DP_INLINE dp_status run_xml(dp_reader *reader, dp_frame *frame, const char *limit)
{
    dp_lexer *lexer = &reader->lexer;
    unsigned kind = frame->type->kind;
    if (lexer->state == DP_XML_IN_TAG) {
        if (*lexer->input.cursor != '>')
            return kind == DP_KIND_OBJECT ? run_attributes(reader, frame, limit)
                                          : dp_xml_step(reader);
        settle(lexer, lexer->input.cursor + 1, DP_XML_AFTER_TAG);
    }
    if (kind == DP_KIND_OBJECT)
        return run_xml_object(reader, frame, limit);
    return kind == DP_KIND_DICT ? run_xml_dict(reader, frame, limit)
                                : run_xml_list(reader, frame, limit);
}

/* Takes as many steps as it can by fast paths, and then one without. */
static dp_status xml_fast_steps(dp_reader *reader)
{
    dp_lexer *lexer = &reader->lexer;
    dp_frame *frame = reader->top;
    do {
        const char *limit = dp_xml_limit(&lexer->input);
        dp_input_release_text(&lexer->input);
        if (DP_UNLIKELY(!limit || frame->traits & DP_FRAME_SINGLE ||
                        frame->type->kind == DP_KIND_POLYMORPHIC ||
                        (frame->type->kind == DP_KIND_OBJECT && frame->as.object.has_odd_keys) ||
                        lexer->depth > DP_CONFIG_MAX_DEPTH))
            return dp_xml_step(reader);
        DP_TRY(run_xml(reader, frame, limit));
        frame = reader->top;
    } while (frame != reader->base);
    return DP_OK;
}

#else
#define xml_fast_steps dp_xml_step
#endif

bool dp_xml_recognise(dp_input *input)
{
    return dp_input_skip_blanks(input) == '<';
}

static dp_status read_element_text(dp_reader *reader, const dp_type *type)
{
    return dp_xml_read_text(reader, type, 0);
}

static dp_status name_xml_member(dp_reader *reader, bool is_keyed, unsigned *traits, bool *is_data)
{
    bool has_key = false;
    if (reader->lexer.token == DP_TOKEN_CHILD)
        DP_TRY(dp_xml_peek_key(reader, &has_key));
    else
        *is_data = !dp_xml_holds_no_data(&reader->lexer, is_keyed ? DP_XML_KEYED : 0);
    *traits = has_key ? DP_XML_KEYED : 0;
    return DP_OK;
}

static dp_status is_one_xml_item(dp_reader *reader, const dp_type *item, bool *is_item)
{
    return reader->lexer.state > DP_XML_IN_TAG ? DP_OK : dp_xml_peek_item(reader, item, is_item);
}

const dp_read_format dp_xml_reading = {.syntax = &dp_xml_syntax,
                                       .recognise = dp_xml_recognise,
                                       .begin = dp_xml_begin,
                                       .step = xml_fast_steps,
                                       .text = read_element_text,
                                       .name_member = name_xml_member,
                                       .child_text = dp_xml_read_text,
                                       .is_one_item = is_one_xml_item,
                                       .store = dp_xml_store_text,
                                       .peek_type = dp_xml_peek_type_name};

dp_status dp_read_xml(dp_property value, const dp_source *source, dp_arena *arena,
                      const dp_read_options *options, dp_error *error)
{
    dp_reader reader;
    dp_reader_set_up(&reader, arena, options, error);
    return dp_read_whole(&reader, value, source, &dp_xml_reading);
}

const dp_format dp_xml = {"xml", &dp_xml_reading, &dp_xml_writing};
