/* The input is up to three files, split at form feeds. It is mounted over another pack, and
 * reloaded in place of it. */
#include "harness.h"

#define FILES_MAX 3

static DP_MANAGER(ports, 24, 0);
static DP_LIBRARY(library, &ports, &fuzz_definitions);
static DP_PACK(base, 48 * 1024);
static DP_PACK(extra, 48 * 1024);

typedef struct files {
    dp_source sources[FILES_MAX];
    size_t count;
} files;

typedef dp_status loader(dp_library *library, dp_pack *pack, const dp_source *files, size_t count,
                         const dp_mount_options *options, dp_error *error);

typedef struct outcome {
    dp_status status;
    dp_error error;
    fuzz_text dump;
} outcome;

static files split(const uint8_t *bytes, size_t size)
{
    files input = {0};
    for (const uint8_t *end = bytes + size;;) {
        const uint8_t *cut =
            input.count + 1 < FILES_MAX ? memchr(bytes, '\f', (size_t)(end - bytes)) : NULL;
        input.sources[input.count++] = (dp_source){
            .name = "input", .bytes = bytes, .size = (size_t)((cut ? cut : end) - bytes)};
        if (!cut)
            return input;
        bytes = cut + 1;
    }
}

static outcome try_loading(loader *load, dp_pack *pack, const files *input,
                           const dp_mount_options *options)
{
    outcome made = {0};
    fuzz_text before = fuzz_library_state(&library, &ports);
    made.status = load(&library, pack, input->sources, input->count, options, &made.error);
    if (made.status != DP_OK) {
        fuzz_error = made.error;
        REQUIRE(made.error.status == made.status && made.error.cause[0] != '\0');
        fuzz_text after = fuzz_library_state(&library, &ports);
        REQUIRE(fuzz_same_text(&before, &after));
        free(after.bytes);
    }
    free(before.bytes);
    made.dump = fuzz_dump(&library, pack);
    return made;
}

static outcome try_mounting(const files *input, const dp_mount_options *options)
{
    outcome made = try_loading(dp_mount, &extra, input, options);
    if (made.status == DP_OK)
        REQUIRE(dp_unmount(&library, &extra, &fuzz_error) == DP_OK);
    return made;
}

static void require_same(const outcome *expected, outcome other)
{
    if (expected->status != DP_FULL && other.status != DP_FULL) {
        REQUIRE(fuzz_same_outcome(expected->status, &expected->error, other.status, &other.error));
        REQUIRE(other.status != DP_OK || fuzz_same_text(&expected->dump, &other.dump));
    }
    free(other.dump.bytes);
}

static size_t nesting_of(const char *json)
{
    size_t depth = 0, deepest = 0;
    for (bool in_string = false; *json != '\0'; json++) {
        if (*json == '"')
            in_string = !in_string;
        else if (in_string)
            json += *json == '\\';
        else if (*json == '}' || *json == ']')
            depth--;
        else if ((*json == '{' || *json == '[') && ++depth > deepest)
            deepest = depth;
    }
    return deepest;
}

static void require_round_trip(const outcome *mounted)
{
    files dumped = {{dp_source_from_text("dump", mounted->dump.bytes)}, 1};
    outcome again = try_mounting(&dumped, &(dp_mount_options){.strict = true});
    /* Fields that were not given are written too, which can add a level at the greatest depth. */
    if (again.status == DP_TOO_DEEP && nesting_of(mounted->dump.bytes) > DP_CONFIG_MAX_DEPTH)
        free(again.dump.bytes);
    else
        require_same(mounted, again);
}

static void hear(void *context, const dp_error *error)
{
    (void)context;
    REQUIRE(error->status != DP_OK);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    files input = split(bytes, size), called = input;
    for (size_t at = 0; at < input.count; at++)
        called.sources[at] = fuzz_through_callback(&input.sources[at], size % 23 + 1);
    dp_mount_options options = {.prefix = size % 5 == 0 ? "dlc/" : NULL,
                                .default_type = size % 7 == 0 ? DP_TYPE(ship) : NULL,
                                .skip_unknown = size % 3 == 0,
                                .on_error = size % 2 ? hear : NULL};
    outcome alone = try_mounting(&input, &options);

    dp_source first = dp_source_from_text("base", fuzz_pack_text);
    REQUIRE(dp_mount(&library, &base, &first, 1, NULL, &fuzz_error) == DP_OK);
    outcome mounted = try_mounting(&input, &options);
    require_same(&mounted, try_mounting(&called, &options));
    if (mounted.status == DP_OK)
        require_round_trip(&mounted);

    /* Nothing uses the pack, so a reload is as good as a first mount. */
    require_same(&alone, try_loading(dp_reload, &base, &input, &options));
    fuzz_unmount_all(&library);
    free(alone.dump.bytes);
    free(mounted.dump.bytes);
    return 0;
}
