#include "harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    fuzz_check_reading(dp_read_json, bytes, size);
    fuzz_check_numbers(bytes, size, "", size % 2 ? "" : "\n");
    return 0;
}
