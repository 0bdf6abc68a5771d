/* What the steps of a load share: staging, outlines and reporting. */
#include "load.h"

/* Finding a failure's line costs a pass over its file. */
#define MOST_FAILURES 1000

void dp_load_report(dp_load *load, dp_status status, const dp_source *file, size_t offset,
                    const dp_record *record)
{
    if (file)
        status = dp_load_locate(load, status, file, offset);
    if (record)
        (void)dp_in_definition(load->error, record->listing.name, status);
    if (load->failures++ == 0) {
        load->status = status;
        if (load->first_error && load->first_error != load->error)
            *load->first_error = *load->error;
    }
    if (load->options->on_error)
        load->options->on_error(load->options->context, load->error);
    load->has_stopped =
        !load->options->on_error || status == DP_FULL || load->failures == MOST_FAILURES;
}

void dp_draft_report(dp_load *load, dp_draft *draft, dp_status status)
{
    draft->state = DP_DRAFT_BAD;
    dp_load_report(load, status, draft->text.file, draft->text.start, draft->record);
}

void *dp_load_stage(dp_load *load, size_t size, size_t align)
{
    void *room = dp_arena_stage(load->scratch, size, align);
    if (!room)
        (void)dp_arena_fail(load->scratch, load->error);
    return room;
}

dp_outline *dp_load_outline(dp_load *load, const dp_type *type)
{
    dp_outline **place = &load->outlines;
    while (*place && (*place)->type != type)
        place = &(*place)->next;
    dp_outline *outline = *place;
    if (outline) {
        *place = outline->next;
    } else {
        outline = dp_load_stage(load, sizeof *outline, _Alignof(dp_outline));
        if (!outline)
            return NULL;
        *outline =
            (dp_outline){.type = type, .member = dp_family_member(load->library->family, type)};
        for (unsigned key = 0; type->kind == DP_KIND_OBJECT && key < DP_RESERVED_COUNT; key++) {
            size_t ordinal;
            if (dp_find_field(type, load->keys[key], load->options->strict, &ordinal))
                outline->shared_keys |= (uint8_t)(1u << key);
        }
    }
    /* Files tend to keep the definitions of a type together. */
    outline->next = load->outlines;
    return load->outlines = outline;
}
