#include "random_value.h"

#include "core/arena.h"
#include "kinds.h"
#include "property/collection.h"
#include "property/scalar.h"
#include "property/store.h"
#include "property/walk.h"
#include "test.h"

#define TEXT_MAX 24
#define ARENA_ITEMS_MAX 3

static uint64_t random_bits(uint32_t *seed)
{
    uint64_t bits = (uint64_t)random_next(seed) << 32;
    bits |= random_next(seed);
    uint32_t shift = random_below(seed, 64);
    const uint64_t choices[] = {
        bits,    bits >> shift, ~(bits >> shift), UINT64_C(1) << shift, (UINT64_C(1) << shift) - 1,
        bits % 3};
    return choices[random_below(seed, COUNT_OF(choices))];
}

static void randomise_number(const dp_type *type, void *data, uint32_t *seed)
{
    uint64_t bits;
    do
        bits = random_bits(seed);
    while (type->kind == DP_KIND_FLOAT && !dp_float_is_finite(type->size, bits));
    dp_put_bits_inline(data, type->size, type->kind == DP_KIND_BOOL ? bits & 1 : bits);
}

/* `first` starts the text unless it is 0, which keeps a dictionary's keys apart. */
static void randomise_string(const dp_type *type, void *data, char first, dp_arena *arena,
                             uint32_t *seed)
{
    static const char *const pieces[] = {" ",
                                         "\t",
                                         "\n",
                                         "\r",
                                         "\r\n",
                                         "\"",
                                         "'",
                                         "\\",
                                         "<",
                                         ">",
                                         "&",
                                         "&amp;",
                                         "]]>",
                                         "<!--",
                                         "//",
                                         "/*",
                                         "|",
                                         ",",
                                         "null",
                                         "12",
                                         "item",
                                         "_type",
                                         "_key",
                                         "a",
                                         "B",
                                         "\x7f",
                                         "\xc2\x85",
                                         "\xef\xbb\xbf",
                                         "\xef\xbf\xbd",
                                         "\xf0\x9f\x9a\x80"};
    char text[TEXT_MAX] = {first};
    size_t length = first != 0;
    size_t most = dp_type_is_in_arena(type) ? TEXT_MAX : type->size - 1;
    for (uint32_t left = dp_arena_room(arena) < 256 ? 0 : random_below(seed, 5); left > 0; left--) {
        dp_span piece = dp_span_of(pieces[random_below(seed, COUNT_OF(pieces))]);
        if (length + piece.length <= most) {
            memcpy(text + length, piece.bytes, piece.length);
            length += piece.length;
        }
    }
    assert_ok(dp_store_string(type, data, (dp_span){text, length}, arena, NULL));
}

static void *take_zeroed(const dp_type *type, size_t count, dp_arena *arena)
{
    size_t size = type->size * count;
    if (count == 0 || dp_arena_room(arena) < 256 + size)
        return NULL;
    return memset(dp_arena_keep(arena, size, dp_type_align(type)), 0, size);
}

static void randomise_length(const dp_type *type, void *data, dp_arena *arena, uint32_t *seed)
{
    bool in_arena = dp_type_is_in_arena(type);
    uint32_t count = random_below(seed, 1 + (in_arena ? ARENA_ITEMS_MAX : type->as.list.capacity));
    char *items = in_arena ? take_zeroed(type->item, count, arena) : dp_list_items(type, data);
    dp_list_put(type, data, items, items ? count : 0);
    for (uint32_t at = 0; items && type->kind == DP_KIND_DICT && at < count; at++) {
        const dp_field_ *key = dp_dict_key_field(type);
        char first = "\0xyz"[at];
        randomise_string(key->type, items + (size_t)at * type->item->size + key->offset, first,
                         arena, seed);
    }
}

static void randomise_variant(const dp_type *type, void *data, dp_arena *arena, uint32_t *seed)
{
    const dp_family *family = type->as.variant.family;
    size_t choice = random_below(seed, (uint32_t)dp_family_count(family) + 1);
    const dp_type *held = choice < dp_family_count(family) ? dp_family_type(family, choice) : NULL;
    void *object = held ? take_zeroed(held, 1, arena) : NULL;
    dp_put_variant(data, (dp_variant){object, object ? held : NULL});
}

// NOLINTNEXTLINE(misc-no-recursion): the arena bounds it.
void randomise(const dp_type *type, void *data, dp_arena *arena, uint32_t *seed)
{
    if (type->kind == DP_KIND_ACCESSOR)
        type = type->as.accessor.stored;
    if (dp_type_is_number(type)) {
        randomise_number(type, data, seed);
    } else if (type->kind == DP_KIND_STRING) {
        randomise_string(type, data, '\0', arena, seed);
    } else if (type->kind == DP_KIND_REFERENCE) {
        uint32_t choice = random_below(seed, TARGET_COUNT + 1);
        dp_put_pointer(data, choice < TARGET_COUNT ? &targets[choice] : NULL);
    } else if (type->kind == DP_KIND_POLYMORPHIC) {
        randomise_variant(type, data, arena, seed);
    } else if (type->kind == DP_KIND_LIST || type->kind == DP_KIND_DICT) {
        randomise_length(type, data, arena, seed);
    }
    dp_children children;
    if (dp_children_open(&children, type, data))
        for (dp_child child; dp_children_next(&children, &child);)
            randomise(child.type, child.data, arena, seed);
}
