/* Each line of the input is PATH=TEXT. What the path finds is edited as its kind allows. */
#include "harness.h"

static bool keep_marked(void *text, size_t index, const char *key, dp_property child)
{
    (void)key, (void)child;
    return strchr(text, (int)('0' + index % 10)) != NULL;
}

static bool find_again(void *parent, size_t index, const char *key, dp_property child)
{
    REQUIRE(dp_property_by_index(*(dp_property *)parent, index).data == child.data);
    if (!key)
        return true;
    REQUIRE(dp_property_by_key(*(dp_property *)parent, key).data == child.data);
    fuzz_text path = {0};
    fuzz_append(&path, "[", 1);
    REQUIRE(dp_write_json_to(DP_PROPERTY(dp_text, &key), fuzz_sink(&path),
                             &(dp_write_options){.compact = true}, &fuzz_error) == DP_OK);
    fuzz_append(&path, "]", 1);
    dp_property found;
    REQUIRE(dp_property_find(*(dp_property *)parent, path.bytes, &found, &fuzz_error) == DP_OK);
    REQUIRE(found.data == child.data && found.type == child.type);
    free(path.bytes);
    return true;
}

static dp_status set_text(fuzz_value *value, dp_property found, const char *text)
{
    dp_status status = dp_property_set_text(found, text, &value->arena, &fuzz_error);
    char first[256], second[256];
    if (status != DP_OK || dp_property_get_text(found, first, sizeof first, NULL) == DP_FULL)
        return status;
    REQUIRE(dp_property_set_text(found, first, &value->arena, &fuzz_error) != DP_BAD_VALUE);
    REQUIRE(dp_property_get_text(found, second, sizeof second, NULL) == DP_OK);
    REQUIRE(strcmp(first, second) == 0);
    return DP_OK;
}

static dp_status edit(fuzz_value *value, dp_property found, char *text)
{
    dp_kind kind = dp_property_kind(found);
    if (kind >= DP_KIND_POLYMORPHIC)
        REQUIRE(dp_property_enumerate(found, find_again, &found) == DP_OK);
    if (kind >= DP_KIND_LIST && text[0] == '-')
        return dp_property_filter(found, keep_marked, text, &value->arena, &fuzz_error);
    if (kind == DP_KIND_LIST)
        return dp_property_grow(found, &value->arena, NULL, &fuzz_error);
    if (kind == DP_KIND_DICT)
        return dp_property_insert(found, text, &value->arena, NULL, &fuzz_error);
    if (kind == DP_KIND_POLYMORPHIC && text[0] != '\0')
        return dp_property_set_type(found, dp_family_find(&fuzz_definitions, text), &value->arena,
                                    &fuzz_error);
    if (kind == DP_KIND_POLYMORPHIC || kind == DP_KIND_REFERENCE)
        return dp_property_clear(found, &fuzz_error);
    return set_text(value, found, text);
}

static void run_line(fuzz_value *value, const char *line, size_t length)
{
    /* A block of its own, so that reading past the path's NUL is seen. */
    const char *equals = memchr(line, '=', length);
    size_t path_length = equals ? (size_t)(equals - line) : length;
    char *path = calloc(1, path_length + 1);
    REQUIRE(path);
    memcpy(path, line, path_length);
    fuzz_text text = {0};
    fuzz_append(&text, line + path_length + !!equals, length - path_length - !!equals);

    fuzz_text before = fuzz_value_bytes(value);
    dp_property found;
    dp_status status =
        dp_property_find(DP_PROPERTY(world, &value->data), path, &found, &fuzz_error);
    if (status == DP_OK)
        status = edit(value, found, text.bytes);
    if (status != DP_OK) {
        REQUIRE(fuzz_error.status == status && fuzz_error.cause[0] != '\0');
        fuzz_require_unchanged(value, before);
    }
    free(before.bytes);
    free(text.bytes);
    free(path);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    fuzz_value *value = fuzz_value_new(true);
    /* Few enough lines that no value can grow past the depth limit. */
    for (int lines = 0; size > 0 && lines < DP_CONFIG_MAX_DEPTH / 2 - 2; lines++) {
        const uint8_t *end = memchr(bytes, '\n', size);
        size_t length = end ? (size_t)(end - bytes) : size;
        run_line(value, (const char *)bytes, length);
        bytes += length + !!end;
        size -= length + !!end;
    }
    fuzz_require_round_trips(value);
    fuzz_value_free(value);
    return 0;
}
