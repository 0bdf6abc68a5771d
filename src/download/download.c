/* Mounting a download. It is built where nothing can see it, and then published at one moment. */
#include <dataport/download.h>

#include "../library/overlay.h"
#include "../library/records.h"
#include "../manager/batch.h"
#include "../pool/pool.h"
#include "download_format.h"

typedef struct download_job {
    dp_loader loader;
    dp_library *library;
    dp_pack *pack;
    dp_records_ records;
    dp_span prefix;
    bool refers_out;
} download_job;

/* Among the mounted packs: behind the prefix, or else as it is. */
static const dp_row *find_earlier_row(const download_job *job, dp_span name, dp_pack **owner)
{
    dp_full_name full = {job->prefix, name};
    const dp_row *row = dp_find_row(job->library, &full, NULL, owner);
    if (row || full.prefix.length == 0)
        return row;
    full.prefix.length = 0;
    return dp_find_row(job->library, &full, NULL, owner);
}

static const void *find_for_download(void *context, const char *name, const dp_type *type)
{
    download_job *job = context;
    dp_full_name full = {job->prefix, dp_span_of(name)};
    dp_pack *owner = NULL;
    const dp_record *own = dp_record_find(&job->records, &full);
    const dp_row *row = own ? &own->row : find_earlier_row(job, full.rest, &owner);
    job->refers_out |= !own;
    return row && !dp_is_abstract(row) && dp_type_is_a(row->type, type) ? row->object : NULL;
}

static dp_status declare_downloaded(download_job *job, const dp_member_ *member)
{
    dp_error *error = job->loader.input.error;
    dp_full_name name = {.prefix = job->prefix};
    if (!dp_is_pooled(member))
        return dp_fail_unpooled(member, member->type, error);
    DP_TRY(dp_loader_name(&job->loader, &name.rest));
    DP_TRY(dp_check_name(&name, error));
    DP_TRY(dp_check_saved_text(name.rest, error));
    dp_record *record = dp_record_intern(&job->records, &name, &job->pack->arena);
    if (!record)
        return dp_arena_fail(&job->pack->arena, error);
    if (record->row.type)
        return dp_cbor_damaged(&job->loader.input);
    dp_status status = dp_check_name_free(job->library, NULL, record->row.name, error);
    void *data = status == DP_OK ? dp_take_pooled(member, error) : NULL;
    if (!data)
        return dp_in_definition(error, record->row.name, status == DP_OK ? DP_FULL : status);
    dp_apply_defaults(member->type, data);
    record->row.type = member->type;
    record->row.object = data;
    dp_record_append(&job->records, record);
    return DP_OK;
}

/* Every name comes first, so that references may point forward. */
static dp_status take_new_definitions(download_job *job)
{
    dp_loader *loader = &job->loader;
    const dp_member_ *member = NULL;
    DP_TRY(dp_cbor_expect(&loader->input, DP_CBOR_ARRAY));
    size_t count = dp_cbor_count(&loader->input) / 2;
    for (size_t at = 0; at < count; at++) {
        DP_TRY(dp_download_take_type(loader, job->library->family, &member));
        DP_TRY(declare_downloaded(job, member));
    }
    DP_TRY(dp_download_expect(loader, count));
    for (const dp_record *record = job->records.first; record; record = record->next) {
        dp_status status = dp_loader_part(loader, record->row.type, dp_unconst(record->row.object));
        if (status != DP_OK)
            return dp_in_definition(loader->input.error, record->row.name, status);
    }
    return DP_OK;
}

static dp_status take_changed_definitions(download_job *job)
{
    dp_loader *loader = &job->loader;
    dp_error *error = loader->input.error;
    struct dp_change_frame *frames = NULL;
    DP_TRY(dp_cbor_expect(&loader->input, DP_CBOR_MAP));
    for (size_t left = dp_cbor_count(&loader->input); left > 0; left--) {
        dp_span name;
        dp_pack *owner = NULL;
        DP_TRY(dp_loader_name(loader, &name));
        const dp_row *row = find_earlier_row(job, name, &owner);
        if (!row)
            return DP_FAIL(error, DP_NOT_FOUND, "there is no definition named \"%.*s\"",
                           DP_SPAN_ARGS(name));
        dp_definition target;
        dp_patch *patch;
        dp_describe_row(owner, row, &target);
        dp_status status = dp_patch_open(job->library, job->pack, &job->records, &target,
                                         loader->arena, &patch, error);
        if (status == DP_OK)
            status = dp_download_take_changes(loader, row->type, patch->value, &frames);
        if (status != DP_OK)
            return dp_in_definition(error, row->name, status);
    }
    return DP_OK;
}

static dp_status finish_downloaded(download_job *job)
{
    dp_arena *arena = job->loader.arena;
    dp_error *error = job->loader.input.error;
    for (const dp_record *record = job->records.first; record; record = record->next) {
        const dp_member_ *member = dp_finisher_of(job->library, record->row.type);
        dp_status status =
            member ? member->finish(dp_unconst(record->row.object), arena, error) : DP_OK;
        if (status != DP_OK)
            return dp_in_definition(error, record->row.name, status);
    }
    for (const dp_patch *patch = job->records.patches; patch; patch = patch->next) {
        dp_status status = dp_patch_finish(job->library, patch, arena, error);
        if (status != DP_OK)
            return dp_in_definition(error, patch->row->name, status);
    }
    return DP_OK;
}

static dp_status publish_downloaded(download_job *job)
{
    dp_manager *manager = job->library->manager;
    dp_error *error = job->loader.input.error;
    dp_status status = DP_OK;
    dp_batch batch;
    dp_batch_open(&batch, manager, NULL);
    for (const dp_record *record = job->records.first; record && status == DP_OK;
         record = record->next) {
        const dp_row *row = &record->row;
        status = dp_batch_add(&batch, row->name, row->type, row->object);
        if (status != DP_OK)
            status = dp_in_definition(error, row->name, dp_fail_to_publish(manager, status, error));
    }
    if (status == DP_OK) {
        (void)dp_batch_hold(&batch);
        batch.is_made = true;
        dp_patches_swap(&job->records, NULL);
    }
    dp_batch_close(&batch);
    return status;
}

static dp_status take_download(download_job *job, const char *prefix)
{
    dp_loader *loader = &job->loader;
    if (prefix)
        DP_TRY(dp_store_string(DP_TYPE(dp_text), (void *)&job->records.prefix, job->prefix,
                               loader->arena, loader->input.error));
    DP_TRY(dp_download_expect(loader, DP_DOWNLOAD_PARTS));
    DP_TRY(take_new_definitions(job));
    DP_TRY(take_changed_definitions(job));
    DP_TRY(dp_cbor_skip(&loader->input));
    DP_TRY(dp_loader_finish(loader));
    DP_TRY(finish_downloaded(job));
    return publish_downloaded(job);
}

dp_status dp_mount_download(dp_library *library, dp_pack *pack, const dp_source *source,
                            const dp_download_options *options, dp_error *error)
{
    DP_TRY(dp_check_unmounted(pack, error));
    const char *prefix = options ? options->prefix : NULL;
    download_job job = {
        .library = library, .pack = pack, .prefix = dp_span_of(prefix ? prefix : "")};
    dp_load_options loading = {
        .scratch = options ? options->scratch : NULL, .find = find_for_download, .context = &job};
    /* No pack can need one that is not mounted. */
    for (dp_pack *each = library->first; each; each = each->next)
        each->is_dependent = false;
    dp_status status =
        dp_loader_open(&job.loader, DP_TAG_DOWNLOAD, source, &pack->arena, NULL, &loading, error);
    if (status == DP_OK)
        status = take_download(&job, prefix);
    if (status != DP_OK)
        for (const dp_record *record = job.records.first; record; record = record->next)
            dp_release_row(library, &record->row);
    dp_note_pack_peak(pack, pack->arena.peak, 0);
    DP_TRY(dp_loader_close(&job.loader, status));
    pack->records = job.records;
    dp_set_needs_others(pack, job.refers_out || job.records.patches);
    dp_enlist_pack(library, pack, &dp_loaded_kind);
    dp_patches_announce(library->manager, &pack->records);
    dp_bind_waiters(library->manager);
    return DP_OK;
}
