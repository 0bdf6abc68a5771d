/* Filling each definition from its parent, its own text and its patches. */
#include "load.h"

/* Nothing writes to what is already in an arena, so a child shares the strings and lists of a
 * parent in its own pack. Another pack's may move or go, and are copied. */
dp_status dp_inherit(dp_load *load, dp_draft *draft)
{
    const dp_listing *parent = draft->parent;
    if (draft->record->parent) {
        dp_memcpy(draft->body, draft->record->parent->draft->body, parent->type->size);
    } else {
        DP_TRY(
            dp_check_references(load->library, load->pack, parent, &load->refers_out, load->error));
        DP_TRY(dp_copy_value(parent->type, draft->body, parent->object, &load->arena, load->error));
    }
    return dp_required_inherit(load, draft);
}

static dp_status apply(dp_load *load, dp_draft *draft, const dp_part *part, size_t *fault_at)
{
    const dp_type *type = draft->outline->type;
    *fault_at = part->start;
    if (part->type && !dp_type_is_a(type, part->type))
        return DP_FAIL(load->error, DP_WRONG_TYPE, "a patch cannot change its type from %s to %s",
                       dp_type_name(type), dp_type_name(part->type));
    DP_TRY(dp_ledgers_collect(load));
    dp_status status = dp_read_part(load, draft, part);
    *fault_at = load->reader.lexer.input.token_offset;
    return status;
}

static void read_parts(dp_load *load, dp_draft *draft)
{
    size_t staged = load->scratch->staged;
    const dp_part *faulty = &draft->text;
    size_t fault_at = faulty->start;
    bool has_many_patches = draft->text.next && draft->text.next->next;
    dp_status status = has_many_patches ? dp_ledgers_open(load, draft) : DP_OK;
    for (const dp_part *part = draft->is_read ? draft->text.next : &draft->text;
         part && status == DP_OK; part = part->next)
        status = apply(load, draft, faulty = part, &fault_at);
    if (status == DP_OK && has_many_patches)
        status = dp_ledgers_close(load);
    load->ledgers = NULL;
    load->reader.recall = NULL;
    load->scratch->staged = staged;
    if (status != DP_OK) {
        draft->state = DP_DRAFT_BAD;
        dp_load_report(load, status, faulty->file, fault_at, draft->record);
    }
}

/* Not if its parent has changed since. Nor if a reference is bad: reading it again then meets the
 * fault in its place in the file. */
static bool early_read_stands(dp_load *load, const dp_draft *draft)
{
    const dp_record *parent = draft->record->parent;
    if (parent && (!parent->draft->is_read || parent->draft->text.next))
        return false;
    return !draft->has_placeholders || dp_replace_placeholders(load, draft);
}

static void build(dp_load *load, dp_draft *draft)
{
    const dp_record *parent = draft->record->parent;
    if (parent && parent->draft->state == DP_DRAFT_BAD) {
        draft->state = DP_DRAFT_BAD;
        return;
    }
    if (draft->is_read && !early_read_stands(load, draft)) {
        draft->is_read = false;
        dp_apply_defaults(draft->outline->type, draft->body);
    }
    dp_status status = draft->parent && !draft->is_read ? dp_inherit(load, draft) : DP_OK;
    if (status == DP_OK && (!draft->is_read || draft->text.next))
        read_parts(load, draft);
    if (status == DP_OK && draft->state != DP_DRAFT_BAD && !draft->is_abstract)
        status = dp_required_check(draft, load->error);
    if (status != DP_OK)
        dp_draft_report(load, draft, status);
}

/* Hooks run last, so that children copy their parents as the files gave them. */
static void finish(dp_load *load, dp_draft *draft)
{
    if (draft->state == DP_DRAFT_BAD || draft->is_abstract || !draft->outline->member->finish)
        return;
    dp_status status = draft->outline->member->finish(draft->body, &load->arena, load->error);
    if (status == DP_OK)
        return;
    const dp_source *file = draft->text.file;
    size_t offset = draft->text.start;
#if DP_CONFIG_MESSAGES
    dp_locate_path(load, draft, &file, &offset);
#endif
    draft->state = DP_DRAFT_BAD;
    dp_load_report(load, status, file, offset, draft->record);
}

void dp_build_drafts(dp_load *load)
{
    for (dp_draft *draft = load->to_build; draft && !load->has_stopped;
         draft = draft->next_to_build)
        build(load, draft);
    for (dp_draft *draft = load->drafts; draft && !load->has_stopped; draft = draft->next)
        finish(load, draft);
}
