/* The emitter interface: what the writer asks of a syntax, and the output that both fill. */
#ifndef DP_SERIAL_EMIT_H
#define DP_SERIAL_EMIT_H

#include "../core/error.h"

/* How a value belongs to what holds it. JSON tells only items from the rest. */
typedef enum dp_role {
    DP_ROLE_ITEM, /* or the root; its name is a suggestion */
    DP_ROLE_FIELD,
    DP_ROLE_ENTRY,     /* of a dictionary */
    DP_ROLE_ATTRIBUTE, /* a scalar or a row that comes before all of its object's fields */
    DP_ROLE_TEXT       /* a scalar or a row that follows its object's attributes and ends it */
} dp_role;

typedef struct dp_label {
    const char *name; /* has a NUL after `length` bytes */
    size_t length;
    dp_role role;
} dp_label;

/* A row holds scalars alone, on one line. */
typedef enum dp_container {
    DP_CONTAINER_OBJECT,
    DP_CONTAINER_LIST,
    DP_CONTAINER_NUMBER_ROW,
    DP_CONTAINER_FLAG_ROW
} dp_container;

#define DP_EMIT_BARE_MAX 32

typedef enum dp_spelling {
    DP_SPELLING_BARE, /* a number or a keyword, in a buffer of DP_EMIT_BARE_MAX bytes */
    DP_SPELLING_STRING,
    DP_SPELLING_NULL /* its text is empty */
} dp_spelling;

/* It lies on the stack, which is scarce where addresses are short. */
#define DP_EMIT_BUFFER_SIZE (sizeof(size_t) >= 8 ? 2048 : 128)

typedef struct dp_emitter {
    char *cursor;
    dp_sink sink; /* without `write`, the text is dropped */
    dp_error *error;
    dp_status status; /* the first failure, after which the sink gets nothing */
    unsigned depth;   /* the rest is the syntax's own, and starts as zero */
    bool compact;
    bool keeps_controls; /* DEL and C1, which the console and the tool keep from a terminal */
    bool has_members;    /* of the innermost open value */
    bool after_text;
    bool in_attribute;
    char row_separator; /* 0 outside a row */
    char buffer[DP_EMIT_BUFFER_SIZE];
} dp_emitter;

/* `close` gets the name, the role and the container that `open` got. */
typedef struct dp_emit_syntax {
    void (*open)(dp_emitter *emitter, const dp_label *label, dp_container container);
    void (*close)(dp_emitter *emitter, const char *name, dp_role role, dp_container container);
    void (*scalar)(dp_emitter *emitter, const dp_label *label, dp_span text, dp_spelling spelling);
} dp_emit_syntax;

/* Records the first failure, with DP_FAIL's arguments. */
#define DP_EMIT_FAIL(emitter, ...) \
    do { \
        if ((emitter)->status == DP_OK) \
            (emitter)->status = DP_FAIL((emitter)->error, __VA_ARGS__); \
    } while (0)

/* Empties the buffer into the sink, and returns the new cursor. */
char *dp_emit_flush(dp_emitter *emitter);

DP_INLINE size_t dp_emit_room(const dp_emitter *emitter, const char *cursor)
{
    return (size_t)(emitter->buffer + sizeof emitter->buffer - cursor);
}

/* The cursor, with room for `count` bytes, which is no more than the buffer's size. */
DP_INLINE char *dp_emit_reserve(dp_emitter *emitter, size_t count)
{
    return DP_LIKELY(dp_emit_room(emitter, emitter->cursor) >= count) ? emitter->cursor
                                                                      : dp_emit_flush(emitter);
}

void dp_emit_char(dp_emitter *emitter, char byte);
void dp_emit_bytes(dp_emitter *emitter, const char *bytes, size_t count);
void dp_emit_text(dp_emitter *emitter, const char *text);

/* Starts a line at the emitter's depth. */
void dp_emit_line(dp_emitter *emitter);

/* Writes the character that starts the text and returns its length, which is 1 at least. Fails if
 * it is not UTF-8. */
size_t dp_emit_character(dp_emitter *emitter, const char *bytes, size_t available);

#endif
