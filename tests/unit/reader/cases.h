/* Running a table of documents. Each is read from memory, from memory with room for the fast paths,
 * through a callback with many buffer sizes, and as UTF-16; all must give the same. A failure must
 * leave the value and the arena as they were. */
#ifndef CASES_H
#define CASES_H

#include "test.h"
#include "types.h"

#define STRICT 1
#define SKIP 2
#define AS_IT_IS 4 /* its end or its encoding matters, so it is not padded or made UTF-16 */

/* `shows` is part of the result, written as compact JSON with ' for each ". */
typedef struct good_case {
    const char *text;
    const char *shows;
    unsigned how;
} good_case;

typedef struct bad_case {
    const char *text;
    dp_status status;
    uint32_t column; /* plus 1000 for each line after the first */
    const char *path;
    const char *cause;
    unsigned how;
} bad_case;

/* In a text that does not start with '<', each ' stands for a ". A `first` text is read before. */
void check_good(const dp_type *type, const char *first, const good_case *cases, size_t count);
void check_bad(const dp_type *type, const bad_case *cases, size_t count);

#define CHECK_GOOD(T, first, cases) check_good(DP_TYPE(T), first, cases, COUNT_OF(cases))
#define CHECK_BAD(T, cases) check_bad(DP_TYPE(T), cases, COUNT_OF(cases))

/* A file that is read through a callback, which fails from `good_reads` on. */
typedef struct device {
    const char *bytes;
    size_t size;
    size_t buffer_size;
    size_t good_reads;
} device;

dp_source source_on(device *file);

/* The fast paths keep nearly this far from the end of a file. */
#define PADDING 64

/* Shared, since boards have little RAM. */
#define ARENA_SIZE (sizeof(void *) * 1280)
extern char arena_bytes[ARENA_SIZE];
extern char document[1100];

#endif
