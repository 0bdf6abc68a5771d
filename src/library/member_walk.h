/* Following text that has a definition's shape through the definition itself, in any format. */
#ifndef DP_LIBRARY_MEMBER_WALK_H
#define DP_LIBRARY_MEMBER_WALK_H

#include "load.h"

/* The field or entry that a key has named. Its value comes next, and it may be written. */
typedef struct dp_named {
    dp_slot slot;
    const dp_field_ *field; /* NULL in a dictionary */
    size_t ordinal;
    dp_lexer_position before; /* its key */
    bool is_entered;          /* set by the visitor, to go on to its members */
} dp_named;

typedef enum dp_leniency {
    DP_LENIENT_NEVER,
    DP_LENIENT_IF_ABSENT, /* a missing key or an unset value is passed over */
    DP_LENIENT_ALWAYS     /* so is all that does not fit, and dictionaries get room for each key */
} dp_leniency;

typedef struct dp_member_visitor {
    dp_status (*visit)(dp_load *load, dp_named *named, void *context); /* takes it, or enters */
    dp_leniency leniency;
    void *context;
} dp_member_visitor;

/* Goes through the rest of the open object or element, which stands for the draft. With
 * `skip_unknown` a value of the wrong shape is skipped too. A failure has its path. */
dp_status dp_walk_members(dp_load *load, const dp_draft *draft, const dp_member_visitor *visitor);

/* Whether a value of this type has members that text can name. */
bool dp_has_named_members(const dp_type *type);

/* Whether the failure is that of a directive that cannot be used, and is to be skipped. If so, the
 * lexer has gone back to `before` and past the value. */
bool dp_skip_unusable(dp_load *load, dp_status status, const dp_lexer_position *before);

/* Reads the value that comes next into the slot, with required fields checked or not. */
dp_status dp_read_named(dp_load *load, dp_slot slot, bool checks_required);

#endif
