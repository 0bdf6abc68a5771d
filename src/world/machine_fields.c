#include "machine_fields.h"

#include "../core/arena.h"
#include "../core/error.h"
#include "../type/shapes.h"

const dp_type dp_state_text_ = {.size = DP_SHOWN_MAX_, .kind = DP_KIND_STRING};

/* A long name is cut between characters. */
void dp_show_machine_(const void *instance, void *text)
{
    dp_span name = dp_span_of(dp_machine_state_(instance));
    while (name.length >= DP_SHOWN_MAX_ || ((uint8_t)name.bytes[name.length] & 0xc0) == 0x80)
        name.length--;
    ((char *)dp_memcpy(text, name.bytes, name.length))[name.length] = '\0';
}

/* What is shown may be written back, and nothing else. */
bool dp_keep_machine_(void *instance, const void *text)
{
    char shown[DP_SHOWN_MAX_];
    dp_show_machine_(instance, shown);
    return dp_span_is(dp_span_of(shown), text);
}

bool dp_next_started_machine(dp_light_walk *walk, bool takes_unsaved)
{
    while (dp_light_walk_next(walk)) {
        const dp_type *type = walk->at.type;
        if (dp_type_is_machine(type)) {
            if (((const dp_instance_ *)walk->at.data)->behaviour)
                return true;
        } else if (walk->step == DP_STEP_OPEN &&
                   ((!takes_unsaved && walk->at.field &&
                     walk->at.field->flags & DP_FIELD_NOT_SAVED_) ||
                    (dp_type_is_sequence(type) && dp_type_is_number_or_text(type->item)))) {
            dp_light_walk_skip(walk);
        }
    }
    return false;
}

void *dp_machine_object(const dp_behaviour *behaviour, const dp_type *type, void *data, void *outer)
{
    dp_property held = {type, data, false};
    if (type->kind == DP_KIND_POLYMORPHIC)
        held = dp_property_target(held);
    return held.type && dp_type_is_a(dp_unalias(held.type), behaviour->object) ? held.data : outer;
}

static void describe_snapshot(dp_snapshot_description *made, const dp_type *packet)
{
    dp_memset(made, 0, sizeof *made);
    made->type = *DP_TYPE(dp_snapshot);
    if (packet->kind == DP_KIND_OPAQUE)
        return;
    made->type.rank = NULL;
    made->type.parent = DP_TYPE(dp_snapshot);
    made->type.as.object = (dp_object_info_){made->fields, 1};
    made->packets.size = sizeof(dp_snapshot);
    made->packets.align_log2 = made->type.align_log2;
    made->packets.kind = DP_KIND_LIST;
    made->packets.traits = DP_TRAIT_IN_ARENA_;
    made->packets.detail = sizeof(uint8_t);
    made->packets.item = packet;
    made->packets.as.list = (dp_list_info_){UINT8_MAX, offsetof(dp_snapshot, packets),
                                            offsetof(dp_snapshot, packet_count)};
    made->fields[0].key = "packets";
    made->fields[0].key_length = sizeof "packets" - 1;
    made->fields[0].type = &made->packets;
}

dp_status dp_describe_snapshots(const dp_world *world, dp_arena *scratch,
                                dp_snapshot_description **described, dp_error *error)
{
    size_t count = 0;
    while (world->behaviours && world->behaviours[count])
        count++;
    *described = dp_arena_stage(scratch, count * sizeof **described, _Alignof(dp_type));
    if (!*described)
        return dp_arena_fail(scratch, error);
    for (size_t at = 0; at < count; at++)
        describe_snapshot(&(*described)[at], world->behaviours[at]->packet);
    return DP_OK;
}
