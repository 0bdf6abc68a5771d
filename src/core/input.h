/* A source as a window of units, whatever its encoding and wherever it lies.
 *
 * A unit is one byte of the window: a byte of UTF-8 or Latin-1, or a code unit of UTF-16, where
 * 0x80 stands for any that is not ASCII. So a lexer scans ASCII in place, asks dp_input_decode for
 * the rest, and an offset counts units. UTF-8 and Latin-1 in memory are one window. */
#ifndef DP_CORE_INPUT_H
#define DP_CORE_INPUT_H

#include "arena.h"

/* For failures that dp_input_locate will record: without messages this is only the status. */
#if DP_CONFIG_MESSAGES
#define DP_REFUSE(input, status, ...) DP_FAIL((input)->error, status, __VA_ARGS__)
#else
#define DP_REFUSE(input, status, ...) \
    ((void)sizeof(dp_error_say((input)->error, status, __VA_ARGS__), 0), (status))
#endif

/* Whether the reader takes its short cuts, which load words from any address and cost flash.
 * The result is the same without them. */
#if defined(__GNUC__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ && \
    (defined(__ARM_FEATURE_UNALIGNED) || defined(__x86_64__) || defined(__i386__) || \
     defined(__wasm__))
#define DP_SHORT_CUTS 1
#else
#define DP_SHORT_CUTS 0
#endif

#define DP_REFUSE_AS_SMALL(input, what) \
    DP_REFUSE(input, DP_UNSUPPORTED, "this build reads no %s: set DP_CONFIG_FULL_READER", what)

#define DP_INPUT_END (-1)

typedef enum dp_encoding {
    DP_UTF8,
    DP_LATIN1,
    DP_ASCII,
    DP_UTF16_LITTLE,
    DP_UTF16_BIG
} dp_encoding;

typedef struct dp_input {
    uint8_t encoding;
    uint8_t first;    /* the units of the byte order mark */
    bool is_buffered; /* the window moves, so text in it does not last */
    bool has_failed;  /* a read did; the input then seems to end */
    const char *cursor;
    const char *end;
    const char *window;
    size_t window_offset;
    size_t token_offset; /* where a failure is reported */
    /* The last key, string or number. It lies in the source, or if `spilled` is not 0 at the bottom
     * of the scratch's free space, where it lasts until something is kept there. */
    dp_span text;
    size_t spilled;
    dp_arena *scratch;
    dp_error *error;
    const dp_source *source;
    char *buffer;
    size_t buffer_size;
} dp_input;

/* Starts on a source, after its byte order mark. `scratch` and `error` are set and the rest is
 * zero, or left from an earlier source. A buffer is staged if one is needed and it has none. */
dp_status dp_input_open(dp_input *input, const dp_source *source);

DP_INLINE size_t dp_input_offset(const dp_input *input)
{
    return (DP_CONFIG_FULL_READER ? input->window_offset : 0) +
           (size_t)(input->cursor - input->window);
}

/* `at` is in the window. */
DP_INLINE size_t dp_input_offset_of(const dp_input *input, const char *at)
{
    return input->window_offset + (size_t)(at - input->window);
}

DP_INLINE void dp_input_blame_cursor(dp_input *input)
{
    input->token_offset = dp_input_offset(input);
}

DP_INLINE bool dp_input_is_wide(const dp_input *input)
{
    return DP_CONFIG_FULL_READER && input->encoding >= DP_UTF16_LITTLE;
}

DP_INLINE bool dp_input_is_buffered(const dp_input *input)
{
    return DP_CONFIG_FULL_READER && input->is_buffered;
}

DP_INLINE bool dp_input_has_failed(const dp_input *input)
{
    return DP_CONFIG_FULL_READER && input->has_failed;
}

void dp_input_seek(dp_input *input, size_t offset);

/* Moves the window to the cursor, and is then as dp_input_peek. */
int dp_input_refill(dp_input *input);

/* The unit at the cursor, or DP_INPUT_END. After a unit, `cursor++` takes it. */
#ifdef __OPTIMIZE_SIZE__
#define dp_input_peek dp_input_refill
#else
DP_INLINE int dp_input_peek(dp_input *input)
{
    return DP_LIKELY(input->cursor != input->end) ? (uint8_t)*input->cursor
                                                  : dp_input_refill(input);
}
#endif

/* Takes `word` if it comes next, and otherwise nothing. */
bool dp_input_take(dp_input *input, const char *word);

/* Takes white space as both formats define it, and peeks. */
int dp_input_skip_blanks(dp_input *input);

/* Takes the character that was peeked. If it is badly encoded, the first form takes nothing. */
bool dp_input_try_decode(dp_input *input, uint32_t *code_point);
dp_status dp_input_decode(dp_input *input, uint32_t *code_point);

/* Copies bytes of the source, leaving the window alone. */
bool dp_input_fetch(dp_input *input, size_t byte_offset, void *into, size_t count);

/* Builds `text` in scratch: set `spilled` to 0, then add to it. */
dp_status dp_input_spill(dp_input *input, const char *bytes, size_t count);
dp_status dp_input_spill_character(dp_input *input, uint32_t code_point);

/* Spills from the cursor to `stop`, which is in the window, and moves there. */
dp_status dp_input_take_run(dp_input *input, const char *stop);

/* Makes the same run the whole of `text`, where it lies. The input is not buffered. */
DP_INLINE void dp_input_borrow_run(dp_input *input, const char *stop)
{
    input->text = (dp_span){input->cursor, (size_t)(stop - input->cursor)};
    input->cursor = stop;
}

/* Stages memory without harming `text`. On NULL the status is
 * DP_FULL and the cause is recorded. */
void *dp_input_stage(dp_input *input, size_t size, size_t align);

/* Records what is at the cursor and that `expected` is not. */
dp_status dp_input_unexpected_(dp_input *input, const char *expected);
#define dp_input_unexpected(input, expected) \
    dp_input_unexpected_(input, DP_CONFIG_MESSAGES ? (expected) : NULL)

/* Completes the record of a failure with the file, and the line and column of `token_offset`,
 * which are counted only here. Returns `status`, or DP_IO_FAILED if a read was the true cause. */
dp_status dp_input_locate(dp_input *input, dp_status status);

#endif
