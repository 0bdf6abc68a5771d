/* Integers and fixed point. */
#include "number.h"
#include "wide.h"

#if DP_NUMBER_WIDE
#define PAIRS(tens) \
    tens "0" tens "1" tens "2" tens "3" tens "4" tens "5" tens "6" tens "7" tens "8" tens "9"

static void put_pair(size_t pair, char *text)
{
    static const char pairs[] = PAIRS("0") PAIRS("1") PAIRS("2") PAIRS("3") PAIRS("4") PAIRS("5")
        PAIRS("6") PAIRS("7") PAIRS("8") PAIRS("9");
    dp_memcpy(text, pairs + 2 * pair, 2);
}

size_t dp_print_unsigned(uint64_t value, char *text)
{
    if (value < 10) {
        *text = (char)('0' + value);
        return 1;
    }
    /* 1233 / 4096 is log10(2), so this is the length or one less. */
    size_t length = (size_t)(64 - dp_leading_zeros(value)) * 1233 >> 12;
    length += value >> length >= dp_powers_of_five[length];
    char *at = text + length;
    for (; value >= 10000; value /= 10000) {
        uint32_t four = (uint32_t)(value % 10000);
        at -= 4;
        put_pair(four / 100, at);
        put_pair(four % 100, at + 2);
    }
    uint32_t head = (uint32_t)value;
    if (head >= 100) {
        put_pair(head % 100, at - 2);
        head /= 100;
    }
    if (head >= 10)
        put_pair(head, text);
    else
        *text = (char)('0' + head);
    return length;
}
#else
size_t dp_print_unsigned(uint64_t value, char *text)
{
    char digits[20];
    size_t first = sizeof digits;
    do {
        /* The short form of the division is exact up to 81,919. */
        uint64_t tenth =
            value >> 16 == 0 ? (uint32_t)value * 0xcccd >> 19 : dp_divide_by_ten(value);
        digits[--first] = (char)('0' + (uint32_t)value - (uint32_t)tenth * 10);
        value = tenth;
    } while (value != 0);
    dp_memcpy(text, digits + first, sizeof digits - first);
    return sizeof digits - first;
}
#endif

size_t dp_print_integer(dp_integer value, char *text)
{
    size_t sign = value.negative && value.magnitude != 0;
    *text = '-';
    return sign + dp_print_unsigned(value.magnitude, text + sign);
}

/* `fraction` is in units of 2^-64 and is not 0. Digits end once the text is within half a step of
 * it. Rounding the last one up cannot carry, since the digit before would then have sufficed. */
static size_t print_fraction(uint64_t fraction, unsigned fraction_bits, char *text)
{
    const uint64_t half = (uint64_t)1 << 63;
    uint64_t step = (uint64_t)1 << (64 - fraction_bits);
    for (size_t length = 1;; length++) {
        unsigned digit = (unsigned)dp_multiply_high(fraction, 10);
        fraction *= 10;
        bool is_up = fraction > half || (fraction == half && digit % 2 != 0);
        if (step > UINT64_MAX / 10 || (is_up ? 0 - fraction : fraction) < step * 5) {
            *text = (char)('0' + digit + is_up);
            return length;
        }
        *text++ = (char)('0' + digit);
        step *= 10;
    }
}

size_t dp_print_fixed(dp_integer value, unsigned fraction_bits, char *text)
{
    uint64_t whole = fraction_bits < 64 ? value.magnitude >> fraction_bits : 0;
    uint64_t fraction = fraction_bits > 0 ? value.magnitude << (64 - fraction_bits) : 0;
    size_t length = value.negative && value.magnitude != 0;
    *text = '-';
    length += dp_print_unsigned(whole, text + length);
    if (fraction == 0)
        return length;
    text[length++] = '.';
    return length + print_fraction(fraction, fraction_bits, text + length);
}
