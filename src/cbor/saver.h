/* Writing a save, for modules that make one out of several values.
 *
 *     static void put_parts(dp_saver *saver, const void *subject)
 *     {
 *         dp_saver_head(saver, DP_CBOR_MAP, count);
 *         for (each) dp_saver_text(saver, name), dp_saver_part(saver, type, data);
 *     }
 *     dp_save_job job = {DP_TAG_SETTINGS, put_parts, subject};
 *     return dp_save_to_sink(&job, sink, options, error);
 *
 * The content is one CBOR item. It is put more than once: to find its types, perhaps to check it,
 * and then for real. After a failure the calls do nothing, and `status` has it. */
#ifndef DP_CBOR_SAVER_H
#define DP_CBOR_SAVER_H

#include <dataport/save.h>

#include "save_format.h"

typedef struct dp_saver dp_saver;

typedef struct dp_save_job {
    uint32_t tag;
    void (*put_content)(dp_saver *saver, const void *subject);
    const void *subject;
} dp_save_job;

typedef struct dp_saved_type {
    const dp_type *type;
    struct dp_saved_type *next;
    uint32_t field_count;
    bool has_checks;
} dp_saved_type;

/* It lies on the stack, which is scarce where addresses are short. */
#define DP_SAVER_BUFFER_SIZE (sizeof(size_t) >= 8 ? 1024 : DP_CONFIG_FAST ? 128 : 32)

struct dp_saver {
    dp_status status;
    bool has_checksum;
    bool skips_values; /* since only their forms are wanted */
    bool has_variants; /* whose types show only in values */
    bool has_table;
    uint8_t *cursor;
    dp_sink sink;  /* without `write`, the bytes are dropped */
    size_t length; /* of all that has left the buffer */
    dp_error *error;
    uint32_t checksum;
    dp_saved_type *types; /* the table's, in its order */
    size_t type_count;
    const dp_save_job *job;
    dp_save_options options;
    uint8_t buffer[DP_SAVER_BUFFER_SIZE];
};

/* Makes the table. What it stages in `scratch` is for the caller to give back, after writing. */
dp_status dp_saver_prepare(dp_saver *saver, const dp_save_job *job, bool has_checksum,
                           dp_arena *scratch, const dp_save_options *options, dp_error *error);

/* Writes the save, checking it as it goes, and sets `length`. It may be repeated. */
dp_status dp_saver_write(dp_saver *saver, dp_sink sink);

/* Both steps, as dp_write_save_to and dp_write_save take them. */
dp_status dp_save_to_sink(const dp_save_job *job, dp_sink sink, const dp_save_options *options,
                          dp_error *error);
dp_status dp_save_to_buffer(const dp_save_job *job, void *bytes, size_t size, size_t *length,
                            const dp_save_options *options, dp_error *error);

/* The content of DP_TAG_VALUE. The subject is a dp_property. */
void dp_saver_put_property(dp_saver *saver, const void *subject);

/* For `put_content` --------------------------------------------------------------------------- */

void dp_saver_head(dp_saver *saver, unsigned major, uint64_t argument);
void dp_saver_text(dp_saver *saver, dp_span text);

/* One item each. Several values of one type may share a form. */
void dp_saver_form(dp_saver *saver, const dp_type *type);
void dp_saver_value(dp_saver *saver, const dp_type *type, const void *data);

/* [form, value] */
void dp_saver_part(dp_saver *saver, const dp_type *type, const void *data);

/* Records the first failure, with DP_FAIL's arguments. */
#define DP_SAVER_FAIL(saver, ...) \
    do { \
        if ((saver)->status == DP_OK) \
            (saver)->status = DP_FAIL((saver)->error, __VA_ARGS__); \
    } while (0)

#endif
