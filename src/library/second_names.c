#include "second_names.h"

#include "../core/arena.h"
#include "records.h"

static bool is_leaving(const dp_row *row, const dp_records_ *staying)
{
    return !dp_is_abstract(row) && !(staying && dp_records_keep(staying, row));
}

static bool lies_in_arena(const dp_pack *pack, const void *address)
{
    return (uintptr_t)address - (uintptr_t)pack->arena.bytes - pack->floor <
           dp_arena_kept(&pack->arena) - pack->floor;
}

/* One at a definition's own address is found through the manager's index, and is not counted. */
static bool lies_in_leaving(const dp_pack *pack, const dp_records_ *staying, const char *address)
{
    const dp_family *family = pack->library->family;
    for (const dp_member_ *member = family->members; member < family->end; member++) {
        size_t offset = (uintptr_t)address - (uintptr_t)member->room;
        dp_definition found;
        if (offset < (size_t)member->stride * member->capacity)
            return offset % member->stride != 0 &&
                   dp_definition_at(pack->library, address - offset % member->stride, &found) &&
                   found.pack == pack && is_leaving(found.cursor_, staying);
    }
    return false;
}

dp_status dp_check_second_names(dp_pack *pack, const dp_records_ *staying, dp_error *error)
{
    pack->has_inner_names = false;
    for (dp_dataport each = {0}; dp_manager_next(pack->library->manager, NULL, NULL, &each);) {
        if (!lies_in_arena(pack, each.object) && !lies_in_leaving(pack, staying, each.object))
            continue;
        if (each.links > 0)
            return DP_FAIL(error, DP_REFERENCED,
                           "the dataport \"%s\" lies in this pack, and a link is attached",
                           each.name);
        pack->has_inner_names = true;
    }
    return DP_OK;
}

void dp_drop_second_names(dp_manager *manager, const dp_pack *pack, const dp_records_ *staying)
{
    for (const dp_record *old = pack->records.first; old; old = old->next)
        if (is_leaving(&old->row, staying))
            (void)dp_object_deregister_forced(manager, old->row.object);
    for (dp_dataport each = {0};
         pack->has_inner_names && dp_manager_next(manager, NULL, NULL, &each);) {
        bool goes = lies_in_arena(pack, each.object);
        for (const dp_record *old = pack->records.first; old && !goes; old = old->next)
            goes = (uintptr_t)each.object - (uintptr_t)old->row.object < old->row.type->size &&
                   is_leaving(&old->row, staying);
        if (goes)
            (void)dp_object_deregister_forced(manager, each.object);
    }
}
