#include "load.h"

/* Halves start equally aligned, so that a pack takes the same room in each. */
#define HALF_ALIGN 16u

static void choose_keys(dp_load *load)
{
    static const char *const usual[DP_RESERVED_COUNT] = {"_type", "_name", "_extends", "_abstract",
                                                         "_patch"};
    const dp_mount_options *options = load->options;
    const char *chosen[DP_RESERVED_COUNT] = {options->type_key, options->name_key,
                                             options->extends_key, options->abstract_key,
                                             options->patch_key};
    for (size_t key = 0; key < DP_RESERVED_COUNT; key++)
        load->keys[key] = dp_span_of(chosen[key] ? chosen[key] : usual[key]);
    load->prefix = dp_span_of(options->prefix ? options->prefix : "");
}

/* Reloads take turns in the arena's halves, so any number of them need only two copies' room. The
 * part that is out of bounds counts as kept or staged. */
static dp_arena free_part(const dp_pack *pack)
{
    dp_arena part = pack->arena;
    size_t half = part.size / 2 & ~(size_t)(HALF_ALIGN - 1);
    if (pack->floor > 0) {
        part.kept = 0;
        part.staged = part.size - pack->floor;
    } else if (part.kept > 0 && part.kept < half) {
        part.kept = half;
    }
    part.peak = part.kept + part.staged;
    return part;
}

static void note_peak(dp_pack *pack, size_t needed, bool is_second_copy)
{
    if (is_second_copy) {
        size_t live = dp_pack_usage(pack).used;
        size_t half = (needed + HALF_ALIGN - 1) & ~(size_t)(HALF_ALIGN - 1);
        needed = half + (live > half ? live : half);
        needed = needed < pack->arena.size ? needed : pack->arena.size;
    }
    pack->peak = needed > pack->peak ? needed : pack->peak;
}

static dp_status keep_option(dp_load *load, const char *text, const char **kept)
{
    return text ? dp_store_string(DP_TYPE(dp_text), kept, dp_span_of(text), &load->arena,
                                  load->error)
                : DP_OK;
}

static void run_steps(dp_load *load, const dp_source *files, size_t file_count)
{
    dp_status status = keep_option(load, load->options->prefix, &load->records.prefix);
    if (status == DP_OK)
        status = keep_option(load, load->options->patch_key, &load->records.patch_key);
    if (status != DP_OK) {
        dp_load_report(load, status, NULL, 0, NULL);
        return;
    }
    dp_mark_dependents(load->library, load->pack);
    for (size_t at = 0; at < file_count && !load->has_stopped; at++)
        dp_scan_file(load, &files[at]);
    dp_place_drafts(load);
    dp_build_drafts(load);
    if (load->failures == 0)
        dp_commit_drafts(load);
    if (load->failures > 0)
        for (dp_draft *draft = load->drafts; draft; draft = draft->next)
            dp_unplace_draft(draft);
}

static dp_status load_pack(dp_library *library, dp_pack *pack, const dp_source *files,
                           size_t file_count, const dp_mount_options *options, dp_error *error)
{
    static const dp_mount_options defaults = {0};
    DP_ASSERT(library->family, "a library needs a family to load text");
    options = options ? options : &defaults;
    dp_error latest;
    dp_load load = {.library = library,
                    .pack = pack,
                    .options = options,
                    .arena = free_part(pack),
                    .scratch = options->scratch ? options->scratch : &load.arena,
                    .drafts_end = &load.drafts,
                    .to_build_end = &load.to_build,
                    .error = options->on_error ? &latest : error,
                    .first_error = error};
    size_t floor = load.arena.kept;
    size_t out_of_bounds = load.arena.peak;
    size_t staged = load.scratch->staged;
    choose_keys(&load);
    dp_load_start_reader(&load);

    run_steps(&load, files, file_count);

    load.scratch->staged = staged;
    note_peak(pack, load.arena.peak - out_of_bounds, out_of_bounds > 0);
    if (load.failures == 0) {
        pack->floor = floor;
        pack->arena.kept = load.arena.kept;
    }
    return load.status;
}

dp_status dp_mount(dp_library *library, dp_pack *pack, const dp_source *files, size_t file_count,
                   const dp_mount_options *options, dp_error *error)
{
    DP_TRY(dp_check_unmounted(pack, error));
    return load_pack(library, pack, files, file_count, options, error);
}

dp_status dp_reload(dp_library *library, dp_pack *pack, const dp_source *files, size_t file_count,
                    const dp_mount_options *options, dp_error *error)
{
    DP_TRY(dp_check_mounted(library, pack, error));
    DP_TRY(dp_check_not_baked(pack, error));
    return load_pack(library, pack, files, file_count, options, error);
}
