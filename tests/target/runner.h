/* The part of CMocka's interface that tests use, for boards. The first failure ends the run. */
#ifndef TEST_RUNNER_H
#define TEST_RUNNER_H

#include "bare/bare.h"

typedef struct test_case {
    const char *name;
    void (*run)(void **state);
} test_case;

int test_run_all(const test_case *tests, size_t count);
void test_check_numbers(uint64_t actual, uint64_t expected, const char *file, int line);
void test_check_range(uint64_t actual, uint64_t low, uint64_t high, const char *file, int line);
void test_check_strings(const char *actual, const char *expected, const char *file, int line);

// clang-format off
#define CASE(name) {#name, name}
// clang-format on
#define RUN_TESTS(...) \
    int main(void) \
    { \
        static const test_case tests[] = {__VA_ARGS__}; \
        return test_run_all(tests, sizeof tests / sizeof tests[0]); \
    }

#define assert_int_equal(a, b) test_check_numbers((uint64_t)(a), (uint64_t)(b), __FILE__, __LINE__)
#define assert_string_equal(a, b) test_check_strings(a, b, __FILE__, __LINE__)
#define assert_in_range(a, low, high) \
    test_check_range((uint64_t)(a), (uint64_t)(low), (uint64_t)(high), __FILE__, __LINE__)
#define assert_true(condition) assert_int_equal(!!(condition), 1)
#define assert_false(condition) assert_int_equal(!!(condition), 0)
#define assert_null(pointer) assert_false(pointer)
#define assert_non_null(pointer) assert_true((uintptr_t)(pointer))
#define assert_int_not_equal(a, b) assert_true((uint64_t)(a) != (uint64_t)(b))
#define assert_ptr_equal(a, b) assert_int_equal((uintptr_t)(a), (uintptr_t)(b))
#define assert_ptr_not_equal(a, b) assert_int_not_equal((uintptr_t)(a), (uintptr_t)(b))
#define assert_memory_equal(a, b, size) assert_int_equal(memcmp(a, b, size), 0)

#endif
