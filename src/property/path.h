/* Paths such as guns[2].damage and frames["idle 0.png"].w. Quoted keys take JSON's escapes. */
#ifndef DP_PROPERTY_PATH_H
#define DP_PROPERTY_PATH_H

#include "walk.h"

/* Takes one step off the front of *path, which is not empty, and finds that child of the value,
 * or of its target if it is a reference. `child->index` is not set for a field. A failure has no
 * path. */
dp_status dp_path_step(const dp_type *type, const void *data, dp_span *path, dp_child *child,
                       dp_error *error);

/* Takes one step off the front of *path, and decodes its key or index into `room`, which is as
 * large as the path. */
dp_status dp_path_take_key(dp_span *path, char *room, dp_span *key);

/* Takes one character or JSON escape off the front of *text, which is not empty, and gives the
 * bytes that it stands for, which may overwrite it. 0 for a bad escape. */
size_t dp_take_character(dp_span *text, char *bytes);

typedef struct dp_path_end {
    dp_property property; /* read-only if the root is, or a field on the way, or a referent */
    unsigned field_flags; /* of all the fields on the way since the last reference */
    bool is_secret;       /* any field on the way is, also before a reference */
    bool in_arena;        /* the way led through an arena list or a polymorphic value */
    /* When the way led through a reference: the last one's target, typed as the reference is, and
     * the path from there on. Otherwise `referent.type` is NULL. */
    dp_property referent;
    dp_span rest;
} dp_path_end;

/* An empty path is the root. Keys of fields may be aliases or in another letter case. Failures
 * are DP_BAD_SYNTAX, DP_NOT_FOUND and DP_WRONG_TYPE, with the part that was good as their path. */
dp_status dp_follow_path(dp_property root, dp_span path, dp_path_end *end, dp_error *error);

#endif
