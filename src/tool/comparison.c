#include "comparison.h"

#include "../formats/formats.h"
#include "../library/overlay.h"
#include "../library/records.h"
#include "../property/scalar.h"
#include "../property/value.h"

dp_compared *dp_comparison_entry(dp_comparison *comparison, dp_span name)
{
    dp_index_search search = dp_index_search_for(&comparison->by_name, name);
    dp_compared *entry;
    while ((entry = (dp_compared *)(void *)dp_index_next(&search)) != NULL)
        if (dp_span_is(name, entry->name))
            return entry;
    dp_arena *scratch = comparison->call->io->scratch;
    entry = dp_arena_stage(scratch, sizeof *entry + name.length + 1, _Alignof(dp_compared));
    if (!entry) {
        (void)dp_arena_fail(scratch, &comparison->call->error);
        return NULL;
    }
    char *copy = dp_memcpy(entry + 1, name.bytes, name.length);
    copy[name.length] = '\0';
    *entry = (dp_compared){.name = copy};
    dp_index_add(&search, &entry->among_all);
    return entry;
}

static dp_compared *entry_of_full_name(dp_comparison *comparison, const char *name)
{
    const char *prefix = comparison->call->options.prefix;
    bool is_prefixed = prefix && dp_span_starts_with(dp_span_of(name), prefix);
    return dp_comparison_entry(comparison,
                               dp_span_of(name + (is_prefixed ? dp_strlen(prefix) : 0)));
}

const char *dp_comparison_name_of(void *context, const dp_type *type, const void *entry)
{
    (void)context;
    (void)type;
    return ((const dp_compared *)entry)->name;
}

void dp_comparison_append(dp_comparison *comparison, dp_compared *entry)
{
    *(comparison->last ? &comparison->last->next : &comparison->first) = entry;
    comparison->last = entry;
}

bool dp_comparison_is_equal(const dp_comparison *comparison)
{
    const dp_compared *entry = comparison->first;
    while (entry && entry->found == entry->wanted)
        entry = entry->next;
    return !entry;
}

bool dp_is_next_to_change(const dp_compared *entry)
{
    if (!entry->found || entry->found == entry->wanted)
        return !entry->found;
    for (const dp_compared *above = entry->parent; above; above = above->parent)
        if (above->found != above->wanted)
            return false;
    return true;
}

void dp_locate_difference(const dp_compared *entry, const void *other, dp_error *error)
{
    dp_children wanted, found;
    dp_child want, have;
    if (other && dp_children_open(&wanted, entry->type, entry->wanted) &&
        dp_children_open(&found, entry->type, other)) {
        while (dp_children_next(&wanted, &want) && dp_children_next(&found, &have) &&
               want.type == have.type && dp_values_equal(want.type, want.data, have.data, 0)) {
        }
        DP_MESSAGE(dp_children_locate(&wanted, error));
    }
    DP_MESSAGE(dp_error_in_key(error, dp_span_of(entry->name)));
}

static dp_status point_at_entry(void *context, const dp_type *type, void *slot)
{
    dp_comparison *comparison = context;
    const char *name =
        dp_library_reference_name(comparison->call->tool->library, type, dp_load_pointer(slot));
    const dp_compared *entry = entry_of_full_name(comparison, name ? name : "");
    dp_put_pointer(slot, entry);
    return entry ? DP_OK : DP_FULL;
}

static dp_status keep_definition(dp_comparison *comparison, const dp_definition *each,
                                 bool is_wanted)
{
    dp_arena *scratch = comparison->call->io->scratch;
    dp_error *error = &comparison->call->error;
    size_t kept = dp_arena_kept(scratch);
    dp_compared *entry = entry_of_full_name(comparison, each->name);
    void *copy = dp_keep_or_fail(scratch, each->type->size, dp_type_align(each->type), error);
    if (!entry || !copy)
        return DP_FULL;
    DP_TRY(dp_copy_value(each->type, copy, each->object, scratch, error));
    DP_TRY(dp_visit_references(each->type, copy, point_at_entry, comparison, error));
    if (is_wanted) {
        dp_definition parent;
        if (dp_definition_parent(each, &parent) &&
            !(entry->parent = entry_of_full_name(comparison, parent.name)))
            return DP_FULL;
        entry->type = each->type;
        entry->is_outside = each->pack != comparison->call->tool->pack;
        entry->is_abstract = each->is_abstract;
        entry->wanted = copy;
        dp_comparison_append(comparison, entry);
    } else if (entry->type != each->type) {
        return DP_FAIL(error, DP_WRONG_TYPE, "\"%.*s\" has another type without the patch",
                       DP_SPAN_ARGS(dp_span_of(entry->name)));
    } else if (dp_values_equal(each->type, entry->wanted, copy, 0)) {
        entry->found = entry->wanted;
        dp_arena_rewind_kept(scratch, kept);
    } else {
        entry->found = copy;
    }
    return DP_OK;
}

/* A hook may derive one field from another, and its work must not be written to the files. Equal
 * values before the hooks are equal after them. */
static dp_status keep_family_without_hooks(dp_invocation *call, dp_family *family)
{
    size_t count = (size_t)(family->end - family->members);
    dp_member_ *members = dp_keep_or_fail(call->io->scratch, count * sizeof *members,
                                          _Alignof(dp_member_), &call->error);
    if (!members)
        return DP_FULL;
    for (size_t at = 0; at < count; at++) {
        members[at] = family->members[at];
        members[at].finish = NULL;
    }
    family->members = members;
    family->end = members + count;
    return DP_OK;
}

dp_status dp_comparison_take(dp_comparison *comparison, const dp_source *files, size_t count,
                             bool is_wanted)
{
    dp_invocation *call = comparison->call;
    dp_library *library = call->tool->library;
    dp_pack *pack = call->tool->pack;
    const dp_family *usual = library->family;
    dp_family family = *usual;
    DP_TRY(keep_family_without_hooks(call, &family));
    for (dp_compared *entry = comparison->first; entry; entry = entry->next)
        entry->found = NULL;
    dp_mount_options options = call->options;
    options.scratch = call->io->scratch;
    options.on_error = NULL;
    library->family = &family;
    dp_status status =
        dp_mount_as(dp_tool_formats, library, pack, files, count, &options, &call->error);
    for (dp_definition each = {0}; status == DP_OK && dp_pack_next(pack, &each);)
        status = keep_definition(comparison, &each, is_wanted);
    for (const dp_patch *patch = pack->records.patches; status == DP_OK && patch;
         patch = patch->next) {
        dp_definition target;
        if (dp_definition_at(library, patch->row->object, &target))
            status = keep_definition(comparison, &target, is_wanted);
    }
    (void)dp_unmount(library, pack, NULL);
    library->family = usual;
    return status;
}
