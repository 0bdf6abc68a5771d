/* Mounting a pack that is constant data. */
#include "../manager/batch.h"
#include "../type/type.h"
#include "pack.h"

const dp_row *dp_find_baked(const dp_pack *pack, const dp_full_name *name)
{
    const dp_baked_pack *baked = pack->baked;
    size_t low = 0;
    size_t high = baked->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        const dp_row *row = &baked->definitions[baked->by_name[middle]];
        int order = dp_name_order(name, row->name);
        if (order == 0)
            return row;
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    return NULL;
}

static const dp_pack_kind baked_kind = {.find = dp_find_baked};

dp_status dp_check_baked_against(const dp_library *library, const dp_pack *pack, bool all,
                                 dp_error *error)
{
    for (const dp_pack *other = library->first; other; other = other->next) {
        for (const dp_row *row = NULL; (row = dp_next_row(other, row));) {
            if (!all && !dp_is_abstract(row))
                continue;
            dp_full_name name = dp_whole_name(row->name);
            if (dp_find_baked(pack, &name))
                return dp_in_definition(error, row->name, dp_fail_name_taken(other, error));
        }
    }
    return DP_OK;
}

void dp_fill_patchable(const dp_baked_pack *baked)
{
    for (size_t at = 0; baked->origins && at < baked->count; at++) {
        const dp_row *row = &baked->definitions[at];
        if (baked->origins[at].value)
            dp_memcpy(dp_unconst(row->object), baked->origins[at].value, row->type->size);
    }
}

/* Concrete definitions have dataports, so for most names one miss in the manager settles it. */
static dp_status add_baked_row(dp_batch *batch, const dp_library *library, const dp_row *row,
                               dp_error *error)
{
    if (dp_is_abstract(row))
        return dp_check_name_free(library, NULL, row->name, error);
    dp_name name = dp_name_borrowed(row->name);
    dp_port_lock_state before = dp_port_lock();
    bool is_known =
        batch->manager->supplier || dp_search(batch->manager, name.text, name.key, NULL) >= 0;
    dp_port_unlock(before);
    dp_status status = dp_batch_add(batch, row->name, row->type, row->object);
    if (is_known && status != DP_NAME_CLASH)
        DP_TRY(dp_check_name_free(library, NULL, row->name, error));
    return status == DP_OK ? DP_OK : dp_fail_to_publish(batch->manager, status, error);
}

static dp_status add_baked(dp_batch *batch, const dp_library *library, const dp_pack *pack,
                           dp_error *error)
{
    for (const dp_row *row = NULL; (row = dp_next_row(pack, row));) {
        dp_status status = add_baked_row(batch, library, row, error);
        if (status != DP_OK)
            return dp_in_definition(error, row->name, status);
    }
    return dp_check_baked_against(library, pack, false, error);
}

dp_status dp_mount_baked(dp_library *library, dp_pack *pack, const dp_baked_pack *baked,
                         dp_error *error)
{
    DP_TRY(dp_check_unmounted(pack, error));
    pack->baked = baked;
    dp_batch batch;
    dp_batch_open(&batch, library->manager, NULL);
    dp_status status = add_baked(&batch, library, pack, error);
    if (status == DP_OK) {
        dp_fill_patchable(baked);
        dp_batch_make(&batch);
    }
    dp_batch_close(&batch);
    if (status == DP_OK) {
        dp_enlist_pack(library, pack, &baked_kind);
        dp_bind_waiters(library->manager);
    } else {
        pack->baked = NULL;
    }
    return status;
}
