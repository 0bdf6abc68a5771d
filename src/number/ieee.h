/* The layouts of float and double. */
#ifndef DP_NUMBER_IEEE_H
#define DP_NUMBER_IEEE_H

/* PRECISION counts the hidden bit. The least number is 2^-SCALE. */
#define DP_FLOAT_PRECISION 24
#define DP_FLOAT_SCALE 149
#define DP_FLOAT_INFINITY UINT32_C(0x7f800000)

#define DP_DOUBLE_PRECISION 53
#define DP_DOUBLE_SCALE 1074
#define DP_DOUBLE_INFINITY UINT64_C(0x7ff0000000000000)

#endif
