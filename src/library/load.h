/* Loading a pack from text. It is built where nothing can see it, in four steps:
 *
 *   scan     goes through the files once and notes where each definition and patch is. One that
 *            waits for no parent is read on the spot, with placeholders for forward references.
 *   place    follows parents, which settles types, addresses and an order with parents first.
 *   build    fills each definition from its parent, its own text and its patches.
 *   commit   checks what the manager and other packs allow, and then cannot fail.
 */
#ifndef DP_LIBRARY_LOAD_H
#define DP_LIBRARY_LOAD_H

#include "../serial/reader.h"
#include "records.h"

typedef enum dp_reserved_key {
    DP_RESERVED_TYPE,
    DP_RESERVED_NAME,
    DP_RESERVED_EXTENDS,
    DP_RESERVED_ABSTRACT,
    DP_RESERVED_PATCH,
    DP_RESERVED_COUNT
} dp_reserved_key;

/* A required field of a definition, or of a struct that lies directly in it. */
typedef struct dp_required {
    const dp_field_ *field;
    size_t offset; /* of its value in the definition */
} dp_required;

/* What a load works out once for each type that it meets. */
typedef struct dp_outline {
    struct dp_outline *next;
    const dp_type *type;
    const dp_member_ *member; /* NULL if the family lacks the type */
    dp_required *required;    /* a base type's come first */
    size_t required_count;
    uint8_t shared_keys; /* a bit for each reserved key that also names a field */
    bool knows_required;
} dp_outline;

/* What the start of a file settled, so that coming back to it need not read its prolog again. */
typedef struct dp_dialect {
    uint8_t encoding;
    bool is_xml;
} dp_dialect;

/* The text of a definition or of a patch. */
typedef struct dp_part {
    struct dp_part *next;
    const dp_source *file;
    size_t start;        /* where errors about the whole of it point */
    size_t value;        /* where reading starts */
    const dp_type *type; /* the one that it names, if any */
    dp_dialect dialect;
} dp_part;

typedef enum dp_draft_state {
    DP_DRAFT_SCANNED,
    DP_DRAFT_CLIMBED, /* on the chain of parents that is being followed */
    DP_DRAFT_PLACED,
    DP_DRAFT_BAD /* its failure is reported, and whatever needs it fails in silence */
} dp_draft_state;

/* A definition while its pack loads. It is staged, and its record is kept. */
typedef struct dp_draft {
    dp_record *record;
    struct dp_draft *next;          /* in file order */
    struct dp_draft *next_to_build; /* or, while climbing, the child that led here */
    dp_part text;
    dp_part *last_part;
    dp_record *extends; /* the name as written, behind the prefix */
    size_t extends_at;
    const dp_listing *parent;
    const dp_outline *outline;
    void *body;  /* where it is built: its address, or a second copy in a reload */
    char *given; /* '+' or '-' for each required field */
    uint8_t state;
    bool is_abstract;
    bool is_read; /* by the scan, and that still stands; its patches are not */
    bool has_placeholders;
} dp_draft;

typedef struct dp_load {
    dp_reader reader;
    dp_library *library;
    dp_pack *pack;
    const dp_mount_options *options;
    dp_span prefix;
    dp_span keys[DP_RESERVED_COUNT];
    dp_arena arena; /* the pack's, less the part that a live copy has */
    dp_arena *scratch;
    dp_records_ records;
    dp_outline *outlines;
    dp_draft *drafts;
    dp_draft **drafts_end;
    dp_draft *to_build;
    dp_draft **to_build_end;
    const dp_source *open_file;
    const dp_grammar *grammars[2]; /* by `is_xml`, as far as they have been met */
    dp_draft *reading;
    struct dp_ledger *ledgers;
    dp_error *error;       /* the failure at hand */
    dp_error *first_error; /* the caller's */
    size_t failures;
    size_t odd_key_at;     /* the last key of a definition that was neither reserved nor a field */
    dp_status status;      /* of the first failure */
    unsigned keys_to_skip; /* a bit for each reserved key that the reader may still meet */
    bool has_stopped;
    bool lost_names; /* part of a file was not scanned, so an unknown name may be no mistake */
    bool refers_out;
} dp_load;

/* Puts the recorded failure at a byte of a file, under the record's name if there is one, and
 * reports it. A NULL file leaves the position alone. */
void dp_load_report(dp_load *load, dp_status status, const dp_source *file, size_t offset,
                    const dp_record *record);

/* The same at the start of the draft's text, after which the draft is bad. */
void dp_draft_report(dp_load *load, dp_draft *draft, dp_status status);

/* NULL, with the failure recorded, if there is no room. */
void *dp_load_stage(dp_load *load, size_t size, size_t align);
dp_outline *dp_load_outline(dp_load *load, const dp_type *type);

/* The steps. Each reports its own failures. */
void dp_scan_file(dp_load *load, const dp_source *file);
void dp_place_drafts(dp_load *load);
void dp_build_drafts(dp_load *load);
void dp_commit_drafts(dp_load *load);

/* Gives a draft its type, its address and a body that holds the defaults. */
dp_status dp_place_draft(dp_load *load, dp_draft *draft);

/* Copies the parent into a placed draft. */
dp_status dp_inherit(dp_load *load, dp_draft *draft);

/* Gives back the room that a draft has in a pool. */
void dp_unplace_draft(dp_draft *draft);

void dp_queue_draft(dp_load *load, dp_draft *draft);

/* Reading ------------------------------------------------------------------------------------- */

void dp_load_start_reader(dp_load *load);
dp_status dp_load_open(dp_load *load, const dp_source *file);

/* As dp_input_locate, for a byte of any of the files. */
dp_status dp_load_locate(dp_load *load, dp_status status, const dp_source *file, size_t offset);

/* DP_RESERVED_COUNT for any other key. */
dp_reserved_key dp_classify_key(const dp_load *load, dp_span key);

/* Goes back to just inside the part's object. */
dp_status dp_reopen_part(dp_load *load, const dp_part *part);

/* These read into the draft's body: the rest of the open object, or the whole of a part. A failure
 * leaves the lexer at the fault, and has its path within the body. */
dp_status dp_read_rest(dp_load *load, dp_draft *draft, unsigned keys_to_skip);
dp_status dp_read_part(dp_load *load, dp_draft *draft, const dp_part *part);

/* Moves the place to where the draft's text or patches last give the value at the recorded
 * failure's path, if they do. Only a build with messages has paths, and so this. */
void dp_locate_path(dp_load *load, const dp_draft *draft, const dp_source **file, size_t *offset);

/* Names --------------------------------------------------------------------------------------- */

/* What a name in a file stands for. */
typedef struct dp_target {
    const dp_listing *listing;
    dp_draft *draft; /* if it is in this pack */
    dp_pack *owner;  /* if it is not */
} dp_target;

/* Tries the name behind the prefix and then as it is, passing over `skipped` unless nothing else
 * fits. The listing is NULL if nothing does. */
dp_target dp_load_find(const dp_load *load, dp_span name, const dp_draft *skipped);

/* The name of one of the load's records, less the prefix. */
dp_span dp_load_short_name(const dp_load *load, const dp_record *record);

dp_status dp_fail_unknown_name(const dp_load *load, dp_span name);

/* The reader's resolvers, whose context is the load: one for the scan, and one for after it. */
dp_status dp_resolve_early(dp_reader *reader, const dp_type *base, dp_span name,
                           const void **target);
dp_status dp_resolve_finally(dp_reader *reader, const dp_type *base, dp_span name,
                             const void **target);

/* False if a placeholder stands for nothing that it may refer to. */
bool dp_replace_placeholders(dp_load *load, const dp_draft *draft);

/* Dictionaries under many patches ------------------------------------------------------------- */

/* Open before a draft's parts, collect before each, and close after the last. */
dp_status dp_ledgers_open(dp_load *load, const dp_draft *draft);
dp_status dp_ledgers_collect(dp_load *load);
dp_status dp_ledgers_close(dp_load *load);

/* Required fields ----------------------------------------------------------------------------- */

/* Steps to the next field of a definition, or of a struct that lies directly in it. */
bool dp_next_embedded(dp_walk *walk);

/* Sets draft->given, with nothing given. The body holds the defaults. */
dp_status dp_required_start(dp_load *load, dp_draft *draft, dp_outline *outline);
dp_status dp_required_inherit(dp_load *load, dp_draft *draft);
void dp_required_note(dp_draft *draft, const dp_field_ *field, const void *value);
dp_status dp_required_check(const dp_draft *draft, dp_error *error);

#endif
