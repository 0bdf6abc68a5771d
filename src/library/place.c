#include "place.h"

#include "../pool/pool.h"
#include "../type/defaults.h"
#include "../type/type.h"
#include "records.h"
#include "references.h"
#include "required.h"

#define MOST_PARENTS_NAMED 8

/* The address that a reload must keep for this definition, or NULL. */
static const void *live_address(const dp_load *load, const dp_row *row)
{
    if (!load->pack->library)
        return NULL;
    dp_full_name name = dp_whole_name(row->name);
    const dp_row *live = dp_loaded_kind.find(load->pack, &name);
    return live && live->type == row->type && !dp_is_abstract(live) ? live->object : NULL;
}

static dp_status place_as(dp_load *load, dp_draft *draft, const dp_type *type)
{
    dp_type_cache *cache = dp_load_cache(load, type);
    if (!cache)
        return DP_FULL;
    if (type->kind != DP_KIND_OBJECT)
        return DP_FAIL(load->error, DP_WRONG_TYPE,
                       "a definition's type has fields, and %s has none", dp_type_name(type));
    if (draft->is_abstract) {
        draft->data = dp_keep_or_fail(&load->arena, type->size, dp_type_align(type), load->error);
    } else {
        if (!dp_is_pooled(cache->member))
            return dp_fail_unpooled(cache->member, type, load->error);
        draft->data = dp_take_pooled(cache->member, load->error);
    }
    if (!draft->data)
        return DP_FULL;
    draft->cache = cache;
    dp_apply_defaults(type, draft->data);
    DP_TRY(dp_required_start(load, draft, cache));

    dp_row *row = &draft->record->row;
    row->type = type;
    row->given = draft->is_abstract ? draft->given : NULL;
    const void *live = draft->is_abstract ? NULL : live_address(load, row);
    row->object = live ? live : draft->data;
    return DP_OK;
}

void dp_unplace_draft(dp_draft *draft)
{
    if (draft->data && !draft->is_abstract)
        dp_pool_give(draft->cache->member, draft->data);
    draft->data = NULL;
    draft->record->parent = NULL;
    draft->record->row = (dp_row){.name = draft->record->row.name};
}

void dp_queue_draft(dp_load *load, dp_draft *draft)
{
    draft->state = DP_DRAFT_PLACED;
    draft->next_to_build = NULL;
    *load->to_build_end = draft;
    load->to_build_end = &draft->next_to_build;
}

static dp_draft *parent_draft(const dp_draft *draft)
{
    return draft->record->parent ? draft->record->parent->draft : NULL;
}

static void report_at_extends(dp_load *load, dp_draft *draft, dp_status status)
{
    draft->state = DP_DRAFT_BAD;
    dp_load_report(load, status, draft->text.file, draft->extends_at, draft->record);
}

static void find_parent(dp_load *load, dp_draft *draft)
{
    dp_span name = dp_load_short_name(load, draft->extends);
    dp_draft *own = draft->extends->draft;
    /* Behind a prefix, "hull" may extend the "hull" of another pack. */
    dp_match parent = own && own != draft ? (dp_match){&own->record->row, own, NULL}
                                          : dp_load_find(load, name, draft);
    draft->parent = parent.row;
    draft->record->parent = parent.draft ? parent.draft->record : NULL;
    if (!parent.row && load->lost_names)
        draft->state = DP_DRAFT_BAD;
    else if (!parent.row)
        report_at_extends(load, draft, dp_fail_unknown_name(load, name));
}

static void name_parents(const dp_draft *start, dp_error *error)
{
    const dp_draft *draft = start;
    for (size_t count = 0; count < MOST_PARENTS_NAMED; count++) {
        draft = parent_draft(draft);
        dp_span name = dp_span_of(draft->record->row.name);
        dp_error_add(error, "%s extends \"%.*s\"", count > 0 ? ", which" : "", DP_SPAN_ARGS(name));
        if (draft == start)
            return;
    }
    dp_error_add(error, ", and so on");
}

static void report_cycle(dp_load *load, dp_draft *draft)
{
    dp_span name = dp_span_of(draft->record->row.name);
    (void)DP_FAIL(load->error, DP_CYCLE, "parents form a cycle: \"%.*s\"", DP_SPAN_ARGS(name));
    DP_MESSAGE(name_parents(draft, load->error));
    report_at_extends(load, draft, DP_CYCLE);
}

/* Goes up to the first ancestor that needs nothing more, and returns the last draft on the way.
 * Each is linked to the child below it, so the way back down needs no stack. */
static dp_draft *climb(dp_load *load, dp_draft *draft)
{
    dp_draft *child = NULL;
    while (draft && draft->state == DP_DRAFT_SCANNED) {
        draft->state = DP_DRAFT_CLIMBED;
        draft->next_to_build = child;
        if (draft->extends)
            find_parent(load, draft);
        child = draft;
        draft = parent_draft(draft);
    }
    if (draft && draft->state == DP_DRAFT_CLIMBED)
        report_cycle(load, draft);
    return child;
}

static const dp_type *choose_type(const dp_load *load, const dp_draft *draft)
{
    const dp_type *fallback = load->options->default_type;
    if (draft->text.type || !draft->parent)
        return draft->text.type ? draft->text.type : fallback;
    /* The default type also serves where the parent's can have no instances. */
    const dp_type *inherited = draft->parent->type;
    if (!fallback || fallback == inherited || !dp_type_is_a(fallback, inherited))
        return inherited;
    const dp_member_ *member = dp_family_member(load->library->family, inherited);
    return dp_is_pooled(member) ? inherited : fallback;
}

static dp_status check_type(const dp_load *load, const dp_draft *draft, const dp_type *type)
{
    if (!type)
        return DP_FAIL(load->error, DP_MISSING, "it needs \"%s\" or \"%s\" to give it a type",
                       load->keys[DP_RESERVED_TYPE].bytes, load->keys[DP_RESERVED_EXTENDS].bytes);
    if (draft->parent && !dp_type_is_a(type, draft->parent->type))
        return DP_FAIL(load->error, DP_WRONG_TYPE, "type %s cannot extend \"%s\", whose type is %s",
                       dp_type_name(type), draft->parent->name, dp_type_name(draft->parent->type));
    return DP_OK;
}

dp_status dp_place_draft(dp_load *load, dp_draft *draft)
{
    const dp_type *type = choose_type(load, draft);
    DP_TRY(check_type(load, draft, type));
    return place_as(load, draft, type);
}

static void place_or_report(dp_load *load, dp_draft *draft)
{
    const dp_draft *parent = parent_draft(draft);
    if (draft->state == DP_DRAFT_BAD || (parent && parent->state != DP_DRAFT_PLACED)) {
        draft->state = DP_DRAFT_BAD;
        return;
    }
    dp_status status = dp_place_draft(load, draft);
    if (status == DP_OK)
        dp_queue_draft(load, draft);
    else if (draft->parent && !dp_type_is_a(choose_type(load, draft), draft->parent->type))
        report_at_extends(load, draft, status);
    else
        dp_draft_report(load, draft, status);
}

void dp_place_drafts(dp_load *load)
{
    for (dp_draft *draft = load->drafts; draft && !load->has_stopped; draft = draft->next) {
        if (draft->state != DP_DRAFT_SCANNED)
            continue;
        for (dp_draft *top = climb(load, draft); top && !load->has_stopped;) {
            dp_draft *child = top->next_to_build;
            place_or_report(load, top);
            top = child;
        }
    }
}
