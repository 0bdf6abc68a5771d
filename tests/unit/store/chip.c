#include "chip.h"

enum {
    PROGRAMMED = 1,
    UNREADABLE = 2
};

static unsigned marks_at(const chip *self, size_t at)
{
    return self->marks[at / 4] >> at % 4 * 2 & 3;
}

static void mark(chip *self, size_t at, unsigned marks)
{
    self->marks[at / 4] =
        (uint8_t)((self->marks[at / 4] & ~(3u << at % 4 * 2)) | marks << at % 4 * 2);
}

static bool chip_read(void *context, size_t offset, void *into, size_t count)
{
    chip *self = context;
    assert_true(offset + count <= self->device.size);
    if (self->is_off || ++self->calls == self->fail_at)
        return false;
    for (size_t at = offset; self->device.program_once && at < offset + count; at++)
        if (marks_at(self, at) & UNREADABLE)
            return false;
    memcpy(into, self->bytes + offset, count);
    return true;
}

/* Whether this write is left unfinished. */
static bool is_torn(chip *self)
{
    self->is_off = ++self->writes == self->cut_at;
    return ++self->calls == self->fail_at || self->is_off;
}

static bool chip_program(void *context, size_t offset, const void *bytes, size_t count)
{
    chip *self = context;
    size_t unit = self->device.program_size;
    assert_true(offset % unit == 0 && count % unit == 0 && count > 0 && count <= 32);
    assert_true(offset + count <= self->device.size);
    if (self->is_off)
        return false;
    bool torn = is_torn(self);
    size_t whole = torn ? random_below(&self->seed, (uint32_t)(count / unit + 1)) * unit : count;
    uint32_t way = torn ? random_below(&self->seed, 3) : 0;
    for (size_t at = 0; at < count && at < whole + unit; at++) {
        uint8_t *byte = &self->bytes[offset + at];
        if (self->device.erase)
            assert_true(*byte == 0xff &&
                        !(self->device.program_once && marks_at(self, offset + at)));
        /* A torn unit reads as blank, as some of its bits, or with ECC not at all. */
        uint8_t unset = at < whole ? 0 : way == 0 ? 0xff : (uint8_t)random_next(&self->seed);
        *byte = ((const uint8_t *)bytes)[at] | unset;
        mark(self, offset + at, at >= whole && way == 2 ? PROGRAMMED | UNREADABLE : PROGRAMMED);
    }
    return !torn;
}

static bool chip_erase(void *context, size_t offset)
{
    chip *self = context;
    size_t size = self->device.sector_size;
    assert_true(offset % size == 0 && offset < self->device.size);
    if (self->is_off)
        return false;
    bool torn = is_torn(self);
    uint32_t way = torn ? random_below(&self->seed, 5) : 0;
    self->erases[offset / size]++;
    for (size_t at = 0; at < size; at++) {
        uint8_t *byte = &self->bytes[offset + at];
        if (way == 0 || (way == 1 && at < size / 2) || (way == 2 && at >= size / 2))
            *byte = 0xff;
        else if (way == 3)
            *byte |= (uint8_t)random_next(&self->seed);
        else if (way == 4)
            *byte = 0; /* chips program a sector to zeros before they erase it */
        mark(self, offset + at, torn ? PROGRAMMED : 0);
    }
    return !torn;
}

void chip_start(chip *self, size_t size, size_t sector_size, size_t unit, bool has_ecc)
{
    memset(self, 0, sizeof *self);
    memset(self->bytes, 0xff, sizeof self->bytes);
    self->seed = 2463534242u;
    self->device = (dp_device){chip_read, chip_program, sector_size ? chip_erase : NULL,
                               self,      size,         sector_size,
                               unit,      has_ecc};
}
