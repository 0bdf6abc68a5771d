#include "workload.h"

DP_STRUCT(payload, DP_FIELD(payload, id));

workload work;

/* A shared folder, random letters, and a serial number that keeps names apart. */
static void make_name(char *name, size_t length, size_t serial)
{
    static const char *const folders[] = {"camera/", "ships/", "weapons/", "ai/", "track/"};
    const char *folder = folders[bench_random(5)];
    for (size_t at = 0; at < length; at++)
        name[at] = (char)(*folder != '\0' ? *folder++ : 'a' + (int)bench_random(26));
    for (size_t at = length - 3; at < length; at++, serial /= 26)
        name[at] = (char)('a' + serial % 26);
    name[length] = '\0';
}

void workload_make(size_t count, size_t shortest, size_t longest, bool is_aligned)
{
    uint32_t lengths = (uint32_t)(longest - shortest + 1);
    work.count = count;
    for (size_t at = 0; at < count; at++) {
        work.names[at] = work.text[0][at] + (is_aligned ? 0 : bench_random(4));
        work.copies[at] = work.text[1][at] + (is_aligned ? 0 : bench_random(4));
        work.absent[at] = work.text[2][at] + (is_aligned ? 0 : bench_random(4));
        make_name(work.names[at], shortest + bench_random(lengths), at);
        make_name(work.absent[at], shortest + bench_random(lengths), count + at);
        __builtin_memcpy(work.copies[at], work.names[at], longest + 1);
        work.objects[at].id = (uint32_t)at;
    }
    for (size_t at = 0; at < QUERIES; at++)
        work.order[at] = (uint16_t)bench_random((uint32_t)count);
}

const char *case_name(const char *what, const char *suffix)
{
    static char text[96];
    size_t length = __builtin_strlen(what);
    __builtin_memcpy(text, what, length);
    __builtin_memcpy(text + length, suffix, __builtin_strlen(suffix) + 1);
    return text;
}
