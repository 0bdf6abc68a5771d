#include "harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    /* The reader's fast paths run only far from the end, so most inputs are given some room. */
    size_t padded_size = size + (size % 5 < 3 ? 60 : 0);
    uint8_t *padded = malloc(padded_size);
    REQUIRE(padded);
    memcpy(memset(padded, ' ', padded_size), bytes, size);
    fuzz_check_reading(dp_read_json, padded, padded_size);
    free(padded);
    fuzz_check_numbers(bytes, size, "",
                       size % 2 ? ""
                                : "                                                            ");
    return 0;
}
