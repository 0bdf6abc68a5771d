/* Bit-fields. The descriptor has a copy of the struct with only the field's bits set. */
#include "../property/scalar.h"

/* The struct's bytes, from the one that would be least significant. */
static size_t byte_by_weight(const dp_type *type, size_t rank)
{
    return dp_is_big_endian() ? type->size - 1 - rank : rank;
}

static uint64_t gather_bits(const dp_type *type, const uint8_t *bytes, uint64_t *all)
{
    const uint8_t *mask = type->shaping->with.bits;
    uint64_t bits = 0, next = 1;
    for (size_t rank = 0; rank < type->size; rank++) {
        size_t at = byte_by_weight(type, rank);
        if (mask[at] == 0 && next != 1)
            break;
        for (unsigned bit = 1; bit <= mask[at]; bit <<= 1) {
            if (mask[at] & bit) {
                bits |= bytes[at] & bit ? next : 0;
                next <<= 1;
            }
        }
    }
    *all = next - 1;
    return bits;
}

static void scatter_bits(const dp_type *type, uint8_t *bytes, uint64_t bits)
{
    const uint8_t *mask = type->shaping->with.bits;
    for (size_t rank = 0; rank < type->size; rank++) {
        size_t at = byte_by_weight(type, rank);
        if (mask[at] == 0)
            continue;
        unsigned byte = bytes[at] & ~(unsigned)mask[at];
        for (unsigned bit = 1; bit <= mask[at]; bit <<= 1) {
            if (mask[at] & bit) {
                byte |= bits & 1 ? bit : 0;
                bits >>= 1;
            }
        }
        bytes[at] = (uint8_t)byte;
    }
}

static uint64_t extend_bits(const dp_type *type, uint64_t bits, uint64_t all)
{
    return dp_type_is_signed(type->item) && bits > all >> 1 ? bits | ~all : bits;
}

static void get_bit_field(const dp_type *type, const void *data, void *shown)
{
    uint64_t all, bits = gather_bits(type, data, &all);
    dp_put_bits(shown, type->item->size, extend_bits(type, bits, all));
}

static bool set_bit_field(const dp_type *type, void *data, const void *shown)
{
    uint64_t all, bits = dp_load_bits(type->item, shown);
    (void)gather_bits(type, data, &all);
    if (extend_bits(type, bits & all, all) != bits)
        return false;
    scatter_bits(type, data, bits);
    return true;
}

static void copy_bit_field(const dp_type *type, void *to, const void *from)
{
    uint64_t all;
    scatter_bits(type, to, gather_bits(type, from, &all));
}

static bool widen_bit_field(const dp_type *type, char *mask, bool is_forced)
{
    uint64_t all;
    if (!is_forced && gather_bits(type, (uint8_t *)mask, &all) == 0)
        return false;
    scatter_bits(type, (uint8_t *)mask, UINT64_MAX);
    return true;
}

static const dp_type *start_bit_field(const dp_type *type, void *data)
{
    uint64_t shown = 0;
    if (type->item->shaping)
        (void)type->item->shaping->adapter->start(type->item, &shown);
    else
        dp_start_scalar(type->item, &shown);
    scatter_bits(type, data, dp_get_bits(&shown, type->item->size));
    return NULL;
}

const dp_adapter dp_bits_adapter_ = {.start = start_bit_field,
                                     .get = get_bit_field,
                                     .set = set_bit_field,
                                     .copy = copy_bit_field,
                                     .widen = widen_bit_field};
