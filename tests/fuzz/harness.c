#include "harness.h"

#include <stdio.h>

dp_error fuzz_error;

static bool print(void *file, const char *bytes, size_t count)
{
    return fwrite(bytes, 1, count, file) == count;
}

void fuzz_fail(const char *file, int line, const char *check)
{
    fprintf(stderr, "%s:%d: FAILED: %s\nthe last error was: ", file, line, check);
    dp_error_print(&fuzz_error, (dp_sink){print, stderr});
    abort();
}

void fuzz_append(fuzz_text *text, const char *bytes, size_t count)
{
    if (!text->bytes || text->length + count >= text->capacity) {
        text->capacity = 2 * (text->length + count) + 256;
        char *larger = realloc(text->bytes, text->capacity);
        REQUIRE(larger);
        text->bytes = larger;
    }
    if (count > 0)
        memcpy(text->bytes + text->length, bytes, count);
    text->length += count;
    text->bytes[text->length] = '\0';
}

static bool append(void *text, const char *bytes, size_t count)
{
    fuzz_append(text, bytes, count);
    return true;
}

dp_sink fuzz_sink(fuzz_text *text)
{
    fuzz_append(text, "", 0);
    return (dp_sink){append, text};
}

bool fuzz_same_text(const fuzz_text *left, const fuzz_text *right)
{
    if (left->length == right->length && memcmp(left->bytes, right->bytes, left->length) == 0)
        return true;
    fprintf(stderr, "one:   %s\nother: %s\n", left->bytes, right->bytes);
    return false;
}

bool fuzz_same_outcome(dp_status left_status, const dp_error *left, dp_status right_status,
                       const dp_error *right)
{
    if (left_status == right_status &&
        (left_status == DP_OK ||
         (left->line == right->line && left->column == right->column &&
          strcmp(left->path, right->path) == 0 && strcmp(left->cause, right->cause) == 0)))
        return true;
    fprintf(stderr, "one: %s; other: %s\n", dp_status_text(left_status),
            dp_status_text(right_status));
    if (left_status != DP_OK)
        dp_error_print(left, (dp_sink){print, stderr});
    return false;
}

static bool read_part(void *context, size_t offset, void *into, size_t count)
{
    const dp_source *memory = context;
    REQUIRE(offset <= memory->size && count <= memory->size - offset);
    memcpy(into, (const char *)memory->bytes + offset, count);
    return true;
}

dp_source fuzz_through_callback(const dp_source *memory, size_t buffer_size)
{
    return (dp_source){.name = memory->name,
                       .size = memory->size,
                       .read = read_part,
                       .context = (void *)memory,
                       .buffer_size = buffer_size};
}

static const char *name_in_library(void *library, const dp_type *type, const void *object)
{
    (void)type;
    return dp_library_name_of(library, object);
}

static void append_string(fuzz_text *text, const char *before, dp_text string)
{
    fuzz_append(text, before, strlen(before));
    REQUIRE(dp_write_json_to(DP_PROPERTY(dp_text, &string), fuzz_sink(text),
                             &(dp_write_options){.compact = true}, &fuzz_error) == DP_OK);
}

fuzz_text fuzz_dump(const dp_library *library, const dp_pack *pack)
{
    dp_write_options options = {true, name_in_library, (void *)library};
    fuzz_text dump = {0};
    fuzz_append(&dump, "[", 1);
    for (dp_definition next = {0}; dp_library_next(library, NULL, &next);) {
        if (pack && next.pack != pack)
            continue;
        append_string(&dump, dump.length > 1 ? ",\n{\"_name\":" : "{\"_name\":", next.name);
        append_string(&dump, ",\"_type\":", dp_type_name(next.type));
        size_t brace = dump.length;
        dp_status status = dp_write_json_to((dp_property){next.type, (void *)next.object, true},
                                            fuzz_sink(&dump), &options, &fuzz_error);
        /* One that loads at the depth limit may have members past it. */
        REQUIRE(status == DP_OK || status == DP_TOO_DEEP);
        if (status == DP_OK)
            dump.bytes[brace] = ',';
        else
            fuzz_append(&dump, "}", 1);
    }
    fuzz_append(&dump, "]", 1);
    return dump;
}

static void append_use(fuzz_text *text, dp_usage usage)
{
    char digits[32];
    fuzz_append(text, digits, (size_t)snprintf(digits, sizeof digits, " %zu", usage.used));
}

static dp_usage pool_usage(size_t index)
{
    return dp_pool_usage(&fuzz_definitions, dp_family_type(&fuzz_definitions, index));
}

fuzz_text fuzz_library_state(const dp_library *library, const dp_manager *manager)
{
    fuzz_text state = fuzz_dump(library, NULL);
    append_use(&state, dp_manager_usage(manager));
    for (size_t at = 0; at < dp_family_count(&fuzz_definitions); at++)
        append_use(&state, pool_usage(at));
    for (const dp_pack *pack = NULL; (pack = dp_library_next_pack(library, pack)) != NULL;)
        append_use(&state, dp_pack_usage(pack));
    return state;
}

void fuzz_unmount_all(dp_library *library)
{
    for (dp_pack *pack = dp_library_next_pack(library, NULL); pack;)
        pack = dp_library_next_pack(library,
                                    dp_unmount(library, pack, &fuzz_error) == DP_OK ? NULL : pack);
    REQUIRE(dp_library_next_pack(library, NULL) == NULL);
    for (size_t at = 0; at < dp_family_count(&fuzz_definitions); at++)
        REQUIRE(pool_usage(at).used == 0);
}
