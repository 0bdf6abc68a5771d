/* The input is a download, whose checksum is mended so that the fuzzer gets past it. */
#include "../../src/core/crc.h"
#include "../sample/item_type.h"
#include "harness.h"

DP_FAMILY(downloaded, DP_POOLED(item, 4), DP_POOLED(ship, 4), DP_POOLED(weapon, 4), DP_MACHINES(2));
static DP_MANAGER(ports, 12, 0);
static DP_LIBRARY(library, &ports, &downloaded);
static DP_PACK(base, 16 * 1024);
static DP_PACK(extra, 64 * 1024);

static const char base_text[] =
    "{\"laser\": {\"_type\": \"weapon\"}, \"frame\": {\"_type\": \"ship\", \"_abstract\": true},"
    "\"dart\": {\"_extends\": \"frame\", \"scores\": {\"won\": 3, \"lost\": 1}, \"guns\": "
    "[\"laser\"]},"
    "\"axe\": {\"_type\": \"item\", \"spawn\": {}, \"effect\": {\"kind\": \"burn\"}}}";

static dp_status mount_and_unmount(const dp_source *source, const char *prefix)
{
    fuzz_text before = fuzz_library_state(&library, &ports);
    dp_status status = dp_mount_download(&library, &extra, source,
                                         &(dp_download_options){.prefix = prefix}, &fuzz_error);
    if (status == DP_OK) {
        for (dp_definition each = {0}; dp_library_next(&library, NULL, &each);)
            REQUIRE(dp_property_check(dp_definition_property(&each), &fuzz_error) == DP_OK);
        free(fuzz_dump(&library, NULL).bytes);
        REQUIRE(dp_unmount(&library, &extra, &fuzz_error) == DP_OK);
    }
    fuzz_text after = fuzz_library_state(&library, &ports);
    REQUIRE(fuzz_same_text(&before, &after));
    free(before.bytes);
    free(after.bytes);
    return status;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    if (size < 5)
        return 0;
    uint8_t *mended = memcpy(malloc(size), bytes, size);
    uint32_t checksum = dp_crc32(0, mended, size - 5);
    mended[size - 5] = 0x44;
    for (size_t at = 0; at < 4; at++)
        mended[size - 1 - at] = (uint8_t)(checksum >> 8 * at);
    dp_source text = dp_source_from_text("base", base_text);
    dp_source source = {.name = "input", .bytes = mended, .size = size};
    dp_source called = fuzz_through_callback(&source, size % 23 + 1);
    const char *prefix = size % 3 == 0 ? "dlc/" : NULL;
    REQUIRE(dp_mount(&library, &base, &text, 1, NULL, &fuzz_error) == DP_OK);
    dp_status direct = mount_and_unmount(&source, prefix),
              indirect = mount_and_unmount(&called, prefix);
    REQUIRE(direct == indirect || direct == DP_FULL || indirect == DP_FULL);
    fuzz_unmount_all(&library);
    free(mended);
    return 0;
}
