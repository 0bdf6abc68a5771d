/* The input is a run of writes, removals, restarts and damage. Whatever is loaded must be what was
 * once saved under that name, and the latest unless there has been damage. */
#include "harness.h"
#include "store/bank.h"

#define NAMES 4
#define VERSIONS 256

static uint8_t image[1280];

static bool read_image(void *context, size_t offset, void *into, size_t count)
{
    REQUIRE(offset + count <= ((const dp_device *)context)->size);
    memcpy(into, image + offset, count);
    return true;
}

static bool program_image(void *context, size_t offset, const void *bytes, size_t count)
{
    const dp_device *device = context;
    REQUIRE(offset + count <= device->size && (offset | count) % device->program_size == 0);
    memcpy(image + offset, bytes, count);
    return true;
}

static bool erase_image(void *context, size_t offset)
{
    memset(image + offset, 0xff, ((const dp_device *)context)->sector_size);
    return true;
}

/* A record is `version` bytes, each of which is its name's letter. */
static void check_record(dp_store *store, const char *name, int latest, const bool *was_saved,
                         bool is_damaged)
{
    char bytes[VERSIONS];
    size_t length = 0;
    dp_status status = dp_store_read_bytes(store, name, bytes, sizeof bytes, &length, &fuzz_error);
    REQUIRE(status == DP_NOT_FOUND || (status == DP_OK && was_saved[length]));
    REQUIRE(is_damaged || latest == (status == DP_OK ? (int)length : -1));
    for (size_t at = 0; status == DP_OK && at < length; at++)
        REQUIRE(bytes[at] == name[0]);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static const char *const names[NAMES] = {"a", "bb", "b", "a long name, for a change"};
    if (size == 0)
        return 0;
    dp_device device = {read_image,
                        program_image,
                        bytes[0] & 8 ? erase_image : NULL,
                        &device,
                        bytes[0] & 16 ? 1280 : 1024,
                        256,
                        (size_t)1 << (bytes[0] & 7) % 6,
                        bytes[0] & 32};
    bool was_saved[NAMES][VERSIONS] = {{false}};
    int latest[NAMES] = {-1, -1, -1, -1};
    bool is_damaged = false;
    dp_store store;
    memset(image, bytes[0] & 64 ? 0 : 0xff, sizeof image);
    REQUIRE(dp_store_open(&store, &device, NULL, &fuzz_error) == DP_OK);

    for (size_t at = 1; at + 2 < size && at < 200; at += 3) {
        size_t name = bytes[at] % NAMES, action = bytes[at] / NAMES % 8, length = bytes[at + 1];
        if (action < 5) {
            char record[VERSIONS];
            memset(record, names[name][0], length);
            dp_status status =
                dp_store_write_bytes(&store, names[name], record, length, &fuzz_error);
            REQUIRE(status == DP_OK || status == DP_FULL);
            was_saved[name][length] |= status == DP_OK;
            latest[name] = status == DP_OK ? (int)length : latest[name];
        } else if (action == 5) {
            (void)dp_store_remove(&store, names[name], NULL);
            latest[name] = -1;
        } else if (action == 6) {
            image[((size_t)bytes[at] / 32 * 256 + length) % device.size] ^= bytes[at + 2];
            is_damaged = true;
        } else {
            REQUIRE(dp_store_open(&store, &device, NULL, &fuzz_error) == DP_OK);
        }
        check_record(&store, names[name], latest[name], was_saved[name], is_damaged);
    }
    for (size_t name = 0; name < NAMES; name++)
        check_record(&store, names[name], latest[name], was_saved[name], is_damaged);

    dp_device told = device;
    if (dp_image_sizes(&(dp_source){.bytes = image, .size = device.size}, &told))
        REQUIRE(told.program_size == device.program_size);
    return 0;
}
