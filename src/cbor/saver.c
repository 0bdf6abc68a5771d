#include "saver.h"

#include "../core/crc.h"
#include "../property/collection.h"
#include "../property/cross_check.h"

#if DP_CONFIG_FAST
#define SAVER_HOT DP_INLINE
#else
#define SAVER_HOT static
#endif

/* Items --------------------------------------------------------------------------------------- */

static void saver_send(dp_saver *saver, const void *bytes, size_t count)
{
    saver->length += count;
    if (!saver->sink.write || saver->status != DP_OK || count == 0)
        return;
    if (saver->has_checksum)
        saver->checksum = dp_crc32(saver->checksum, bytes, count);
    if (!saver->sink.write(saver->sink.context, bytes, count))
        DP_SAVER_FAIL(saver, DP_IO_FAILED, "the save could not be written");
}

static void saver_flush(dp_saver *saver)
{
    saver_send(saver, saver->buffer, (size_t)(saver->cursor - saver->buffer));
    saver->cursor = saver->buffer;
}

DP_INLINE size_t saver_room(const dp_saver *saver)
{
    return (size_t)(saver->buffer + sizeof saver->buffer - saver->cursor);
}

/* A byte, and then the low `width` bytes of the argument. */
SAVER_HOT void saver_put(dp_saver *saver, unsigned first, uint32_t argument, unsigned width)
{
    if (DP_UNLIKELY(saver_room(saver) < DP_CBOR_HEAD_MAX))
        saver_flush(saver);
    uint8_t *at = saver->cursor;
    saver->cursor = at + 1 + width;
    *at = (uint8_t)first;
    for (; width > 0; width--, argument >>= 8)
        at[width] = (uint8_t)argument;
}

static void saver_put_eight(dp_saver *saver, unsigned first, uint64_t argument)
{
    saver_put(saver, first, (uint32_t)(argument >> 40), 3);
    saver_put(saver, (uint8_t)(argument >> 32), (uint32_t)argument, 4);
}

SAVER_HOT void saver_put_head(dp_saver *saver, unsigned major, uint32_t argument)
{
    if (argument < DP_CBOR_ONE_BYTE)
        saver_put(saver, major | argument, 0, 0);
    else if (argument <= UINT8_MAX)
        saver_put(saver, major | DP_CBOR_ONE_BYTE, argument, 1);
    else if (argument <= UINT16_MAX)
        saver_put(saver, major | (DP_CBOR_ONE_BYTE + 1), argument, 2);
    else
        saver_put(saver, major | (DP_CBOR_ONE_BYTE + 2), argument, 4);
}

void dp_saver_head(dp_saver *saver, unsigned major, uint64_t argument)
{
    if (argument <= UINT32_MAX)
        saver_put_head(saver, major, (uint32_t)argument);
    else
        saver_put_eight(saver, major | (DP_CBOR_ONE_BYTE + 3), argument);
}

void dp_saver_text(dp_saver *saver, dp_span text)
{
    dp_saver_head(saver, DP_CBOR_TEXT, text.length);
    if (!saver->sink.write) {
        saver->length += text.length;
        if (saver->status == DP_OK)
            saver->status = dp_check_saved_text(text, saver->error);
    } else if (DP_CONFIG_FAST && text.length <= saver_room(saver)) {
        dp_memcpy(saver->cursor, text.bytes, text.length);
        saver->cursor += text.length;
    } else {
        saver_flush(saver);
        saver_send(saver, text.bytes, text.length);
    }
}

SAVER_HOT void saver_put_integer(dp_saver *saver, const dp_type *type, uint64_t bits)
{
    if (type->kind == DP_KIND_FLAGS)
        bits = dp_flags_as_saved(type, bits);
    bool is_negative = bits >> 63 && dp_type_is_signed(type) && type->kind != DP_KIND_FLAGS;
    dp_saver_head(saver, is_negative ? DP_CBOR_NEGATIVE : DP_CBOR_UNSIGNED,
                  is_negative ? ~bits : bits);
}

/* The table ----------------------------------------------------------------------------------- */

/* Each field has a type of its own, and those with the same names share an entry. */
static bool share_an_entry(const dp_type *left, const dp_type *right)
{
    return left == right || (left->kind != DP_KIND_OBJECT && left->kind == right->kind &&
                             left->as.scalar.values == right->as.scalar.values &&
                             left->size == right->size && left->traits == right->traits);
}

static void saver_put_entry_number(dp_saver *saver, const dp_type *type)
{
    uint32_t number = 0;
    dp_saved_type **link = &saver->types;
    for (; *link && !share_an_entry((*link)->type, type); link = &(*link)->next)
        number++;
    if (!*link && saver->status == DP_OK) {
        dp_arena *scratch = saver->options.scratch;
        if (saver->sink.write) {
            DP_SAVER_FAIL(saver, DP_BAD_VALUE, "the value changed while it was saved");
        } else if ((*link = dp_arena_stage(scratch, sizeof **link, _Alignof(dp_saved_type)))) {
            **link = (dp_saved_type){type, NULL};
            saver->type_count++;
        } else {
            saver->status = dp_arena_fail(scratch, saver->error);
        }
    }
    dp_saver_head(saver, DP_CBOR_UNSIGNED, number);
}

void dp_saver_form(dp_saver *saver, const dp_type *type)
{
    /* A list of itself has no innermost item, but no value of it goes deeper than this. */
    for (int depth = 0; dp_type_is_collection(type) && depth <= DP_CONFIG_MAX_DEPTH; depth++) {
        saver_put(saver, DP_CBOR_ARRAY | 1, 0, 0);
        type = type->kind == DP_KIND_DICT ? dp_dict_value_field(type)->type : type->item;
    }
    type = dp_shown_type(type);
    if (dp_type_is_among(type, DP_KINDS(OBJECT) | DP_KINDS(ENUM) | DP_KINDS(FLAGS)))
        saver_put_entry_number(saver, type);
    else if (type->kind == DP_KIND_FIXED)
        dp_saver_head(saver, DP_CBOR_NEGATIVE, type->detail);
    else
        saver_put(saver, type->kind == DP_KIND_POLYMORPHIC ? DP_CBOR_TRUE : DP_CBOR_NULL, 0, 0);
}

/* Adds all their flags to *flags. */
SAVER_HOT uint32_t count_saved_fields(const dp_type *type, unsigned *flags)
{
    uint32_t count = 0;
    for (; type && type->kind == DP_KIND_OBJECT; type = type->parent)
        for (const dp_field_ *field = type->as.object.fields; field->key; field++) {
            count += field->type && dp_field_is_saved(field);
            *flags |= field->flags;
        }
    return count;
}

static void saver_put_entry(dp_saver *saver, const dp_type *type)
{
    saver_put(saver, DP_CBOR_ARRAY | 2, 0, 0);
    if (type->kind == DP_KIND_OBJECT) {
        dp_saver_text(saver, dp_span_of(dp_type_name(type)));
        dp_saver_head(saver, DP_CBOR_ARRAY, (uint64_t)count_saved_fields(type, &(unsigned){0}) * 2);
        for (dp_fields fields = dp_fields_of(type); dp_fields_advance(&fields);) {
            if (!dp_field_is_saved(fields.field))
                continue;
            dp_saver_text(saver, dp_field_key(fields.field));
            dp_saver_form(saver, fields.field->type);
        }
        return;
    }
    const dp_enum_value_ *value = type->as.scalar.values;
    uint32_t count = 0;
    while (value[count].name)
        count++;
    dp_saver_head(saver, DP_CBOR_UNSIGNED,
                  type->kind == DP_KIND_ENUM ? DP_ENTRY_ENUM : DP_ENTRY_FLAGS);
    dp_saver_head(saver, DP_CBOR_ARRAY, (uint64_t)count * 2);
    for (; value->name; value++) {
        dp_saver_text(saver, dp_span_of(value->name));
        saver_put_integer(saver, type, value->bits);
    }
}

/* While the save is measured, this adds the types of fields to the list that it goes through. */
static void saver_put_entries(dp_saver *saver)
{
    for (const dp_saved_type *each = saver->types; each; each = each->next)
        saver_put_entry(saver, each->type);
}

/* Values -------------------------------------------------------------------------------------- */

SAVER_HOT void saver_put_number(dp_saver *saver, const dp_type *type, const void *data)
{
    uint64_t bits = DP_CONFIG_FAST && !dp_type_is_signed(type)
                        ? dp_get_bits_inline(data, type->size)
                        : dp_load_bits(type, data);
    if (type->kind == DP_KIND_FLOAT) {
        if (!dp_float_is_finite(type->size, bits))
            DP_SAVER_FAIL(saver, DP_BAD_VALUE, "NaN and infinity cannot be written");
        if (type->size == 4)
            saver_put(saver, DP_CBOR_FLOAT, (uint32_t)bits, 4);
        else
            saver_put_eight(saver, DP_CBOR_DOUBLE, bits);
    } else if (type->kind == DP_KIND_BOOL) {
        saver_put(saver, bits ? DP_CBOR_TRUE : DP_CBOR_FALSE, 0, 0);
    } else {
        saver_put_integer(saver, type, bits);
    }
    if (type->as.scalar.range && !saver->sink.write && !dp_is_in_range(type, bits))
        DP_SAVER_FAIL(saver, DP_OUT_OF_RANGE, "the number is out of range");
}

static void saver_put_string(dp_saver *saver, const dp_type *type, const void *data)
{
    dp_span text = dp_load_string(type, data);
    if (!dp_type_is_in_arena(type) && text.length == type->size)
        DP_SAVER_FAIL(saver, DP_TOO_LONG, "the text fills all %zu bytes, with no NUL", text.length);
    dp_saver_text(saver, text);
}

static void saver_put_reference(dp_saver *saver, const dp_type *base, const void *target)
{
    const dp_save_options *options = &saver->options;
    const char *name = options->name_of ? options->name_of(options->context, base, target) : NULL;
    if (name && *name)
        dp_saver_text(saver, dp_span_of(name));
    else
        DP_SAVER_FAIL(saver, DP_NOT_FOUND, "the %s that it refers to has no name%s",
                      dp_type_name(base), options->name_of ? "" : ": set `name_of`");
}

DP_NOINLINE static void saver_put_scalar(dp_saver *saver, const dp_type *type, const void *data)
{
    dp_shown shown;
    data = dp_show(type, data, &shown);
    type = dp_shown_type(type);
    if (dp_type_is_number(type))
        saver_put_number(saver, type, data);
    else if (type->kind == DP_KIND_STRING)
        saver_put_string(saver, type, data);
    else if (type->kind != DP_KIND_REFERENCE)
        DP_SAVER_FAIL(saver, DP_UNSUPPORTED, "%s is opaque", dp_type_name(type));
    else if (dp_load_pointer(data))
        saver_put_reference(saver, type->item, dp_load_pointer(data));
    else
        saver_put(saver, DP_CBOR_NULL, 0, 0);
}

/* Puts the head of an object or a collection. False if there is nothing to go through. */
SAVER_HOT bool saver_open(dp_saver *saver, dp_children *children, const dp_type *type,
                          const void *data)
{
    if (!dp_children_open(children, type, data)) {
        saver_put(saver, DP_CBOR_NULL, 0, 0);
        return false;
    }
    const dp_type *held = children->fields.type;
    bool is_variant = type->kind == DP_KIND_POLYMORPHIC;
    unsigned flags = 0;
    dp_saver_head(saver, type->kind == DP_KIND_DICT ? DP_CBOR_MAP : DP_CBOR_ARRAY,
                  children->count + count_saved_fields(held, &flags) + is_variant);
    if (flags & DP_FIELD_CROSS_CHECK_ && !saver->sink.write && saver->status == DP_OK)
        saver->status = dp_cross_check_object(held, children->base, saver->error);
    if (is_variant)
        saver_put_entry_number(saver, held);
    return true;
}

/* The next child that is saved, after its key if it has one; or NULL. */
SAVER_HOT const dp_type *saver_next(dp_saver *saver, dp_children *children, const char **data)
{
    const dp_type *type = children->fields.type;
    if (type->kind == DP_KIND_OBJECT) {
        while (dp_fields_next(&children->fields)) {
            const dp_field_ *field = children->fields.field;
            *data = children->base + field->offset;
            if (dp_field_is_saved(field))
                return field->type;
        }
        return NULL;
    }
    if (children->taken == children->count)
        return NULL;
    *data = children->base + (size_t)children->taken++ * type->item->size;
    if (type->kind != DP_KIND_DICT)
        return type->item;
    const dp_field_ *key = dp_dict_key_field(type);
    saver_put_string(saver, key->type, *data + key->offset);
    *data += dp_dict_value_field(type)->offset;
    return dp_dict_value_field(type)->type;
}

void dp_saver_value(dp_saver *saver, const dp_type *type, const void *data)
{
    dp_children open[DP_CONFIG_MAX_DEPTH];
    dp_children *next = open;
    const char *at = data;
    if (saver->status != DP_OK)
        return;
    do {
        if (DP_CONFIG_FAST && dp_type_is_number(type))
            saver_put_number(saver, type, at);
        else if (DP_CONFIG_FAST && type->kind == DP_KIND_STRING)
            saver_put_string(saver, type, at);
        else if (dp_type_is_scalar(type))
            saver_put_scalar(saver, type, at);
        else if (next != open + DP_CONFIG_MAX_DEPTH)
            next += saver_open(saver, next, type, at);
        else if (type->kind == DP_KIND_POLYMORPHIC && !dp_load_variant(at).type)
            saver_put(saver, DP_CBOR_NULL, 0, 0);
        else
            DP_SAVER_FAIL(saver, DP_TOO_DEEP, "values nest more than %zu deep",
                          (size_t)DP_CONFIG_MAX_DEPTH);
        if (DP_UNLIKELY(saver->status != DP_OK))
            break;
        while (next != open && (type = saver_next(saver, next - 1, &at)) == NULL)
            next--;
    } while (next != open);
    while (DP_CONFIG_MESSAGES && next != open && saver->status != DP_IO_FAILED)
        dp_children_locate(--next, saver->error);
}

void dp_saver_part(dp_saver *saver, const dp_type *type, const void *data)
{
    saver_put(saver, DP_CBOR_ARRAY | 2, 0, 0);
    dp_saver_form(saver, type);
    dp_saver_value(saver, type, data);
}

void dp_saver_put_property(dp_saver *saver, const void *subject)
{
    const dp_property *value = subject;
    if (value->type && value->data)
        dp_saver_part(saver, value->type, value->data);
    else
        DP_SAVER_FAIL(saver, DP_NOT_FOUND, "there is no value to write");
}

/* Whole saves --------------------------------------------------------------------------------- */

static void saver_put_heading(dp_saver *saver)
{
    dp_saver_head(saver, DP_CBOR_TAG, DP_CBOR_SELF_DESCRIBED);
    dp_saver_head(saver, DP_CBOR_TAG, saver->job->tag);
    dp_saver_head(saver, DP_CBOR_ARRAY, DP_SAVE_ITEMS + (unsigned)saver->has_checksum);
    dp_saver_head(saver, DP_CBOR_UNSIGNED, DP_SAVE_FORMAT_VERSION);
    dp_saver_head(saver, DP_CBOR_UNSIGNED, saver->options.version);
    dp_saver_head(saver, DP_CBOR_ARRAY, saver->type_count);
}

static dp_status saver_finish(dp_saver *saver)
{
    saver_flush(saver);
    if (saver->has_checksum)
        saver_put(saver, DP_CBOR_BYTES | DP_SAVE_CHECKSUM_SIZE, saver->checksum,
                  DP_SAVE_CHECKSUM_SIZE);
    saver_flush(saver);
    return saver->status;
}

dp_status dp_saver_measure(dp_saver *saver, const dp_save_job *job, bool has_checksum,
                           dp_arena *scratch, const dp_save_options *options, dp_error *error)
{
    dp_memset(saver, 0, offsetof(dp_saver, buffer));
    if (options)
        saver->options = *options;
    if (!saver->options.scratch)
        saver->options.scratch = scratch;
    saver->has_checksum = has_checksum;
    saver->cursor = saver->buffer;
    saver->error = error;
    saver->job = job;
    /* In reverse, since each of these finds out what the next one says. */
    job->put_content(saver, job->subject);
    saver_put_entries(saver);
    saver_put_heading(saver);
    return saver_finish(saver);
}

dp_status dp_saver_write(dp_saver *saver, dp_sink sink)
{
    DP_ASSERT(sink.write, "a sink needs a write function");
    size_t measured = saver->length;
    saver->status = DP_OK;
    saver->sink = sink;
    saver->length = 0;
    saver->checksum = 0;
    saver_put_heading(saver);
    saver_put_entries(saver);
    saver->job->put_content(saver, saver->job->subject);
    if (saver_finish(saver) == DP_OK && saver->length != measured)
        DP_SAVER_FAIL(saver, DP_BAD_VALUE, "the value changed while it was saved");
    saver->length = measured;
    return saver->status;
}

/* Writes nothing if the save is longer than `most`. */
static dp_status save_within(const dp_save_job *job, dp_sink sink, size_t most, size_t *length,
                             const dp_save_options *options, dp_error *error)
{
    dp_saved_type types[DP_SAVE_TYPE_LIMIT];
    dp_arena own = dp_arena_over("types; set `scratch`", types, sizeof types);
    dp_arena *scratch = options && options->scratch ? options->scratch : &own;
    size_t staged = dp_arena_staged(scratch);
    dp_saver saver;
    dp_status status = dp_saver_measure(&saver, job, true, scratch, options, error);
    if (length)
        *length = status == DP_OK ? saver.length : 0;
    if (status == DP_OK && saver.length > most)
        status = DP_FAIL(error, DP_FULL, "the save needs %zu bytes, and the buffer has %zu",
                         saver.length, most);
    if (status == DP_OK)
        status = dp_saver_write(&saver, sink);
    dp_arena_rewind_staged(scratch, staged);
    return status;
}

dp_status dp_save_to_sink(const dp_save_job *job, dp_sink sink, const dp_save_options *options,
                          dp_error *error)
{
    return save_within(job, sink, SIZE_MAX, NULL, options, error);
}

static bool keep_saved_bytes(void *context, const char *bytes, size_t count)
{
    void *kept = dp_arena_keep(context, count, 1);
    return kept && dp_memcpy(kept, bytes, count);
}

dp_status dp_save_to_buffer(const dp_save_job *job, void *bytes, size_t size, size_t *length,
                            const dp_save_options *options, dp_error *error)
{
    DP_ASSERT(bytes || size == 0, "give a buffer, or a size of 0");
    dp_arena buffer = dp_arena_over("", bytes, size);
    return save_within(job, (dp_sink){keep_saved_bytes, &buffer}, size, length, options, error);
}

dp_status dp_write_save(dp_property value, void *bytes, size_t size, size_t *length,
                        const dp_save_options *options, dp_error *error)
{
    dp_save_job job = {DP_TAG_VALUE, dp_saver_put_property, &value};
    return dp_save_to_buffer(&job, bytes, size, length, options, error);
}

dp_status dp_write_save_to(dp_property value, dp_sink sink, const dp_save_options *options,
                           dp_error *error)
{
    dp_save_job job = {DP_TAG_VALUE, dp_saver_put_property, &value};
    return dp_save_to_sink(&job, sink, options, error);
}
