/* A pack's values as its files give them, kept for after it is unmounted. */
#ifndef DP_TOOL_SNAPSHOT_H
#define DP_TOOL_SNAPSHOT_H

#include "../core/index.h"
#include "../serial/edit.h"
#include "invocation.h"

/* A definition's text, or a patch to it. */
typedef struct dp_passage {
    dp_document *document;
    dp_piece *piece;
    struct dp_passage *earlier;
} dp_passage;

/* A name, and its definition in two mounts. In both, a reference points at its target's entry. */
typedef struct dp_snapshot_entry {
    dp_index_node among_all;
    struct dp_snapshot_entry *next;
    const char *name; /* less the prefix */
    const dp_type *type;
    bool is_abstract;
    const void *wanted; /* with the patch; NULL if it is another pack's */
    const void *found;  /* without it: `wanted` where they are equal, and NULL if it is absent */
    struct dp_snapshot_entry *parent;
    dp_passage *last_passage;
    unsigned attempts;
    bool is_being_edited;
} dp_snapshot_entry;

typedef struct dp_snapshot {
    dp_invocation *call;
    dp_index_node *by_name;
    dp_snapshot_entry *first;
    dp_snapshot_entry *last;
} dp_snapshot;

/* NULL, with the failure recorded, if there is no room. Entries are staged. */
dp_snapshot_entry *dp_snapshot_entry_of(dp_snapshot *snapshot, dp_span name);

/* Mounts the files with no `finish` hooks, keeps each definition as its entry's `wanted` or
 * `found`, and unmounts. A failure is in the call's error, and is not printed. */
dp_status dp_snapshot_take(dp_snapshot *snapshot, const dp_source *files, size_t count,
                           bool is_wanted);

/* For dp_write_options.name_of. */
const char *dp_snapshot_name_of(void *context, const dp_type *type, const void *entry);

#endif
