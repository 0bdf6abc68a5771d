/* The reader's open objects and collections, and the steps on them that both grammars share.
 *
 * Frames are staged in scratch, so the stack does not grow with the input. The items of an arena
 * list and the entries of a dictionary are staged under their frame, and whatever is nested in one
 * is staged under that and given back before the next; each is copied once, when it is complete. */
#ifndef DP_SERIAL_FRAMES_H
#define DP_SERIAL_FRAMES_H

#include "../core/index.h"
#include "reader.h"

/* dp_frame.traits */
#define DP_FRAME_CHECKS 0x01    /* required fields must be given */
#define DP_FRAME_REPORTS 0x02   /* required fields go to the `given` hook */
#define DP_FRAME_OUTERMOST 0x04 /* other keys go to the `reserved` hook */
#define DP_FRAME_HAS_TAG 0x08   /* the type's tag has been met */
#define DP_FRAME_SINGLE 0x10    /* a list with no tokens of its own, around one item */
#define DP_FRAME_KEYED 0x20     /* an element that was named by its _key */
#define DP_FRAME_REPEATS 0x40   /* a list that later elements may add to */
#define DP_FRAME_COUNTED 0x80   /* a wrapper that gave its count */
#define DP_FRAME_INHERITED (DP_FRAME_CHECKS | DP_FRAME_REPORTS)

/* Staged items, each one below the one before. */
typedef struct dp_run {
    const struct dp_run *earlier;
    char *first;
    size_t count;
} dp_run;

struct dp_frame {
    uint8_t traits;
    uint8_t depth;
    dp_frame *outer;
    const dp_type *type;
    char *data;
    const void *current; /* the field, item or entry being read, for the path; or NULL */
    size_t count;        /* of items or entries; for an object, 1 once a field is given */
    size_t start;        /* the offset of its first token */
    size_t staged_before;
    union {
        struct {
            const dp_field_ *expected; /* the field after the last one given */
            size_t ordinal;            /* of that field */
            const char *tag;
            struct dp_paused_list *paused;
            bool has_odd_keys;
            bool may_lack_fields; /* required ones */
        } object;
        struct {
            dp_run run;
            const char *prototype; /* an item with its defaults, or NULL */
            bool starts_as_zeros;
            union {
                dp_index_node *root; /* of a dictionary's keys */
                struct {
                    size_t name_offset; /* of the last item's element, or 0 */
                    size_t name_length;
                    size_t last_count;
                } wrapper;
            } by;
        } items;
    } as;
    uint32_t seen[]; /* a bit a field */
};

DP_INLINE size_t dp_frame_size(size_t field_count)
{
    return sizeof(dp_frame) + (field_count / 32 + 1) * sizeof(uint32_t);
}

/* Where a member's value goes. With a NULL type it has been taken already. */
typedef struct dp_slot {
    const dp_type *type;
    void *data;
    unsigned traits;
} dp_slot;

/* dp_input_stage, for what is staged often. */
DP_INLINE void *dp_frame_stage(dp_input *input, size_t size, size_t align)
{
    void *staged = DP_SHORT_CUTS && DP_LIKELY(input->spilled == 0)
                       ? dp_arena_stage_inline(input->scratch, size, align)
                       : NULL;
    return DP_LIKELY(staged) ? staged : dp_input_stage(input, size, align);
}

/* Opens a frame for an object, array, list or dictionary. */
dp_status dp_frame_open(dp_reader *reader, const dp_type *type, void *data, unsigned traits);

/* Checks that the innermost frame is complete, and stores what was staged for it. */
dp_status dp_frame_close(dp_reader *reader);

DP_INLINE void dp_frame_pop(dp_reader *reader)
{
    reader->lexer.input.scratch->staged = reader->top->staged_before;
    reader->top = reader->top->outer;
}

#if DP_SHORT_CUTS
dp_type_facts *dp_learn_facts(dp_reader *reader, const dp_type *type);

/* They last until the next call. */
DP_INLINE dp_type_facts *dp_facts_of(dp_reader *reader, const dp_type *type)
{
    for (dp_type_facts *facts = reader->facts; facts != reader->facts + DP_FACTS_KEPT; facts++)
        if (facts->type == type)
            return facts;
    return dp_learn_facts(reader, type);
}
#endif

DP_INLINE bool dp_reads_as_dict(const dp_type *type)
{
    return DP_CONFIG_FULL_READER && type->kind == DP_KIND_DICT;
}

/* Whether this build leaves out the reading of the type's kind. */
DP_INLINE bool dp_is_left_out(const dp_type *type)
{
    const unsigned kinds = 1 << DP_KIND_FLAGS | 1 << DP_KIND_REFERENCE | 1 << DP_KIND_ACCESSOR |
                           1 << DP_KIND_POLYMORPHIC | 1 << DP_KIND_DICT;
    return !DP_CONFIG_FULL_READER && kinds >> type->kind & 1;
}

/* Objects ------------------------------------------------------------------------------------- */

/* Finds the field for the key in `input.text`, or NULL. */
const dp_field_ *dp_object_find(dp_reader *reader, size_t *ordinal);

/* Notes that the field is given, once, and says where its value goes. Keys to ignore, and with a
 * NULL field the tag, reserved and unknown keys, are dealt with here. */
dp_status dp_object_give(dp_reader *reader, const dp_field_ *field, size_t ordinal, dp_slot *slot);

/* Follows dp_object_give for a value that is not null. */
dp_status dp_object_report(dp_reader *reader, const dp_field_ *field);

dp_status dp_object_finish(dp_reader *reader);

DP_INLINE bool dp_object_has(const dp_frame *frame, size_t ordinal)
{
    return frame->seen[ordinal / 32] >> ordinal % 32 & 1;
}

/* Notes that a field is given, for the first time. */
DP_INLINE void dp_object_mark(dp_frame *frame, const dp_field_ *field, size_t ordinal)
{
    frame->seen[ordinal / 32] |= UINT32_C(1) << ordinal % 32;
    frame->count = 1;
    frame->current = field;
    frame->as.object.expected = field + 1;
    frame->as.object.ordinal = ordinal + 1;
}

/* Opens a frame for a polymorphic value. A NULL `chosen` keeps the type that it has. */
dp_status dp_variant_open(dp_reader *reader, const dp_type *type, void *data,
                          const dp_type *chosen);

/* Takes the tag's value. Null chooses nothing. */
dp_status dp_variant_read_tag(dp_reader *reader, const dp_type *type, const dp_type **chosen);

/* Collections --------------------------------------------------------------------------------- */

/* Adds an item, with its defaults, to the innermost frame. */
dp_status dp_list_add(dp_reader *reader, dp_slot *slot);

/* Stores `count` items or entries, which are in place or in `run` and those before it. */
dp_status dp_list_finish(dp_reader *reader, const dp_type *type, void *data, const dp_run *run,
                         size_t count);

/* Stages and indexes the entries that the innermost frame's dictionary already has. */
dp_status dp_dict_start(dp_reader *reader);

/* Finds or adds the entry for the key in `input.text`. */
dp_status dp_dict_add(dp_reader *reader, dp_slot *slot);

/* Single values ------------------------------------------------------------------------------- */

/* Looks up the name in `input.text`. */
dp_status dp_read_reference(dp_reader *reader, const dp_type *type, void *data);

/* Stores flags that were gathered in `bits`, as the type that is shown. */
dp_status dp_read_gathered_flags(dp_reader *reader, const dp_type *type, void *data,
                                 const uint64_t *bits);

/* Records that the lexer's token is no way to write the type. */
dp_status dp_read_mismatch(dp_reader *reader, const dp_type *type);

/* Whether `input.text` is `word`, in any letter case unless reading is strict. */
bool dp_reader_text_is(const dp_reader *reader, const char *word);

#endif
