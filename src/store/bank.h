/* The store's bytes on its device, as docs/formats.md specifies them.
 *
 * A bank is half of the device: a header, twice, and then a log of entries. The next bank starts
 * where this one ends, so banks go round the device and wear all its sectors alike. */
#ifndef DP_STORE_BANK_H
#define DP_STORE_BANK_H

#include <dataport/store.h>

#include "../core/error.h"

#define DP_BANK_HEADER_SIZE 20
#define DP_LOG_HEAD_SIZE 8
#define DP_LOG_SIZE_LIMIT 0xffffff

typedef enum dp_log_kind {
    DP_LOG_GAP = 0, /* bytes that are no entry */
    DP_LOG_RECORD = 0xa1,
    DP_LOG_EARLIER = 0xa2, /* a record that was copied in place of a damaged one */
    DP_LOG_REMOVAL = 0xa3
} dp_log_kind;

typedef struct dp_log_entry {
    uint8_t kind;
    uint8_t name_length;
    size_t at; /* this and `next` are within the bank */
    size_t next;
    size_t size;
    uint8_t head[DP_LOG_HEAD_SIZE];
    char name[DP_STORE_NAME_LIMIT];
} dp_log_entry;

DP_INLINE dp_span dp_log_name(const dp_log_entry *entry)
{
    return (dp_span){entry->name, entry->name_length};
}

/* Reading. A failure of the device sets `read_failed`, and looks like damage until then. --------
 */

/* `offset` goes round the device. */
bool dp_device_read(dp_store *store, size_t offset, void *into, size_t count);

/* Finds the newest bank and the end of its log. */
dp_status dp_bank_find(dp_store *store, dp_error *error);

/* Steps to the entry or the gap at `entry->next`. False at the end of the log. */
bool dp_log_next(dp_store *store, const dp_bank_ *bank, dp_log_entry *entry);

/* Whether an entry has this name, or a gap is what is left of one that had. */
bool dp_log_is_of(dp_store *store, const dp_bank_ *bank, const dp_log_entry *entry, dp_span name);

/* Whether all of an entry is as it was written. Its bytes go to `copy`, if that is not NULL. */
bool dp_log_is_whole(dp_store *store, const dp_bank_ *bank, const dp_log_entry *entry,
                     const dp_sink *copy);

/* The bytes of a bank that an entry takes. */
size_t dp_log_room(const dp_store *store, size_t name_length, size_t size);

/* The sizes of the device that a store's image came from. False if it has no bank. */
bool dp_image_sizes(const dp_source *image, dp_device *device);

/* Writing ------------------------------------------------------------------------------------- */

typedef struct dp_log_writer {
    bool has_failed;
    uint8_t filled;
    dp_store *store;
    dp_bank_ bank; /* its `end` is where the next byte goes */
    size_t entry_at;
    size_t left; /* of the entry's bytes */
    uint32_t crc;
    uint8_t buffer[32];
} dp_log_writer;

/* Erases the bank after the writer's, and goes on there. It counts only once it is sealed. */
void dp_bank_begin(dp_log_writer *writer);
void dp_bank_seal(dp_log_writer *writer);

/* Starts an entry, whose `size` bytes go to the sink. Ending it reads it back. */
dp_sink dp_log_begin(dp_log_writer *writer, dp_log_kind kind, dp_span name, size_t size);
void dp_log_end(dp_log_writer *writer);

#endif
