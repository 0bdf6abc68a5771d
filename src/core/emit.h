/* The emitter interface: what the one writer asks of a syntax, and the output that both fill. */
#ifndef DP_CORE_EMIT_H
#define DP_CORE_EMIT_H

#include "error.h"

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
typedef enum dp_shape {
    DP_SHAPE_OBJECT,
    DP_SHAPE_LIST,
    DP_SHAPE_NUMBER_ROW,
    DP_SHAPE_FLAG_ROW
} dp_shape;

typedef enum dp_spelling {
    DP_SPELLING_BARE, /* a number or a keyword, which needs no escapes */
    DP_SPELLING_STRING,
    DP_SPELLING_NULL
} dp_spelling;

#define DP_EMIT_BUFFER_SIZE 128

typedef struct dp_emitter {
    char *cursor;
    char *end;
    char *start;
    size_t passed; /* bytes before `start` */
    dp_sink sink;  /* without `write`, what overflows is only counted */
    dp_error *error;
    dp_status status; /* the first failure, after which the sink gets nothing */
    unsigned depth;   /* the rest is the syntax's own, and starts as zero */
    bool compact;
    bool has_members; /* of the innermost open value */
    bool after_text;
    char row_separator; /* 0 outside a row */
    char buffer[DP_EMIT_BUFFER_SIZE];
} dp_emitter;

/* `close` gets the label and the shape that `open` got. */
typedef struct dp_emit_syntax {
    void (*open)(dp_emitter *emitter, const dp_label *label, dp_shape shape);
    void (*close)(dp_emitter *emitter, const dp_label *label, dp_shape shape);
    void (*scalar)(dp_emitter *emitter, const dp_label *label, dp_span text, dp_spelling spelling);
} dp_emit_syntax;

/* Records the first failure, with DP_FAIL's arguments. */
#define DP_EMIT_FAIL(emitter, ...) \
    do { \
        if ((emitter)->status == DP_OK) \
            (emitter)->status = DP_FAIL((emitter)->error, __VA_ARGS__); \
    } while (0)

/* Passes on what has been written, and carries on in the emitter's own buffer. */
void dp_emit_flush(dp_emitter *emitter);

void dp_emit_bytes(dp_emitter *emitter, const char *bytes, size_t count);
void dp_emit_text(dp_emitter *emitter, const char *text);
void dp_emit_char(dp_emitter *emitter, char byte);

/* Starts a line at the emitter's depth, unless it is compact. */
void dp_emit_line(dp_emitter *emitter);

/* The length of the character that starts the text. If it is not UTF-8, fails and returns 0. */
size_t dp_emit_measure_character(dp_emitter *emitter, const char *bytes, size_t available);

#endif
