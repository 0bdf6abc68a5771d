#include "growing.h"

#include "../core/arena.h"
#include "key_index.h"

/* Smaller collections are as cheap to copy and to scan. */
#define LEAST_LARGE 16
#define LEAST_INDEXED 64

typedef struct growing_head {
    uintptr_t seal; /* made from the addresses of the items and their type */
    uint32_t count; /* another copy of the owner may have grown them, and then this differs */
    uint32_t capacity;
    uint32_t added;
    uint32_t places; /* of the index that lies before the header; 0 without one */
} growing_head;

static uintptr_t seal_for(const dp_type *type, const void *items)
{
    return ~((uintptr_t)items * 0x9e3779b1u + (uintptr_t)type);
}

/* NULL unless the items have a header that is up to date. */
static growing_head *growing_head_of(const dp_type *type, const void *data, const dp_arena *arena)
{
    size_t count = dp_list_count(type, data);
    if (!arena || !dp_type_is_in_arena(type) || count < LEAST_LARGE)
        return NULL;
    char *items = dp_list_items(type, data);
    size_t offset = (uintptr_t)items - (uintptr_t)arena->bytes;
    if (offset < sizeof(growing_head) || offset > dp_arena_kept(arena) ||
        (uintptr_t)items % _Alignof(growing_head) != 0)
        return NULL;
    growing_head *head = (growing_head *)(void *)items - 1, found;
    dp_memcpy(&found, head, sizeof found);
    bool is_ours = found.seal == seal_for(type, items) && found.count == count &&
                   (uint64_t)found.capacity * type->item->size <= dp_arena_kept(arena) - offset;
    return is_ours ? head : NULL;
}

static dp_key_index index_before(growing_head *head)
{
    return (dp_key_index){(uint32_t *)(void *)head - head->places, head->places};
}

/* Moves the items to a block with a header, unless that would take more than `most` bytes. */
static growing_head *move_with_spare(const dp_type *type, void *data, dp_arena *arena, size_t added,
                                     size_t most)
{
    size_t count = dp_list_count(type, data), size = type->item->size;
    size_t capacity = count + 1 + added, align = dp_type_align(type->item);
    capacity = capacity < type->as.list.capacity ? capacity : type->as.list.capacity;
    align = align > _Alignof(growing_head) ? align : _Alignof(growing_head);
    bool is_indexed = type->kind == DP_KIND_DICT && added >= LEAST_LARGE;
    size_t places = is_indexed ? dp_key_index_size(capacity) : 0;
    size_t before = (places * sizeof(uint32_t) + sizeof(growing_head) + align - 1) & (0 - align);
    uint64_t total = before + (uint64_t)capacity * size;
    char *items = total <= most ? dp_arena_keep(arena, (size_t)total, align) : NULL;
    if (!items)
        return NULL;
    items += before;
    dp_list_put(type, data, dp_memcpy(items, dp_list_items(type, data), count * size), count);
    growing_head *head = (growing_head *)(void *)items - 1;
    *head = (growing_head){seal_for(type, items), (uint32_t)count, (uint32_t)capacity,
                           (uint32_t)added, (uint32_t)places};
    if (is_indexed)
        dp_key_index_fill(index_before(head), type, data);
    return head;
}

dp_status dp_grow_with_spare(const dp_type *type, void *data, dp_arena *arena, void **item,
                             dp_error *error)
{
    size_t count = dp_list_count(type, data), size = type->item->size;
    if (!arena || !dp_type_is_in_arena(type) || count < LEAST_LARGE ||
        count == type->as.list.capacity)
        return dp_list_grow(type, data, arena, item, error);
    growing_head *head = growing_head_of(type, data, arena);
    if (!head || head->capacity == count) {
        /* What is last in the arena grows in place. It moves only for an index, and only where
         * room is plentiful. */
        if (dp_list_items(type, data) + count * size != dp_arena_next(arena))
            head = move_with_spare(type, data, arena, head ? head->added : 0, SIZE_MAX);
        else if (type->kind == DP_KIND_DICT && count >= LEAST_INDEXED)
            head = move_with_spare(type, data, arena, count, dp_arena_room(arena) / 8);
        else
            head = NULL;
    }
    if (!head)
        return dp_list_grow(type, data, arena, item, error);
    *item = dp_list_items(type, data) + count * size;
    dp_apply_defaults(type->item, *item);
    dp_list_put(type, data, dp_list_items(type, data), ++head->count);
    head->added++;
    return DP_OK;
}

bool dp_growing_has_key(const dp_type *type, const void *data, const dp_arena *arena, dp_span key)
{
    growing_head *head = growing_head_of(type, data, arena);
    if (!head || head->places == 0)
        return dp_dict_find(type, data, key) != NULL;
    return *dp_key_place(index_before(head), type, data, key) != 0;
}

void dp_growing_note_key(const dp_type *type, const void *data, const dp_arena *arena)
{
    growing_head *head = growing_head_of(type, data, arena);
    if (!head || head->places == 0)
        return;
    const char *last = dp_list_items(type, data) + (size_t)(head->count - 1) * type->item->size;
    *dp_key_place(index_before(head), type, data, dp_entry_key(type, last)) = head->count;
}
