#include "saver.h"

#include "../core/crc.h"
#include "../property/collection.h"
#include "../property/cross_check.h"
#include "../property/fields.h"
#include "../type/shapes.h"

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
    if (DP_CONFIG_FAST && width == 4) {
        const uint8_t bytes[4] = {(uint8_t)(argument >> 24), (uint8_t)(argument >> 16),
                                  (uint8_t)(argument >> 8), (uint8_t)argument};
        dp_memcpy(at + 1, bytes, 4);
        return;
    }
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
    if (saver->status == DP_OK)
        saver->status = dp_check_saved_text(text, saver->error);
    if (DP_CONFIG_FAST && text.length <= saver_room(saver)) {
        dp_memcpy(saver->cursor, text.bytes, text.length);
        saver->cursor += text.length;
    } else {
        saver_flush(saver);
        saver_send(saver, text.bytes, text.length);
    }
}

static void saver_put_integer(dp_saver *saver, const dp_type *type, uint64_t bits)
{
    unsigned major = DP_CBOR_UNSIGNED;
    if (type->kind == DP_KIND_FLAGS) {
        bits = dp_flags_as_saved(type, bits);
    } else if (bits >> 63 && dp_type_is_signed(type)) {
        major = DP_CBOR_NEGATIVE;
        bits = ~bits;
    }
    dp_saver_head(saver, major, bits);
}

static void saver_put_byte(dp_saver *saver, unsigned byte)
{
    saver_put(saver, byte, 0, 0);
}

/* The table ----------------------------------------------------------------------------------- */

/* Each field has a type of its own, and those with the same names share an entry. */
static bool share_an_entry(const dp_type *left, const dp_type *right)
{
    return left == right || (right->kind != DP_KIND_OBJECT && left->kind == right->kind &&
                             left->as.scalar.values == right->as.scalar.values &&
                             left->size == right->size && left->traits == right->traits);
}

static dp_saved_type *saver_add_entry(dp_saver *saver, const dp_type *type)
{
    dp_arena *scratch = saver->options.scratch;
    if (saver->has_table)
        DP_SAVER_FAIL(saver, DP_BAD_VALUE, "the value changed while it was saved");
    if (saver->status != DP_OK)
        return NULL;
    dp_saved_type *entry = dp_arena_stage(scratch, sizeof *entry, _Alignof(dp_saved_type));
    if (!entry) {
        saver->status = dp_arena_fail(scratch, saver->error);
        return NULL;
    }
    saver->type_count++;
    *entry = (dp_saved_type){type, NULL, 0, false};
    for (; type && type->kind == DP_KIND_OBJECT; type = type->parent) {
        for (const dp_field_ *field = type->as.object.fields; field->key; field++) {
            entry->field_count += field->type && dp_field_is_saved(field);
            entry->has_checks |= (field->flags & DP_FIELD_CROSS_CHECK_) != 0;
        }
    }
    return entry;
}

/* NULL after a failure. */
static const dp_saved_type *saver_find_entry(dp_saver *saver, const dp_type *type, uint32_t *number)
{
    dp_saved_type **link = &saver->types;
    for (*number = 0; *link; link = &(*link)->next, ++*number)
        if (share_an_entry((*link)->type, type))
            return *link;
    return *link = saver_add_entry(saver, type);
}

/* Whether each value says which entry it has. */
DP_INLINE bool names_its_entry(const dp_type *type)
{
    return type->kind == DP_KIND_POLYMORPHIC || (type->shaping && dp_type_is_union(type));
}

void dp_saver_form(dp_saver *saver, const dp_type *type)
{
    /* A list of itself has no innermost item, but no value of it goes deeper than this. */
    for (int depth = 0; depth <= 2 * DP_CONFIG_MAX_DEPTH; depth++) {
        if (dp_type_is_collection(type))
            saver_put_byte(saver, DP_CBOR_ARRAY | 1);
        else if (type->kind != DP_KIND_OPTIONAL && type->kind != DP_KIND_ACCESSOR)
            break;
        type = type->kind == DP_KIND_DICT ? dp_dict_value_field(type)->type : type->item;
    }
    uint32_t number;
    if (names_its_entry(type)) {
        saver->has_variants = true;
        saver_put_byte(saver, DP_CBOR_TRUE);
    } else if (dp_type_is_among(type, DP_KINDS(OBJECT) | DP_KINDS(ENUM) | DP_KINDS(FLAGS))) {
        (void)saver_find_entry(saver, type, &number);
        dp_saver_head(saver, DP_CBOR_UNSIGNED, number);
    } else if (type->kind == DP_KIND_FIXED) {
        dp_saver_head(saver, DP_CBOR_NEGATIVE, type->detail);
    } else {
        saver_put_byte(saver, DP_CBOR_NULL);
    }
}

static void saver_put_name(dp_saver *saver, const char *name)
{
    dp_saver_text(saver, dp_span_of(name));
}

static void saver_put_entry(dp_saver *saver, const dp_saved_type *entry)
{
    const dp_type *type = entry->type;
    saver_put_byte(saver, DP_CBOR_ARRAY | 2);
    if (type->kind == DP_KIND_OBJECT) {
        saver_put_name(saver, dp_type_name(dp_type_is_view(type) ? type->parent : type));
        saver_put_head(saver, DP_CBOR_ARRAY, 2 * entry->field_count);
        for (dp_fields fields = dp_fields_of(type); dp_fields_advance(&fields);) {
            if (!dp_field_is_saved(fields.field))
                continue;
            saver_put_name(saver, fields.field->key);
            dp_saver_form(saver, fields.field->type);
        }
        return;
    }
    const dp_enum_value_ *value = type->as.scalar.values;
    uint32_t count = 0;
    while (value[count].name)
        count++;
    saver_put_byte(saver, type->kind == DP_KIND_ENUM ? DP_ENTRY_ENUM : DP_ENTRY_FLAGS);
    saver_put_head(saver, DP_CBOR_ARRAY, 2 * count);
    for (; value->name; value++) {
        saver_put_name(saver, value->name);
        saver_put_integer(saver, type, value->bits);
    }
}

/* Until the table is complete, this adds the types of fields to the list that it goes through. */
static void saver_put_entries(dp_saver *saver)
{
    for (const dp_saved_type *each = saver->types; each; each = each->next)
        saver_put_entry(saver, each);
}

/* Values -------------------------------------------------------------------------------------- */

static void saver_put_number(dp_saver *saver, const dp_type *type, const void *data)
{
    uint64_t bits = dp_load_bits(type, data);
    if (type->kind == DP_KIND_BOOL)
        saver_put_byte(saver, bits ? DP_CBOR_TRUE : DP_CBOR_FALSE);
    else if (type->kind != DP_KIND_FLOAT)
        saver_put_integer(saver, type, bits);
    else if (!dp_float_is_finite(type->size, bits))
        DP_SAVER_FAIL(saver, DP_BAD_VALUE, "NaN and infinity are not allowed");
    else if (type->size == 4)
        saver_put(saver, DP_CBOR_FLOAT, (uint32_t)bits, 4);
    else
        saver_put_eight(saver, DP_CBOR_DOUBLE, bits);
    if ((type->as.scalar.range && !dp_is_in_range(type, bits)) ||
        (type->shaping && !type->shaping->adapter->name(type, bits)))
        DP_SAVER_FAIL(saver, DP_OUT_OF_RANGE, "the number is out of range");
}

/* The same for most numbers, in a word. False for the others, and for any that is refused. */
DP_INLINE bool saver_put_word(dp_saver *saver, const dp_type *type, const void *data)
{
    if (type->kind == DP_KIND_FLOAT) {
        uint32_t bits = dp_load_four(data);
        if (type->size != 4 || type->as.scalar.range || !dp_float_is_finite(4, bits))
            return false;
        saver_put(saver, DP_CBOR_FLOAT, bits, 4);
        return true;
    }
    if (!dp_type_is_among(type, DP_KINDS(INTEGER) | DP_KINDS(FIXED) | DP_KINDS(ENUM)) ||
        type->size > 4 || type->shaping)
        return false;
    uint32_t bits = (uint32_t)dp_get_bits_inline(data, type->size);
    uint32_t sign = (uint32_t)dp_type_is_signed(type) << (type->size * 8 - 1);
    bool is_negative = bits & sign;
    bits = (bits ^ sign) - sign;
    const uint64_t *range = type->as.scalar.range;
    if (range && bits - (uint32_t)range[0] > (uint32_t)range[1] - (uint32_t)range[0])
        return false;
    saver_put_head(saver, is_negative ? DP_CBOR_NEGATIVE : DP_CBOR_UNSIGNED,
                   is_negative ? ~bits : bits);
    return true;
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
        saver_put_name(saver, name);
    else
        DP_SAVER_FAIL(saver, DP_NOT_FOUND, "the %s that it refers to has no name from `name_of`",
                      dp_type_name(base));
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
        saver_put_byte(saver, DP_CBOR_NULL);
}

/* An open object or collection. There is one on the stack for each depth, so it is small. */
typedef struct save_frame {
    const dp_type *type;
    const char *data;
    union {
        const dp_field_ *field; /* that was taken last, or NULL */
        size_t taken;
    };
} save_frame;

/* Puts the head of an object or a collection. False if there is nothing to go through. */
SAVER_HOT bool saver_open(dp_saver *saver, save_frame *frame, const dp_type *type, const void *data)
{
    if (dp_type_is_collection(type)) {
        *frame = (save_frame){type, data, {.taken = 0}};
        dp_saver_head(saver, dp_is_saved_as_map(type) ? DP_CBOR_MAP : DP_CBOR_ARRAY,
                      dp_list_count(type, data));
        return true;
    }
    bool is_named = names_its_entry(type);
    if (type->kind == DP_KIND_POLYMORPHIC) {
        dp_variant held = dp_load_variant(data);
        if (!held.type)
            return false;
        type = held.type;
        data = held.data;
    }
    if (type->shaping)
        type = dp_live_type(type, data);
    uint32_t number;
    const dp_saved_type *entry = saver_find_entry(saver, type, &number);
    if (!entry)
        return false;
    saver_put_head(saver, DP_CBOR_ARRAY, entry->field_count + is_named);
    if (is_named)
        dp_saver_head(saver, DP_CBOR_UNSIGNED, number);
    if (entry->has_checks && saver->status == DP_OK)
        saver->status = dp_cross_check_object(type, data, saver->error);
    *frame = (save_frame){type, data, {.field = NULL}};
    return saver->status == DP_OK;
}

/* The field after one that ends a table of them, or the first of all. NULL at the end. */
static const dp_field_ *first_field_after(const dp_type *type, const dp_field_ *end)
{
    const dp_field_ *first = NULL;
    for (; type && type->kind == DP_KIND_OBJECT; type = type->parent) {
        if (type->as.object.fields + type->as.object.field_count == end)
            break;
        first = type->as.object.fields;
    }
    return first;
}

/* Puts the key of an item, and moves *data on to a dictionary entry's value. */
static const dp_type *saver_put_key(dp_saver *saver, const save_frame *frame, const char **data)
{
    const dp_type *type = frame->type;
    if (type->kind == DP_KIND_DICT) {
        saver_put_string(saver, dp_dict_key_field(type)->type,
                         *data + dp_dict_key_field(type)->offset);
        *data += dp_dict_value_field(type)->offset;
        return dp_dict_value_field(type)->type;
    }
    const char *name = dp_index_name(type, frame->taken - 1);
    if (name)
        saver_put_name(saver, name);
    else
        dp_saver_head(saver, DP_CBOR_UNSIGNED, frame->taken - 1);
    return type->item;
}

/* These two find a frame's next child, or give NULL. The fast build puts numbers on the way. */

SAVER_HOT const dp_type *saver_next_field(dp_saver *saver, save_frame *frame, const char **data)
{
    const dp_field_ *field = frame->field ? frame->field + 1 : first_field_after(frame->type, NULL);
    const char *object = frame->data;
    for (;;) {
        const dp_type *type = field->type;
        if (DP_LIKELY(type)) {
            if (!(field->flags & DP_FIELD_NOT_SAVED_) &&
                !(DP_CONFIG_FAST && saver_put_word(saver, type, object + field->offset)) &&
                type->kind != DP_KIND_OPAQUE)
                break;
        } else if (!field->key) {
            if (!frame->type->parent || (field = first_field_after(frame->type, field)) == NULL)
                return NULL;
            continue;
        }
        field++;
    }
    frame->field = field;
    *data = object + field->offset;
    return field->type;
}

SAVER_HOT const dp_type *saver_next_item(dp_saver *saver, save_frame *frame, const char **data)
{
    const dp_type *type = frame->type, *item = type->item;
    size_t count = dp_list_count(type, frame->data);
    while (frame->taken < count) {
        *data = dp_list_items(type, frame->data) + frame->taken++ * item->size;
        if (dp_is_saved_as_map(type))
            return saver_put_key(saver, frame, data);
        if (!DP_CONFIG_FAST || !saver_put_word(saver, item, *data))
            return item;
    }
    return NULL;
}

static void locate_save(const save_frame *frame, dp_error *error)
{
    const dp_type *type = frame->type;
    if (type->kind == DP_KIND_OBJECT)
        dp_error_in_field(error, frame->field);
    else
        dp_error_in_saved_item(error, type, dp_list_items(type, frame->data), frame->taken - 1,
                               frame->taken - 1);
}

/* Puts a value that has no children. Otherwise it is false, and has stepped inside an optional. */
SAVER_HOT bool saver_put_leaf(dp_saver *saver, const dp_type **type, const char **data)
{
    if (DP_UNLIKELY((*type)->kind == DP_KIND_OPTIONAL)) {
        if (!dp_live_type(*type, *data)) {
            saver_put_byte(saver, DP_CBOR_UNDEFINED);
            return true;
        }
        *data = dp_optional_value(*type, *data);
        *type = (*type)->item;
    }
    if (DP_CONFIG_FAST && (*type)->kind == DP_KIND_STRING)
        saver_put_string(saver, *type, *data);
    else if (dp_type_is_scalar(*type))
        saver_put_scalar(saver, *type, *data);
    else if ((*type)->kind == DP_KIND_POLYMORPHIC && !dp_load_variant(*data).type)
        saver_put_byte(saver, DP_CBOR_NULL);
    else
        return false;
    return true;
}

void dp_saver_value(dp_saver *saver, const dp_type *type, const void *data)
{
    save_frame open[DP_CONFIG_MAX_DEPTH];
    save_frame *next = open;
    const char *at = data;
    if (saver->status != DP_OK || saver->skips_values)
        return;
    while (type) {
        if (!saver_put_leaf(saver, &type, &at)) {
            if (next == open + DP_CONFIG_MAX_DEPTH)
                DP_SAVER_FAIL(saver, DP_TOO_DEEP, "nested more than %zu deep",
                              (size_t)DP_CONFIG_MAX_DEPTH);
            else
                next += saver_open(saver, next, type, at);
        }
        if (DP_UNLIKELY(saver->status != DP_OK))
            break;
        for (type = NULL; !type && next != open; next -= !type)
            type = next[-1].type->kind == DP_KIND_OBJECT ? saver_next_field(saver, next - 1, &at)
                                                         : saver_next_item(saver, next - 1, &at);
    }
    while (DP_CONFIG_MESSAGES && next != open && saver->status != DP_IO_FAILED)
        locate_save(--next, saver->error);
}

void dp_saver_part(dp_saver *saver, const dp_type *type, const void *data)
{
    saver_put_byte(saver, DP_CBOR_ARRAY | 2);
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

dp_status dp_saver_prepare(dp_saver *saver, const dp_save_job *job, bool has_checksum,
                           dp_arena *scratch, const dp_save_options *options, dp_error *error)
{
    dp_memset(saver, 0, offsetof(dp_saver, buffer));
    if (options)
        saver->options = *options;
    saver->options.scratch = scratch;
    saver->has_checksum = has_checksum;
    saver->cursor = saver->buffer;
    saver->error = error;
    saver->job = job;
    do {
        saver->skips_values = !saver->has_variants;
        job->put_content(saver, job->subject);
        saver_put_entries(saver);
    } while (saver->skips_values && saver->has_variants);
    saver->skips_values = false;
    saver->has_table = true;
    return saver->status;
}

dp_status dp_saver_write(dp_saver *saver, dp_sink sink)
{
    saver->status = DP_OK;
    saver->sink = sink;
    saver->length = 0;
    saver->checksum = 0;
    saver->cursor = saver->buffer;
    saver_put(saver, DP_CBOR_TAG | (DP_CBOR_ONE_BYTE + 1), DP_CBOR_SELF_DESCRIBED, 2);
    saver_put(saver, DP_CBOR_TAG | (DP_CBOR_ONE_BYTE + 2), saver->job->tag, 4);
    saver_put_byte(saver, DP_CBOR_ARRAY | (DP_SAVE_ITEMS + (unsigned)saver->has_checksum));
    saver_put_byte(saver, DP_SAVE_FORMAT_VERSION);
    dp_saver_head(saver, DP_CBOR_UNSIGNED, saver->options.version);
    dp_saver_head(saver, DP_CBOR_ARRAY, saver->type_count);
    saver_put_entries(saver);
    saver->job->put_content(saver, saver->job->subject);
    saver_flush(saver);
    if (saver->has_checksum)
        saver_put(saver, DP_CBOR_BYTES | DP_SAVE_CHECKSUM_SIZE, saver->checksum,
                  DP_SAVE_CHECKSUM_SIZE);
    saver_flush(saver);
    return saver->status;
}

static dp_status save_with_checksum(const dp_save_job *job, dp_sink sink, bool checks_first,
                                    const dp_save_options *options, dp_error *error)
{
    dp_saved_type types[DP_SAVE_TYPE_LIMIT];
    dp_arena own = dp_arena_over("types; set `scratch`", types, sizeof types);
    dp_arena *scratch = options && options->scratch ? options->scratch : &own;
    size_t staged = dp_arena_staged(scratch);
    dp_saver saver;
    dp_status status = dp_saver_prepare(&saver, job, true, scratch, options, error);
    if (status == DP_OK && checks_first)
        status = dp_saver_write(&saver, (dp_sink){NULL, NULL});
    if (status == DP_OK)
        status = dp_saver_write(&saver, sink);
    dp_arena_rewind_staged(scratch, staged);
    return status;
}

dp_status dp_save_to_sink(const dp_save_job *job, dp_sink sink, const dp_save_options *options,
                          dp_error *error)
{
    DP_ASSERT(sink.write, "a sink needs a write function");
    return save_with_checksum(job, sink, true, options, error);
}

typedef struct save_buffer {
    char *bytes;
    size_t size;
    size_t length; /* also of what did not fit */
} save_buffer;

static bool fill_save_buffer(void *context, const char *bytes, size_t count)
{
    save_buffer *buffer = context;
    if (buffer->length + count <= buffer->size)
        dp_memcpy(buffer->bytes + buffer->length, bytes, count);
    buffer->length += count;
    return true;
}

dp_status dp_save_to_buffer(const dp_save_job *job, void *bytes, size_t size, size_t *length,
                            const dp_save_options *options, dp_error *error)
{
    DP_ASSERT(bytes || size == 0, "give a buffer, or a size of 0");
    save_buffer buffer = {bytes, size, 0};
    dp_status status =
        save_with_checksum(job, (dp_sink){fill_save_buffer, &buffer}, false, options, error);
    if (length)
        *length = status == DP_OK ? buffer.length : 0;
    if (status == DP_OK && buffer.length > size)
        status = DP_FAIL(error, DP_FULL, "the save needs %zu bytes, and the buffer has %zu",
                         buffer.length, size);
    if (status != DP_OK && size > 0)
        buffer.bytes[0] = '\0';
    return status;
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
