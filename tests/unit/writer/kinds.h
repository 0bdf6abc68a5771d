/* Types with every kind of value, in the combinations that a syntax finds awkward. */
#ifndef KINDS_H
#define KINDS_H

#include <dataport/type.h>
#include <dataport/writer.h>

typedef struct shape {
    int16_t id;
} shape;

typedef struct circle {
    shape base;
    float radius;
} circle;

typedef struct item {
    shape base;
} item;

typedef struct group {
    shape base;
    DP_VARIANT(shape) first;
} group;

/* Its fields have the names that a list would give its items. */
typedef struct slot {
    int8_t item;
    bool item_;
} slot;

typedef struct chunk {
    char encoding[8];
    uint8_t options;
    int16_t cells[3];
    uint8_t cell_count;
} chunk;

typedef struct caption {
    const char *words;
    int8_t size;
} caption;

typedef struct nothing {
    int32_t cache;
} nothing;

typedef int16_t pair[2];

typedef struct words {
    const dp_text *items;
    uint16_t count;
} words;

typedef struct tally {
    char key[6];
    int8_t value;
} tally;

typedef struct tallies {
    tally entries[2];
    uint8_t count;
} tallies;

typedef struct named_words {
    const char *key;
    words value;
} named_words;

typedef struct named_caption {
    const char *key;
    caption value;
} named_caption;

typedef struct scalars {
    bool flag;
    int8_t i8;
    uint16_t u16;
    int32_t i32;
    int64_t i64;
    uint64_t u64;
    float f32;
    double f64;
    int16_t q8;
    uint64_t q40;
    int8_t mood;
    int8_t options;
    uint64_t wide_options;
    uint16_t inverted;
    char label[8];
    const char *text;
    const shape *target;
} scalars;

typedef struct everything {
    scalars base;
    pair grid[2];
    words lines[2];
    uint8_t line_count;
    const shape *targets[2];
    uint8_t target_count;
    DP_VARIANT(shape) shapes[2];
    uint8_t shape_count;
    DP_VARIANT(shape) tagged;
    DP_VARIANT(shape) repeated_shapes[2];
    uint8_t repeated_shape_count;
    const slot *slots;
    uint32_t slot_count;
    int16_t repeated[2];
    int8_t repeated_count;
    pair repeated_pairs[2];
    uint8_t repeated_pair_count;
    caption captions[2];
    uint8_t caption_count;
    int8_t option_list[2];
    uint8_t option_count;
    bool switches[2];
    const double *reals;
    size_t real_count;
    nothing nothings[2];
    uint8_t nothing_count;
    chunk data;
    tallies tables[2];
    uint8_t table_count;
    const named_words *index;
    uint8_t index_count;
    named_caption subtitles[2];
    uint8_t subtitle_count;
} everything;

typedef struct gauge {
    double level;
    const shape *target;
    uint16_t inverted;
    int8_t mood;
} gauge;

typedef struct slot_list {
    slot items[2];
    uint8_t count;
} slot_list;

typedef struct named_slots {
    char key[4];
    slot_list value;
} named_slots;

typedef struct named_shape {
    const char *key;
    DP_VARIANT(shape) value;
} named_shape;

/* Each XML option on each kind of item. It is no larger than `everything`. */
typedef struct oddities {
    dp_text strings[2];
    const shape *targets[2];
    int8_t options[2];
    int8_t moods[2];
    uint16_t inverted[2];
    int32_t wrapped[2];
    caption captions[2];
    words lines[2];
    tallies tables[2];
    gauge gauges[2];
    tally scores[2];
    named_slots racks[2];
    named_shape shapes[2];
    DP_VARIANT(shape) circles[2];
    DP_VARIANT(shape) loot[2];
    uint8_t counts[13];
} oddities;

typedef struct tree {
    const struct tree *branches;
    uint8_t count;
} tree;

DP_DECLARE(shape);
DP_DECLARE(circle);
DP_DECLARE(group);
DP_DECLARE(caption);
DP_DECLARE(chunk);
DP_DECLARE(nothing);
DP_DECLARE(words);
DP_DECLARE(tallies);
DP_DECLARE(scalars);
DP_DECLARE(everything);
DP_DECLARE(oddities);
DP_DECLARE(tree);

/* What references point to. Past the count come one with no name and one with a padded name. */
#define TARGET_COUNT 3
extern const shape targets[TARGET_COUNT + 2];
extern const char *const target_names[TARGET_COUNT + 2];
const char *name_of_target(void *context, const dp_type *type, const void *object);

#endif
