#include "heading.h"

#include "../core/nearest.h"

static dp_status intern(dp_load *load, dp_span name, dp_record **record)
{
    dp_full_name full = {load->prefix, name};
    DP_TRY(dp_check_name(&full, load->error));
    *record = dp_record_intern(&load->records, &full, &load->arena);
    return *record ? DP_OK : dp_arena_fail(&load->arena, load->error);
}

dp_status dp_heading_name(dp_load *load, dp_heading *heading, dp_span name)
{
    if (!heading->record)
        return intern(load, name, &heading->record);
    if (dp_span_is(name, heading->record->listing.name + load->prefix.length))
        return DP_OK;
    return DP_FAIL(load->error, DP_BAD_NAME, "it cannot also be named \"%.*s\"",
                   DP_SPAN_ARGS(name));
}

dp_status dp_heading_extends(dp_load *load, dp_heading *heading, dp_span name)
{
    return intern(load, name, &heading->extends);
}

const dp_type *dp_load_type_named(const dp_load *load, dp_span name)
{
    if (load->outlines && dp_span_is(name, dp_type_name(load->outlines->type)))
        return load->outlines->type;
    const dp_member_ *member =
        dp_family_member_spelt(load->library->family, name, load->options->strict);
    return member ? member->type : NULL;
}

static void suggest_type(const dp_family *family, dp_span name, dp_error *error)
{
    dp_nearest nearest = dp_nearest_to(name);
    for (const dp_member_ *member = family->members; member < family->end; member++)
        dp_nearest_offer(&nearest, dp_span_of(dp_type_name(member->type)));
    dp_nearest_suggest(&nearest, error);
}

dp_status dp_heading_type(dp_load *load, dp_heading *heading, dp_span name)
{
    const dp_type *type = dp_load_type_named(load, name);
    if (!type) {
        (void)DP_FAIL(load->error, DP_WRONG_TYPE, "there is no type named \"%.*s\"",
                      DP_SPAN_ARGS(name));
        DP_MESSAGE(suggest_type(load->library->family, name, load->error));
        return DP_WRONG_TYPE;
    }
    if (heading->text.type && !dp_type_is_a(type, heading->text.type))
        return DP_FAIL(load->error, DP_WRONG_TYPE, "its type cannot be both %s and %s",
                       dp_type_name(heading->text.type), dp_type_name(type));
    heading->text.type = type;
    return DP_OK;
}

void dp_start_draft(dp_draft *draft, const dp_heading *heading)
{
    *draft = (dp_draft){.record = heading->record,
                        .text = heading->text,
                        .last_part = &draft->text,
                        .extends = heading->extends,
                        .extends_at = heading->extends_at,
                        .is_abstract = heading->is_abstract};
}

void dp_list_draft(dp_load *load, dp_draft *draft)
{
    draft->record->draft = draft;
    *load->drafts_end = draft;
    load->drafts_end = &draft->next;
}

static dp_status declare_patch(dp_load *load, const dp_heading *heading)
{
    dp_draft *target = heading->record->draft;
    if (!target && load->lost_names)
        return DP_OK;
    if (!target || target->text.file == heading->text.file)
        return DP_FAIL(load->error, DP_NOT_FOUND,
                       "there is no \"%.*s\" to patch in an earlier file of this pack",
                       DP_SPAN_ARGS(dp_span_of(heading->record->listing.name)));
    if (heading->is_keyed && target->last_part->file == heading->text.file)
        return DP_FAIL(load->error, DP_DUPLICATE_KEY, "this name appears twice in the file");
    if (target->state == DP_DRAFT_BAD)
        return DP_OK;
    bool sets_abstract = heading->keys >> DP_RESERVED_ABSTRACT & 1;
    if ((heading->extends && heading->extends != target->extends) ||
        (sets_abstract && heading->is_abstract != target->is_abstract))
        return DP_FAIL(load->error, DP_BAD_VALUE, "a patch cannot change \"%s\" or \"%s\"",
                       load->keys[DP_RESERVED_EXTENDS].bytes,
                       load->keys[DP_RESERVED_ABSTRACT].bytes);
    dp_part *patch = dp_load_stage(load, sizeof *patch, _Alignof(dp_part));
    if (!patch)
        return DP_FULL;
    *patch = heading->text;
    target->last_part = target->last_part->next = patch;
    return DP_OK;
}

dp_status dp_declare(dp_load *load, const dp_heading *heading, dp_draft *spare)
{
    if (!heading->record)
        return DP_FAIL(load->error, DP_MISSING, "a definition needs \"%s\"",
                       load->keys[DP_RESERVED_NAME].bytes);
    if (heading->is_patch)
        return declare_patch(load, heading);
    const dp_draft *earlier = heading->record->draft;
    if (earlier)
        return DP_FAIL(load->error, DP_NAME_CLASH,
                       "\"%.*s\" is already defined in %s; a later file can change it with \"%s\"",
                       DP_SPAN_ARGS(dp_span_of(heading->record->listing.name)),
                       earlier->text.file->name ? earlier->text.file->name : "this pack",
                       load->keys[DP_RESERVED_PATCH].bytes);
    DP_TRY(
        dp_check_name_free(load->library, load->pack, heading->record->listing.name, load->error));
    dp_draft *draft = spare ? spare : dp_load_stage(load, sizeof *draft, _Alignof(dp_draft));
    if (!draft)
        return DP_FULL;
    dp_start_draft(draft, heading);
    dp_list_draft(load, draft);
    return DP_OK;
}

void dp_declare_bad(dp_load *load, const dp_heading *heading)
{
    if (heading->is_patch || (heading->record && heading->record->draft))
        return;
    dp_draft *draft =
        heading->record ? dp_load_stage(load, sizeof *draft, _Alignof(dp_draft)) : NULL;
    if (!draft) {
        load->lost_names = true;
        return;
    }
    dp_start_draft(draft, heading);
    dp_list_draft(load, draft);
    draft->state = DP_DRAFT_BAD;
}
