#include "casts.h"

struct root {
    virtual ~root() = default;
};
template <int branch, int depth> struct level : level<branch, depth - 1> {
};
template <int branch> struct level<branch, 1> : root {
};

template <int depth> static uint32_t count_casts()
{
    static level<0, depth> related;
    static level<1, depth> other;
    root *const objects[] = {&related, &other};
    uint32_t hits = 0;
    for (size_t at = 0; at < OPERATIONS; at++) {
        root *object = objects[at % 2];
        FORGET(object);
        hits += dynamic_cast<level<0, 1> *>(object) != nullptr;
    }
    return hits;
}

uint32_t run_dynamic_cast_1(void)
{
    return count_casts<1>();
}

uint32_t run_dynamic_cast_8(void)
{
    return count_casts<8>();
}
