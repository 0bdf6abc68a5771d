#include "harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    fuzz_check_reading(dp_read_xml, bytes, size);
    fuzz_check_numbers(bytes, size, "<number>", "</number>");
    return 0;
}
