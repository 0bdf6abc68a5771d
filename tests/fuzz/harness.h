/* The checks that the fuzzers share. A check that fails aborts, and libFuzzer saves the input. */
#ifndef FUZZ_HARNESS_H
#define FUZZ_HARNESS_H

#include <stdlib.h>
#include <string.h>

#include "world.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

#define REQUIRE(condition) ((condition) ? (void)0 : fuzz_fail(__FILE__, __LINE__, #condition))

/* What a failed check prints. Pass it to every call whose error is not compared. */
extern dp_error fuzz_error;
_Noreturn void fuzz_fail(const char *file, int line, const char *check);

/* Growing text with a NUL after it, which starts as {0}. */
typedef struct fuzz_text {
    char *bytes;
    size_t length;
    size_t capacity;
} fuzz_text;

void fuzz_append(fuzz_text *text, const char *bytes, size_t count);
dp_sink fuzz_sink(fuzz_text *text);

/* Prints both if they differ. */
bool fuzz_same_text(const fuzz_text *left, const fuzz_text *right);

/* Whether two calls failed alike, or both succeeded. Prints `left` if they differ. */
bool fuzz_same_outcome(dp_status left_status, const dp_error *left, dp_status right_status,
                       const dp_error *right);

/* The same bytes through a read callback, which checks that it is never asked for others. */
dp_source fuzz_through_callback(const dp_source *memory, size_t buffer_size);

/* Values -------------------------------------------------------------------------------------- */

/* A world with its own arena, on the heap so that the sanitizer sees overruns. */
typedef struct fuzz_value {
    world data;
    dp_arena arena;
} fuzz_value;

/* With its defaults, or with fuzz_world_text read over those. */
fuzz_value *fuzz_value_new(bool is_furnished);
void fuzz_value_free(fuzz_value *value);

/* Every byte of the value and of what its arena keeps. */
fuzz_text fuzz_value_bytes(const fuzz_value *value);
void fuzz_require_unchanged(const fuzz_value *value, fuzz_text before);

/* Options that know the references "laser" and "mine". */
dp_read_options fuzz_read_options(void);

/* The value reads back the same from JSON and from XML, and copies equal. */
void fuzz_require_round_trips(const fuzz_value *value);

/* Everything that holds for reading a value, in either format. */
typedef dp_status fuzz_reader(dp_property value, const dp_source *source, dp_arena *arena,
                              const dp_read_options *options, dp_error *error);
void fuzz_check_reading(fuzz_reader *read, const uint8_t *bytes, size_t size);

/* Each number in the bytes, put between `before` and `after`, reads as strtod has it. */
void fuzz_check_numbers(const uint8_t *bytes, size_t size, const char *before, const char *after);

/* Libraries ----------------------------------------------------------------------------------- */

/* The definitions that are not abstract, of one pack or of all for NULL, as a JSON pack. */
fuzz_text fuzz_dump(const dp_library *library, const dp_pack *pack);

/* The dump, and how much of each table, pool and pack is in use. */
fuzz_text fuzz_library_state(const dp_library *library, const dp_manager *manager);

/* Unmounts every pack, and requires the pools to be empty then. */
void fuzz_unmount_all(dp_library *library);

#endif
