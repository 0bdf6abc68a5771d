#include "test.h"

static jmp_buf escape;
static const char *advice_given;

void dp_port_assert_failed(const char *file, int line, const char *advice)
{
    assert_true(line > 0 && text_contains(file, ".c"));
    advice_given = advice;
    longjmp(escape, 1);
}

TEST(a_programmer_error_reaches_the_port)
{
    DP_MANAGER(ports, 1, 0);
    if (!DP_CONFIG_ASSERTS)
        skip();
    if (setjmp(escape) == 0) {
        dp_register(&ports, DP_NAME("nothing"), int, (int *)NULL);
        fail();
    }
    assert_contains(advice_given, "register an object");
}

RUN_TESTS(CASE(a_programmer_error_reaches_the_port))
