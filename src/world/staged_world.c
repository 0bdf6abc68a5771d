#include "staged_world.h"

#include "../core/error.h"
#include "../machine/parts.h"
#include "../machine/snapshots.h"
#include "../pool/pool.h"
#include "../property/value.h"
#include "../type/shapes.h"
#include "machine_fields.h"

dp_room_sizes_ dp_machine_field_sizes(const dp_machine_field_ *field)
{
    return field->sizes.capacity > 0 ? field->sizes
                                     : (dp_room_sizes_){.capacity = field->plain_capacity};
}

/* Clearing the live world --------------------------------------------------------------------- */

typedef dp_status machine_visitor(dp_instance_ *instance, dp_error *error);

static dp_status refuse_if_running(dp_instance_ *instance, dp_error *error)
{
    return dp_is_running(instance) ? DP_FAIL(error, DP_REFERENCED, "the machine is running")
                                   : DP_OK;
}

static dp_status mark_machine(dp_instance_ *instance, dp_error *error)
{
    (void)error;
    dp_mark_to_stop(instance);
    return DP_OK;
}

static dp_status stop_machines_like(dp_instance_ *instance, dp_error *error)
{
    (void)error;
    dp_stop_marked(instance->behaviour);
    return DP_OK;
}

static dp_status sweep_value(machine_visitor *visit, dp_property value, bool takes_unsaved,
                             dp_error *error)
{
    dp_light_walk walk;
    dp_status status = DP_OK;
    dp_light_walk_start(&walk, value.type, value.data);
    while (status == DP_OK && dp_next_started_machine(&walk, takes_unsaved))
        status = visit(walk.at.data, error);
    return dp_light_walk_end(&walk, status, error);
}

/* Visits each started machine that the load will overwrite. */
static dp_status sweep_world(machine_visitor *visit, const dp_staged_world *staged, dp_error *error)
{
    const dp_family *family = staged->world->family;
    if (staged->state)
        DP_TRY(sweep_value(visit, staged->world->state, false, error));
    void *each;
    for (dp_handle at = {0}; family && (each = dp_pool_next_any(family, NULL, &at));)
        DP_TRY(sweep_value(visit, dp_pool_property(family, each), true, error));
    return DP_OK;
}

static void stop_all_machines(const dp_staged_world *staged)
{
    (void)sweep_world(mark_machine, staged, NULL);
    (void)sweep_world(stop_machines_like, staged, NULL);
}

/* Generations stay, so that handles to what lay past the saved slots stay stale. */
static void empty_pool(const dp_member_ *member)
{
    for (size_t slot = 1; slot <= member->pool->peak; slot++) {
        dp_tag_ *tag = dp_tag_of_(dp_pool_instance(member, slot));
        tag->generation += tag->link == slot;
        tag->link = 0;
    }
    member->pool->first_free = member->pool->peak = member->pool->used = 0;
}

/* Filling it ---------------------------------------------------------------------------------- */

static void fill_pool(const dp_staged_pool *staged)
{
    const dp_member_ *member = staged->member;
    for (size_t slot = 1; slot <= staged->slot_count; slot++) {
        const dp_staged_slot *saved = &staged->slots[slot - 1];
        char *instance = dp_pool_instance(member, slot);
        *dp_tag_of_(instance) = (dp_tag_){saved->generation, member->type->rank->member,
                                          saved->instance ? (uint16_t)slot : saved->next_free};
        if (saved->instance)
            dp_memcpy(instance, saved->instance, member->type->size);
    }
    member->pool->first_free = staged->first_free;
    member->pool->peak = (dp_count_)staged->slot_count;
    member->pool->used = (dp_count_)(staged->slot_count - staged->free_count);
}

/* Only what is saved is copied, since hooks may have changed the rest after it was staged. */
static void fill_state(const dp_property *state, const char *staged)
{
    dp_light_walk walk;
    for (dp_light_walk_start(&walk, state->type, staged); dp_light_walk_next(&walk);) {
        const dp_type *type = walk.at.type;
        bool is_saved = !walk.at.field || (!(walk.at.field->flags & DP_FIELD_NOT_SAVED_) &&
                                           type->kind != DP_KIND_OPAQUE);
        bool has_parts = (type->kind == DP_KIND_OBJECT && !dp_type_is_union(type)) ||
                         (type->kind == DP_KIND_ARRAY && !dp_type_is_number(type->item));
        if (is_saved && has_parts)
            continue;
        if (is_saved)
            dp_copy_shallow(type, (char *)state->data + ((char *)walk.at.data - staged),
                            walk.at.data);
        if (walk.step == DP_STEP_OPEN)
            dp_light_walk_skip(&walk);
    }
    /* A union or a list may have brought the image of a machine that has since been stopped. */
    for (dp_light_walk_start(&walk, state->type, state->data);
         dp_next_started_machine(&walk, false);)
        dp_memset(walk.at.data, 0, walk.at.type->size);
}

static dp_status start_saved_machine(const dp_staged_machine *saved)
{
    dp_behaviour *behaviour = saved->behaviour;
    if (saved->field->sizes.capacity > 0)
        return saved->field->start(saved->instance, behaviour, saved->object, behaviour->object,
                                   saved->field->sizes);
    return dp_machine_start_(saved->instance, behaviour, saved->object, behaviour->object,
                             saved->field->plain_capacity);
}

/* The `destroy` hooks run while the old world is whole, and the trace hooks once the new one is. */
dp_status dp_world_commit(const dp_staged_world *staged, dp_error *error)
{
    const dp_world *world = staged->world;
    DP_TRY(sweep_world(refuse_if_running, staged, error));
    stop_all_machines(staged);
    void *each;
    for (dp_handle at = {0}; world->family && (each = dp_pool_next_any(world->family, NULL, &at));)
        (void)dp_pool_free_any(world->family, each);
    /* What the hooks made goes without hooks, so that this ends. */
    stop_all_machines(staged);
    for (size_t at = 0; world->family && at < dp_family_count(world->family); at++)
        if (world->family->members[at].pool)
            empty_pool(&world->family->members[at]);
    for (size_t at = 0; at < staged->pool_count; at++)
        if (staged->pools[at].member)
            fill_pool(&staged->pools[at]);
    if (staged->state)
        fill_state(&world->state, staged->state);
    for (const dp_staged_machine *saved = staged->machines; saved; saved = saved->next)
        if (start_saved_machine(saved) == DP_OK)
            dp_snapshot_apply(&saved->snapshot, saved->instance);
    for (const dp_staged_machine *saved = staged->machines; saved; saved = saved->next)
        if (saved->instance->behaviour)
            dp_snapshot_report(&saved->snapshot, saved->instance);
    return DP_OK;
}
