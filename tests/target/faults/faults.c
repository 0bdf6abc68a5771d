/* Makes the mistake that its input names by one letter. Each must stop the board. */
#include "board.h"

static volatile uintptr_t one = 1;

static int descend(int depth)
{
    volatile char frame[200];
    frame[0] = (char)depth;
    return one ? descend(depth + 1) + frame[0] : 0;
}

int main(void)
{
    static const uint32_t constants[2] = {1, 2};
    int mistake;
    while ((mistake = board_read()) < 0) {
    }
    if (mistake == 's')
        (void)descend(0);
    if (mistake == 'u')
        (void)*(const volatile uint32_t *)((const char *)constants + one);
    if (mistake == 'c')
        ((volatile uint32_t *)constants)[one] = 0;
#ifdef __ARM_ARCH_7M__
    if (mistake == 'p') {
        *(volatile uint32_t *)0xe000ed94 = 0; /* the MPU, which serves privileged code alone */
        __asm__ volatile("msr control, %0\n\tisb" : : "r"(1));
        dp_port_unlock(dp_port_lock());
    }
#endif
    return 0;
}
