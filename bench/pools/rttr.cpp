#include <rttr/type>

#include "casts.h"

// clang-format off
struct rttr_root {
    virtual ~rttr_root() = default;
    RTTR_ENABLE()
};
#define LEVEL(T, Parent) struct T : Parent { RTTR_ENABLE(Parent) }
#define BRANCH(b) LEVEL(b##1, rttr_root); LEVEL(b##2, b##1); LEVEL(b##3, b##2); LEVEL(b##4, b##3); \
    LEVEL(b##5, b##4); LEVEL(b##6, b##5); LEVEL(b##7, b##6); LEVEL(b##8, b##7)
BRANCH(left);
BRANCH(right);
// clang-format on

template <typename Related, typename Other> static uint32_t count_casts()
{
    static Related related;
    static Other other;
    rttr_root *const objects[] = {&related, &other};
    uint32_t hits = 0;
    for (size_t at = 0; at < OPERATIONS; at++) {
        rttr_root *object = objects[at % 2];
        FORGET(object);
        hits += rttr::rttr_cast<left1 *>(object) != nullptr;
    }
    return hits;
}

uint32_t run_rttr_1(void)
{
    return count_casts<left1, right1>();
}

uint32_t run_rttr_8(void)
{
    return count_casts<left8, right8>();
}
