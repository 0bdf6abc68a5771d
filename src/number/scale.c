#include "scale.h"

#include "big.h"

#if DP_CONFIG_FLOATS
/* Half a limb at a time, so that the division fits in 32 bits. Returns the remainder. */
static uint32_t divide(dp_big *big, uint32_t divisor)
{
    uint32_t remainder = 0;
    for (size_t i = big->length; i-- > 0;) {
        uint32_t high = remainder << 16 | big->limbs[i] >> 16;
        uint32_t low = high % divisor << 16 | (big->limbs[i] & 0xffff);
        big->limbs[i] = high / divisor << 16 | low / divisor;
        remainder = low % divisor;
    }
    dp_big_trim(big);
    return remainder;
}

static DP_NOINLINE uint64_t scale_exactly(uint64_t value, int fives, int twos)
{
    size_t fraction_limbs = twos < 0 ? (size_t)(31 - twos) / 32 : 0;
    dp_big big;
    dp_big_set(&big, value);
    dp_big_scale(&big, fives, twos + 32 * (int)fraction_limbs);
    uint32_t lost = 0;
    while (fives < 0) {
        uint32_t divisor = 1;
        for (; fives < 0 && divisor <= UINT16_MAX / 5; fives++)
            divisor *= 5;
        lost |= divide(&big, divisor);
    }
    uint64_t whole = 0;
    for (size_t i = big.length; i-- > 0;) {
        if (i >= fraction_limbs)
            whole = whole << 32 | big.limbs[i];
        else
            lost |= big.limbs[i];
    }
    return whole | (lost != 0);
}

#if DP_NUMBER_WIDE
/* The top 128 bits of every 27th power of five, from 5^FAR_FIVES_MIN to 5^324. */
#define FAR_FIVES_MIN (-297)
static const struct {
    uint64_t high;
    uint64_t low;
} far_powers[] = {
    {0xa76c582338ed2621, 0xaf2af2b80af6f24e}, {0x873e4f75e2224e68, 0x5a7744a6e804a291},
    {0xda7f5bf590966848, 0xaf39a475506a899e}, {0xb080392cc4349dec, 0xbd8d794d96aacfb3},
    {0x8e938662882af53e, 0x547eb47b7282ee9c}, {0xe65829b3046b0afa, 0x0cb4a5a3112a5112},
    {0xba121a4650e4ddeb, 0x92f34d62616ce413}, {0x964e858c91ba2655, 0x3a6a07f8d510f86f},
    {0xf2d56790ab41c2a2, 0xfae27299423fb9c3}, {0xc428d05aa4751e4c, 0xaa97e14c3c26b886},
    {0x9e74d1b791e07e48, 0x775ea264cf55347d}, {0x8000000000000000, 0x0000000000000000},
    {0xcecb8f27f4200f3a, 0x0000000000000000}, {0xa70c3c40a64e6c51, 0x999090b65f67d924},
    {0x86f0ac99b4e8dafd, 0x69a028bb3ded71a3}, {0xda01ee641a708de9, 0xe80e6f4820cc9495},
    {0xb01ae745b101e9e4, 0x5ec05dcff72e7f8f}, {0x8e41ade9fbebc27d, 0x14588f13be847307},
    {0xe5d3ef282a242e81, 0x8f1668c8a86da5fa}, {0xb9a74a0637ce2ee1, 0x6d953e2bd7173692},
    {0x95f83d0a1fb69cd9, 0x4abdaf101564f98e}, {0xf24a01a73cf2dccf, 0xbc633b39673c8cec},
    {0xc3b8358109e84f07, 0x0a862f80ec4700c8}, {0x9e19db92b4e31ba9, 0x6c07a2c26a8346d1},
};

/* False if the product is so near a whole number that the cut power leaves it in doubt. */
static bool scale_by_table(uint64_t value, int fives, int twos, uint64_t *scaled)
{
    unsigned row = (unsigned)(fives - FAR_FIVES_MIN) / DP_FIVES_MAX;
    int far_fives = FAR_FIVES_MIN + (int)row * DP_FIVES_MAX;
    int far_bits = (far_fives * 152170 + (1024 << 16)) / 65536 - 1024; /* log2, rounded down */

    dp_uint128 near = (dp_uint128)value * dp_powers_of_five[fives - far_fives];
    uint64_t high = (uint64_t)(near >> 64);
    int zeros = high != 0 ? dp_leading_zeros(high) : 64 + dp_leading_zeros((uint64_t)near);
    near <<= zeros;
    high = (uint64_t)(near >> 64);
    dp_uint128 product = (dp_uint128)high * far_powers[row].high +
                         dp_multiply_high(high, far_powers[row].low) +
                         dp_multiply_high((uint64_t)near, far_powers[row].high);

    /* The product is short by less than 4, and more than 64 of its bits are fraction. */
    int fraction_bits = zeros - far_bits - twos - 1;
    product >>= fraction_bits - 64;
    *scaled = (uint64_t)(product >> 64) | 1;
    return (uint64_t)product != 0 && (uint64_t)product < UINT64_MAX - 4;
}
#endif

uint64_t dp_scale_to_odd(uint64_t value, int fives, int twos)
{
#if DP_NUMBER_WIDE
    uint64_t scaled;
    if (scale_by_table(value, fives, twos, &scaled))
        return scaled;
#endif
    return scale_exactly(value, fives, twos);
}
#endif
