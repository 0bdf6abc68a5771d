/* The size profile of saves as a program for the host, to see what it links. */
#include "../../bench/size/profile.h"

int main(void)
{
    return !profile_run();
}
