#include "cases.h"

char arena_bytes[ARENA_SIZE];
char document[1100];

static const weapon laser = {{1}, 5};
static dp_arena arena;
static dp_error error;
static union {
    sample as_sample;
    map as_map;
} value, before;

static bool read_device(void *context, size_t offset, void *into, size_t count)
{
    device *file = context;
    assert_true(count > 0 && count <= (file->buffer_size ? file->buffer_size : 128));
    assert_true(offset + count <= file->size);
    if (file->good_reads == 0)
        return false;
    file->good_reads--;
    memcpy(into, file->bytes + offset, count);
    return true;
}

dp_source source_on(device *file)
{
    return (dp_source){"in", NULL, file->size, read_device, file, file->buffer_size};
}

static const void *find_laser(void *context, const char *name, const dp_type *type)
{
    (void)context;
    assert_true(type == DP_TYPE(weapon));
    return strlen(name) == 5 && text_contains(name, "laser") ? &laser : NULL;
}

static const char *name_laser(void *context, const dp_type *type, const void *object)
{
    (void)context, (void)type;
    return object == &laser ? "laser" : NULL;
}

static void swap_quotes(char *text, size_t size, char from, char to)
{
    for (size_t at = 0; at < size; at++)
        if (text[at] == from)
            text[at] = to;
}

static size_t load_document(const char *text)
{
    size_t size = strlen(text);
    assert_true(size * 2 < sizeof document);
    memcpy(document, text, size + 1);
    if (*text != '<')
        swap_quotes(document, size, '\'', '"');
    return size;
}

/* Only for ASCII. Returns the new size, or 0. */
static size_t widen(size_t size, bool is_big)
{
    for (size_t at = size; at-- > 0;) {
        char byte = document[at];
        if ((uint8_t)byte >= 0x80)
            return 0;
        document[2 * at + is_big] = byte;
        document[2 * at + !is_big] = '\0';
    }
    return size * 2;
}

enum {
    IN_MEMORY,
    PADDED,
    WIDE_IN_MEMORY,
    WIDE_ON_DEVICE,
    PADDED_ON_DEVICE,
    ON_DEVICE /* and on, with a larger buffer each time */
};
#define WAYS (ON_DEVICE + (__STDC_HOSTED__ ? 80 : 3))

/* False if this way does not apply. */
static bool prepare(const char *text, unsigned how, unsigned way, device *file, dp_source *source)
{
    size_t size = load_document(text);
    if (way != IN_MEMORY && way < ON_DEVICE && how & AS_IT_IS)
        return false;
    if (way == PADDED || way == PADDED_ON_DEVICE) {
        memset(document + size, ' ', PADDING);
        size += PADDING;
    } else if (way == WIDE_IN_MEMORY || way == WIDE_ON_DEVICE) {
        size = how & STRICT ? 0 : widen(size, way == WIDE_ON_DEVICE);
        if (size == 0)
            return false;
    }
    size_t buffer_size = way >= ON_DEVICE ? way - ON_DEVICE + 1 : way == WIDE_ON_DEVICE ? 3 : 72;
    *file = (device){document, size, buffer_size, SIZE_MAX};
    *source = way >= WIDE_ON_DEVICE ? source_on(file)
                                    : (dp_source){.name = "in", .bytes = document, .size = size};
    return true;
}

static dp_status read_source(const dp_type *type, const dp_source *source, unsigned how)
{
    dp_read_options options = {
        .strict = how & STRICT, .skip_unknown = how & SKIP, .find = find_laser};
    return dp_read((dp_property){type, &value, false}, source, &arena, &options, &error);
}

static void start(const dp_type *type, const char *first)
{
    arena = dp_arena_over("arena", arena_bytes, sizeof arena_bytes);
    memset(&value, 0, sizeof value);
    if (type == DP_TYPE(sample))
        value.as_sample.percent = 50;
    if (first) {
        dp_source source = {.bytes = document, .size = load_document(first)};
        assert_ok(read_source(type, &source, 0));
    }
}

/* Names the document when an assert fails. */
static void expect(bool holds, const char *text, const char *found)
{
    if (!holds)
        assert_string_equal(found, text);
}

static const char *cause(void)
{
#if DP_CONFIG_MESSAGES
    return error.cause;
#else
    return dp_status_text(error.status);
#endif
}

static uint32_t checksum(size_t size)
{
    uint32_t sum = 0;
    for (size_t at = 0; at < size; at++)
        sum = sum * 31 + (uint8_t)arena_bytes[at];
    return sum;
}

static void check_one_good(const dp_type *type, const char *first, const good_case *good,
                           unsigned way)
{
    device file;
    dp_source source;
    start(type, first);
    if (!prepare(good->text, good->how, way, &file, &source))
        return;
    size_t kept = dp_arena_usage(&arena).used;
    uint32_t kept_sum = checksum(kept);
    expect(read_source(type, &source, good->how) == DP_OK, good->text, cause());
    assert_int_equal(checksum(kept), kept_sum);

    /* Nothing may point into the source, or into scratch. */
    memset(document, '?', sizeof document);
    kept = dp_arena_usage(&arena).used;
    memset(arena_bytes + kept, '?', sizeof arena_bytes - kept);
    dp_write_options compact = {.compact = true, .name_of = name_laser};
    size_t size;
    assert_ok(dp_write_json((dp_property){type, &value, true}, document, sizeof document, &size,
                            &compact, NULL));
    swap_quotes(document, size, '"', '\'');
    expect(text_contains(document, good->shows), good->text, document);
}

void check_good(const dp_type *type, const char *first, const good_case *cases, size_t count)
{
    for (size_t at = 0; at < count; at++)
        for (unsigned way = 0; way < WAYS; way++)
            check_one_good(type, first, &cases[at], way);
}

static void check_one_bad(const dp_type *type, const bad_case *bad, unsigned way)
{
    device file;
    dp_source source;
    start(type, type == DP_TYPE(sample) ? "{'text':'old','reals':[1]}" : NULL);
    if (!prepare(bad->text, bad->how, way, &file, &source))
        return;
    memcpy(&before, &value, sizeof value);
    size_t kept = dp_arena_usage(&arena).used;
    uint32_t kept_sum = checksum(kept);
    dp_status status = read_source(type, &source, bad->how);
    expect(status == bad->status, bad->text, status == DP_OK ? "no error" : cause());
    assert_status(error.status, status);
    assert_string_equal(error.file, "in");
    expect((error.line - 1) * 1000 + error.column == bad->column, bad->text, "another place");
    assert_path(error, bad->path);
    assert_cause(error, bad->cause);
    assert_memory_equal(&value, &before, sizeof value);
    assert_int_equal(dp_arena_usage(&arena).used, kept);
    assert_int_equal(checksum(kept), kept_sum);
}

void check_bad(const dp_type *type, const bad_case *cases, size_t count)
{
    for (size_t at = 0; at < count; at++)
        for (unsigned way = 0; way < WAYS; way++)
            check_one_bad(type, &cases[at], way);
}
