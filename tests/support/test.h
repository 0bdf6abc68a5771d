/* One way to write a test for every target: CMocka on the host, and the same asserts on a board.
 *
 *     TEST(a_full_table_refuses) { assert_status(..., DP_FULL); }
 *     RUN_TESTS(CASE(a_full_table_refuses))
 */
#ifndef TEST_H
#define TEST_H

#include <dataport/dataport.h>

#if __STDC_HOSTED__
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

#define CASE(name) cmocka_unit_test(name)
#define RUN_TESTS(...) \
    int main(void) \
    { \
        const struct CMUnitTest tests[] = {__VA_ARGS__}; \
        return cmocka_run_group_tests(tests, NULL, NULL) != 0; \
    }
#else
#include "../target/runner.h"
#endif

#define TEST(name) static void name(__attribute__((unused)) void **state)
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#define assert_status(call, expected) \
    assert_string_equal(dp_status_text(call), dp_status_text(expected))
#define assert_ok(call) assert_status(call, DP_OK)

static inline bool text_contains(const char *text, const char *part)
{
    size_t length = strlen(part);
    for (size_t left = strlen(text); left >= length; left--, text++)
        if (memcmp(text, part, length) == 0)
            return true;
    return false;
}

/* Shows the whole text when the part is missing. */
#define assert_contains(text, part) \
    assert_string_equal(text_contains(text, part) ? (part) : (text), part)

/* These pass when message text is compiled out. */
#if DP_CONFIG_MESSAGES
#define assert_cause(error, part) assert_contains((error).cause, part)
#define assert_path(error, expected) assert_string_equal((error).path, expected)
#else
#define assert_cause(error, part) ((void)(error), (void)(part))
#define assert_path(error, expected) ((void)(error), (void)(expected))
#endif

/* A seeded generator that gives the same numbers on every target. The seed is not zero. */
static inline uint32_t random_next(uint32_t *seed)
{
    *seed ^= *seed << 13;
    *seed ^= *seed >> 17;
    *seed ^= *seed << 5;
    return *seed;
}

static inline uint32_t random_below(uint32_t *seed, uint32_t limit)
{
    return (random_next(seed) >> 4) % limit;
}

#endif
