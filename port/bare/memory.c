/* The five C library calls that Dataport needs. `used` keeps them through link-time optimisation,
 * which adds calls to them late. */
#include "bare.h"

__attribute__((used)) void *memcpy(void *restrict to, const void *restrict from, size_t count)
{
    char *next = to;
    for (const char *byte = from; count > 0; count--)
        *next++ = *byte++;
    return to;
}

__attribute__((used)) void *memmove(void *to, const void *from, size_t count)
{
    bool is_forward = (uintptr_t)to < (uintptr_t)from;
    for (size_t done = 0; done < count; done++) {
        size_t at = is_forward ? done : count - 1 - done;
        ((char *)to)[at] = ((const char *)from)[at];
    }
    return to;
}

__attribute__((used)) void *memset(void *to, int byte, size_t count)
{
    for (char *next = to; count > 0; count--)
        *next++ = (char)byte;
    return to;
}

__attribute__((used)) int memcmp(const void *left, const void *right, size_t count)
{
    const unsigned char *a = left;
    for (const unsigned char *b = right; count > 0; count--, a++, b++)
        if (*a != *b)
            return *a - *b;
    return 0;
}

__attribute__((used)) size_t strlen(const char *text)
{
    const char *end = text;
    while (*end != '\0')
        end++;
    return (size_t)(end - text);
}
