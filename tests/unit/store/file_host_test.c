#include <stdio.h>
#include <unistd.h>

#include "../../../port/host/file_device.c" // NOLINT(bugprone-suspicious-include)
#include "test.h"

/* Builds run side by side, so each has its own file. */
static char path[64];

TEST(a_file_keeps_records_between_runs)
{
    dp_device file;
    dp_store store;
    char text[8] = "";
    (void)snprintf(path, sizeof path, "build/store-%ld.sav", (long)getpid());
    assert_ok(dp_file_device_open(&file, path, 512));
    assert_ok(dp_store_open(&store, &file, NULL, NULL));
    for (int round = 'a'; round <= 'z'; round++)
        assert_ok(dp_store_write_bytes(&store, "letter", &(char){(char)round}, 1, NULL));
    dp_file_device_close(&file);

    assert_ok(dp_file_device_open(&file, path, 512));
    assert_ok(dp_store_open(&store, &file, NULL, NULL));
    assert_ok(dp_store_read_bytes(&store, "letter", text, sizeof text, NULL, NULL));
    assert_string_equal(text, "z");
    dp_file_device_close(&file);
    assert_int_equal(remove(path), 0);
    assert_status(dp_file_device_open(&file, "build", 512), DP_IO_FAILED);
}

RUN_TESTS(CASE(a_file_keeps_records_between_runs))
