/* Records form a binary tree that branches on the bits of a name's hash. It is balanced in whatever
 * order names come, and never has to grow or be rebuilt. */
#include "records.h"

#include "../core/index.h"

#define HASH_MASK 0x7fffffffu

/* The port's hash cannot take a name in two parts. */
uint32_t dp_hash_full_name(const dp_full_name *name)
{
    uint32_t hash = dp_index_hash_add(DP_INDEX_HASH_START, name->prefix);
    return dp_index_hash_end(dp_index_hash_add(hash, name->rest)) & HASH_MASK;
}

/* Where the name's record is, or would go. */
static dp_record **find_place(dp_record **place, const dp_full_name *name, uint32_t hash)
{
    for (uint32_t path = hash; *place; path >>= 1) {
        dp_record *record = *place;
        if (record->hash == hash && dp_name_order(name, record->listing.name) == 0)
            break;
        place = &record->branches[path & 1];
    }
    return place;
}

dp_record *dp_record_find(const dp_records_ *records, const dp_full_name *name)
{
    dp_record *root = records->root;
    return *find_place(&root, name, dp_hash_full_name(name));
}

dp_record *dp_record_intern(dp_records_ *records, const dp_full_name *name, dp_arena *arena)
{
    uint32_t hash = dp_hash_full_name(name);
    dp_record **place = find_place(&records->root, name, hash);
    if (*place)
        return *place;
    size_t length = name->prefix.length + name->rest.length;
    dp_record *record = dp_arena_keep(arena, sizeof *record + length + 1, _Alignof(dp_record));
    if (!record)
        return NULL;
    char *text = (char *)(record + 1);
    dp_memmove(text + name->prefix.length, name->rest.bytes, name->rest.length);
    dp_memcpy(text, name->prefix.bytes, name->prefix.length);
    text[length] = '\0';
    *record = (dp_record){.listing.name = text, .hash = hash & HASH_MASK};
    return *place = record;
}

void dp_record_append(dp_records_ *records, dp_record *record)
{
    record->next = NULL;
    *(records->last ? &records->last->next : &records->first) = record;
    records->last = record;
}

bool dp_records_keep(const dp_records_ *records, const dp_listing *old)
{
    dp_full_name name = dp_whole_name(old->name);
    const dp_record *successor = dp_record_find(records, &name);
    return successor && successor->listing.object == old->object;
}

void dp_release_listing(const dp_library *library, const dp_listing *listing)
{
    if (!dp_is_abstract(listing))
        dp_pool_give(dp_family_member(library->family, listing->type), dp_unconst(listing->object));
}

void *dp_take_body(const dp_member_ *member, dp_error *error)
{
    void *body = dp_pool_take(member);
    if (!body)
        (void)DP_FAIL(error, DP_FULL, "the pool of %s is full: it holds %zu",
                      dp_type_name(member->type), (size_t)member->capacity);
    return body;
}

dp_status dp_check_name(const dp_full_name *name, dp_error *error)
{
    size_t length = name->prefix.length + name->rest.length;
    if (length == 0 || length > DP_NAME_LIMIT)
        return DP_FAIL(error, DP_BAD_NAME, "a name has from 1 to %zu bytes, and this has %zu",
                       (size_t)DP_NAME_LIMIT, length);
    for (size_t at = 0; at < name->rest.length; at++)
        if (name->rest.bytes[at] == '\0')
            return DP_FAIL(error, DP_BAD_NAME, "a name cannot hold a NUL");
    return DP_OK;
}

dp_status dp_check_not_baked(const dp_pack *pack, dp_error *error)
{
    if (pack->baked)
        return DP_FAIL(error, DP_READ_ONLY, "the pack \"%s\" is baked", dp_pack_name(pack));
    return DP_OK;
}

dp_status dp_fail_unpooled(const dp_member_ *member, const dp_type *type, dp_error *error)
{
    return DP_FAIL(error, DP_WRONG_TYPE, "there can be no definition of type %s, which %s",
                   dp_type_name(type),
                   member && member->is_abstract ? "is abstract" : "has no pool in the library");
}

dp_status dp_check_target(const dp_listing *target, const dp_type *base, dp_error *error)
{
    dp_span name = {target->name, DP_CONFIG_MESSAGES ? dp_strlen(target->name) : 0};
    if (dp_is_abstract(target))
        return DP_FAIL(error, DP_NOT_FOUND, "\"%.*s\" is abstract, so nothing can refer to it",
                       DP_SPAN_ARGS(name));
    if (!dp_type_is_a(target->type, base))
        return DP_FAIL(error, DP_WRONG_TYPE, "expected type %s, but \"%.*s\" has type %s",
                       dp_type_name(base), DP_SPAN_ARGS(name), dp_type_name(target->type));
    return DP_OK;
}

static const dp_listing *find_loaded(const dp_pack *pack, const dp_full_name *name)
{
    const dp_record *record = dp_record_find(&pack->records, name);
    return record && record->listing.type ? &record->listing : NULL;
}

static void release_loaded(dp_pack *pack)
{
    for (const dp_record *record = pack->records.first; record; record = record->next)
        dp_release_listing(pack->library, &record->listing);
    pack->peak = dp_pack_usage(pack).peak;
    pack->records = (dp_records_){0};
    pack->refers_out = false;
    pack->floor = 0;
    dp_arena_clear(&pack->arena);
}

const dp_pack_kind dp_loaded_kind = {find_loaded, dp_check_holder, release_loaded};
