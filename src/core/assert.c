/* The default assert handler. It is alone in its object file, so a game's own takes its place. */
#include "base.h"

#ifdef __GNUC__
__attribute__((weak))
#endif
void dp_port_assert_failed(const char *file, int line, const char *advice)
{
    (void)file;
    (void)line;
    (void)advice;
#ifdef __GNUC__
    __builtin_trap();
#else
    for (;;) {
    }
#endif
}
