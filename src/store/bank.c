#include "bank.h"

#include "../core/crc.h"

#define STORE_VERSION 1
#define LOG_CRC_SIZE 4
#define LOG_CHECK_MASK 0xffffffu

static uint32_t get_little(const uint8_t *bytes, size_t count)
{
    uint32_t value = 0;
    while (count-- > 0)
        value = value << 8 | bytes[count];
    return value;
}

static void put_little(uint8_t *bytes, size_t count, size_t value)
{
    for (; count > 0; count--, value >>= 8)
        *bytes++ = (uint8_t)value;
}

static size_t in_whole_units(const dp_store *store, size_t size)
{
    size_t unit = store->device.program_size;
    return (size + unit - 1) / unit * unit;
}

size_t dp_log_room(const dp_store *store, size_t name_length, size_t size)
{
    return in_whole_units(store, DP_LOG_HEAD_SIZE + name_length + size + LOG_CRC_SIZE);
}

static size_t on_device(const dp_store *store, size_t offset)
{
    return offset % store->device.size;
}

static uint32_t bank_check(const uint8_t *header, size_t start)
{
    return dp_crc32((uint32_t)start, header, DP_BANK_HEADER_SIZE - LOG_CRC_SIZE);
}

static bool is_bank_header(const uint8_t *header, size_t start)
{
    return header[0] == 'd' && header[1] == 'S' &&
           bank_check(header, start) == get_little(header + 16, 4);
}

/* The CRC of an entry up to its bytes. It starts from the entry's place, so that neither a leftover
 * nor a copy inside another record can pass for one. */
static uint32_t head_crc(const dp_bank_ *bank, size_t at, const uint8_t *head, dp_span name)
{
    uint8_t start[13];
    put_little(start, 4, bank->generation);
    put_little(start + 4, 4, at);
    dp_memcpy(start + 8, head, 5);
    start[9] = (uint8_t)name.length;
    return dp_crc32(dp_crc32(0, start, sizeof start), name.bytes, name.length);
}

static bool head_suits(const dp_bank_ *bank, const dp_log_entry *entry, dp_span name)
{
    return (head_crc(bank, entry->at, entry->head, name) & LOG_CHECK_MASK) ==
           get_little(entry->head + 5, 3);
}

/* Reading ------------------------------------------------------------------------------------- */

bool dp_device_read(dp_store *store, size_t offset, void *into, size_t count)
{
    const dp_device *device = &store->device;
    for (size_t part; count > 0; count -= part, offset += part, into = (char *)into + part) {
        offset = on_device(store, offset);
        part = count < device->size - offset ? count : device->size - offset;
        /* With ECC a failure means a torn unit, unless a second try shows that it was passing. */
        for (int tries = device->program_once; !device->read(device->context, offset, into, part);)
            if (tries-- == 0) {
                store->read_failed |= !device->program_once;
                return false;
            }
    }
    return true;
}

static bool read_log_head(dp_store *store, const dp_bank_ *bank, dp_log_entry *entry)
{
    size_t room = store->bank_size - entry->at;
    uint8_t *head = dp_memset(entry->head, 0, sizeof entry->head);
    if (room < DP_LOG_HEAD_SIZE ||
        !dp_device_read(store, bank->start + entry->at, head, DP_LOG_HEAD_SIZE))
        return false;
    entry->kind = head[0];
    entry->name_length = head[1];
    entry->size = get_little(head + 2, 3);
    if (entry->kind < DP_LOG_RECORD || entry->kind > DP_LOG_REMOVAL ||
        entry->name_length - 1u >= DP_STORE_NAME_LIMIT)
        return false;
    entry->next = entry->at + dp_log_room(store, entry->name_length, entry->size);
    return entry->next <= store->bank_size &&
           dp_device_read(store, bank->start + entry->at + DP_LOG_HEAD_SIZE, entry->name,
                          entry->name_length) &&
           head_suits(bank, entry, dp_log_name(entry));
}

bool dp_log_next(dp_store *store, const dp_bank_ *bank, dp_log_entry *entry)
{
    size_t at = entry->at = entry->next;
    if (at >= bank->end || store->read_failed)
        return false;
    if (read_log_head(store, bank, entry))
        return true;
    /* Damage to one entry must not hide those after it. */
    do
        entry->at += store->device.program_size;
    while (entry->at < bank->end && !store->read_failed && !read_log_head(store, bank, entry));
    size_t next = entry->at;
    entry->at = at;
    (void)read_log_head(store, bank, entry);
    entry->kind = DP_LOG_GAP;
    entry->next = next;
    return true;
}

bool dp_log_is_of(dp_store *store, const dp_bank_ *bank, const dp_log_entry *entry, dp_span name)
{
    if (entry->kind != DP_LOG_GAP)
        return dp_spans_equal(dp_log_name(entry), name);
    /* Either the name or the rest of the head may have been hit. */
    char stored[DP_STORE_NAME_LIMIT];
    return head_suits(bank, entry, name) ||
           (entry->head[1] == name.length &&
            dp_device_read(store, bank->start + entry->at + DP_LOG_HEAD_SIZE, stored,
                           name.length) &&
            dp_memcmp(stored, name.bytes, name.length) == 0);
}

bool dp_log_is_whole(dp_store *store, const dp_bank_ *bank, const dp_log_entry *entry,
                     const dp_sink *copy)
{
    if (entry->kind == DP_LOG_GAP)
        return false;
    uint32_t crc = head_crc(bank, entry->at, entry->head, dp_log_name(entry));
    size_t at = bank->start + entry->at + DP_LOG_HEAD_SIZE + entry->name_length;
    uint8_t bytes[32];
    for (size_t left = entry->size, count; left > 0; left -= count, at += count) {
        count = left < sizeof bytes ? left : sizeof bytes;
        if (!dp_device_read(store, at, bytes, count) ||
            (copy && !copy->write(copy->context, (const char *)bytes, count)))
            return false;
        crc = dp_crc32(crc, bytes, count);
    }
    return dp_device_read(store, at, bytes, LOG_CRC_SIZE) && get_little(bytes, 4) == crc;
}

/* One past the last byte that is not blank. */
static size_t find_written_end(dp_store *store)
{
    uint8_t bytes[32];
    size_t end = store->bank_size;
    for (size_t count = 0; end > store->first; end--) {
        if (count == 0) {
            count = end < sizeof bytes ? end : sizeof bytes;
            if (!dp_device_read(store, store->bank.start + end - count, bytes, count))
                break;
        }
        if (bytes[--count] != 0xff)
            break;
    }
    return end;
}

static void find_log_end(dp_store *store)
{
    dp_log_entry entry;
    entry.kind = DP_LOG_RECORD;
    entry.next = store->first;
    store->bank.end = find_written_end(store);
    while (dp_log_next(store, &store->bank, &entry)) {
    }
    store->bank.end = entry.next;
    /* A torn write may read as blank, and with ECC even that unit cannot be programmed again. */
    store->can_append = entry.kind != DP_LOG_GAP && !store->device.program_once;
}

static bool read_bank_header(dp_store *store, size_t start, uint8_t *header)
{
    for (size_t copy = 0; copy < store->first; copy += store->first / 2)
        if (dp_device_read(store, start + copy, header, DP_BANK_HEADER_SIZE) &&
            is_bank_header(header, start))
            return true;
    return false;
}

dp_status dp_bank_find(dp_store *store, dp_error *error)
{
    /* With none, the first bank to be written is the one at 0. */
    store->bank = (dp_bank_){.start = store->device.size - store->bank_size};
    store->can_append = false;
    size_t start = 0;
    do {
        uint8_t header[DP_BANK_HEADER_SIZE];
        if (read_bank_header(store, start, header)) {
            if (header[2] != STORE_VERSION)
                return DP_FAIL(error, DP_UNSUPPORTED, "the store has the later format version %zu",
                               (size_t)header[2]);
            if (header[3] != store->device.program_size ||
                get_little(header + 4, 4) != store->bank_size)
                return DP_FAIL(error, DP_UNSUPPORTED, "the store was written with other sizes");
            uint32_t generation = get_little(header + 8, 4);
            if (store->bank.end == 0 || generation - store->bank.generation <= INT32_MAX)
                store->bank = (dp_bank_){start, get_little(header + 12, 4), 1, generation};
        }
        start = on_device(store, start + store->bank_size);
    } while (start != 0);
    if (store->bank.end > 0)
        find_log_end(store);
    return DP_OK;
}

bool dp_image_sizes(const dp_source *image, dp_device *device)
{
    for (size_t at = 0; at + DP_BANK_HEADER_SIZE <= image->size; at++) {
        const uint8_t *header = (const uint8_t *)image->bytes + at;
        size_t unit = header[3] ? header[3] : 1;
        size_t second = (DP_BANK_HEADER_SIZE + unit - 1) / unit * unit;
        size_t bank_size = get_little(header + 4, 4);
        if (bank_size > image->size / 2 ||
            !(is_bank_header(header, at) || is_bank_header(header, at - second)))
            continue;
        /* What two banks leave over is an odd sector. */
        size_t odd = image->size - 2 * bank_size;
        device->size = image->size;
        device->program_size = unit;
        device->sector_size = odd >= 2 * unit ? odd : bank_size;
        return true;
    }
    return false;
}

/* Writing ------------------------------------------------------------------------------------- */

static void flush_units(dp_log_writer *writer)
{
    const dp_device *device = &writer->store->device;
    size_t offset =
        on_device(writer->store, writer->bank.start + writer->bank.end - writer->filled);
    if (writer->filled > 0 && !writer->has_failed)
        writer->has_failed =
            !device->program(device->context, offset, writer->buffer, writer->filled);
    writer->filled = 0;
}

static void program_bytes(dp_log_writer *writer, const void *bytes, size_t count)
{
    const dp_device *device = &writer->store->device;
    /* Aligned runs cross neither a page of serial flash nor the end of the device. */
    bool has_runs = 32 % device->program_size == 0 && device->sector_size % 32 == 0;
    for (const uint8_t *next = bytes; count > 0; count--) {
        writer->buffer[writer->filled++] = *next++;
        writer->bank.end++;
        if (has_runs ? writer->bank.end % 32 == 0 : writer->filled == device->program_size)
            flush_units(writer);
    }
}

static void program_blanks_to(dp_log_writer *writer, size_t end)
{
    while (writer->bank.end < end)
        program_bytes(writer, "\xff", 1);
    flush_units(writer);
}

void dp_bank_begin(dp_log_writer *writer)
{
    const dp_store *store = writer->store;
    const dp_device *device = &store->device;
    dp_bank_ *bank = &writer->bank;
    *bank = (dp_bank_){.start = on_device(store, bank->start + store->bank_size),
                       .generation = bank->generation + 1};
    /* Even where nothing needs erasing, a bank that was never sealed may have left entries. */
    if (!device->erase)
        program_blanks_to(writer, store->bank_size);
    for (size_t at = 0; device->erase && at < store->bank_size && !writer->has_failed;
         at += device->sector_size)
        writer->has_failed = !device->erase(device->context, on_device(store, bank->start + at));
    bank->end = store->first;
}

void dp_bank_seal(dp_log_writer *writer)
{
    const dp_store *store = writer->store;
    dp_bank_ *bank = &writer->bank;
    uint8_t header[DP_BANK_HEADER_SIZE] = {'d', 'S', STORE_VERSION,
                                           (uint8_t)store->device.program_size};
    bank->sealed = bank->end;
    put_little(header + 4, 4, store->bank_size);
    put_little(header + 8, 4, bank->generation);
    put_little(header + 12, 4, bank->sealed);
    put_little(header + 16, 4, bank_check(header, bank->start));

    bank->end = 0;
    program_bytes(writer, header, sizeof header);
    program_blanks_to(writer, store->first / 2);
    /* The bank counts from here on. The second copy only guards against damage to the first. */
    bool has_failed = writer->has_failed;
    program_bytes(writer, header, sizeof header);
    program_blanks_to(writer, store->first);
    writer->has_failed = has_failed;
    bank->end = bank->sealed;
}

static bool write_to_log(void *context, const char *bytes, size_t count)
{
    dp_log_writer *writer = context;
    writer->has_failed |= count > writer->left;
    if (!writer->has_failed) {
        writer->left -= count;
        writer->crc = dp_crc32(writer->crc, bytes, count);
        program_bytes(writer, bytes, count);
    }
    return !writer->has_failed;
}

dp_sink dp_log_begin(dp_log_writer *writer, dp_log_kind kind, dp_span name, size_t size)
{
    uint8_t head[DP_LOG_HEAD_SIZE] = {(uint8_t)kind, (uint8_t)name.length};
    put_little(head + 2, 3, size);
    writer->entry_at = writer->bank.end;
    writer->left = size;
    writer->crc = head_crc(&writer->bank, writer->entry_at, head, name);
    put_little(head + 5, 3, writer->crc);
    writer->has_failed |=
        dp_log_room(writer->store, name.length, size) > writer->store->bank_size - writer->entry_at;
    program_bytes(writer, head, sizeof head);
    program_bytes(writer, name.bytes, name.length);
    return (dp_sink){write_to_log, writer};
}

void dp_log_end(dp_log_writer *writer)
{
    dp_store *store = writer->store;
    uint8_t crc[LOG_CRC_SIZE];
    put_little(crc, sizeof crc, writer->crc);
    writer->has_failed |= writer->left > 0 || store->read_failed;
    program_bytes(writer, crc, sizeof crc);
    program_blanks_to(writer, in_whole_units(store, writer->bank.end));
    if (writer->has_failed)
        return;

    /* Worn flash may take a write and not keep it. A read that fails proves nothing either way. */
    dp_log_entry entry;
    entry.at = writer->entry_at;
    bool is_whole = read_log_head(store, &writer->bank, &entry) &&
                    dp_log_is_whole(store, &writer->bank, &entry, NULL);
    writer->has_failed = !is_whole && !store->read_failed;
    store->read_failed = false;
}
