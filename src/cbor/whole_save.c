/* Loading a whole save: its checksum and heading, the upgrade hook, and committing the value. */
#include "loader.h"

#include "../core/crc.h"
#include "saver.h"

static dp_status check_checksum(dp_loader *loader)
{
    dp_cbor_input *input = &loader->input;
    size_t place = dp_cbor_offset(input);
    uint32_t checksum = 0;
    uint8_t last[1 + DP_SAVE_CHECKSUM_SIZE];
    loader->content_end -= sizeof last;
    dp_cbor_seek(input, 0);
    for (size_t done = 0, part; done < loader->content_end; done += part) {
        DP_TRY(dp_cbor_fill(input));
        part = (size_t)(input->end - input->cursor);
        part = part < loader->content_end - done ? part : loader->content_end - done;
        checksum = dp_crc32(checksum, input->cursor, part);
        dp_cbor_seek(input, done + part);
    }
    DP_TRY(dp_cbor_copy(input, last, sizeof last));
    dp_cbor_seek(input, place);
    for (size_t at = 1; at < sizeof last; at++)
        checksum ^= (uint32_t)last[at] << 8 * (DP_SAVE_CHECKSUM_SIZE - at);
    if (checksum == 0 && last[0] == (DP_CBOR_BYTES | DP_SAVE_CHECKSUM_SIZE))
        return DP_OK;
    return DP_FAIL(input->error, DP_BAD_SYNTAX,
                   "the file is cut off or damaged: its checksum is wrong");
}

static const char *describe_tag(uint32_t tag)
{
    return tag == DP_TAG_VALUE      ? "a value"
           : tag == DP_TAG_SETTINGS ? "settings"
           : tag == DP_TAG_WORLD    ? "a world"
           : tag == DP_TAG_DOWNLOAD ? "a download"
                                    : "something else";
}

static dp_status take_heading(dp_loader *loader, uint32_t tag)
{
    dp_cbor_input *input = &loader->input;
    uint8_t start[8];
    DP_TRY(dp_cbor_copy(input, start, sizeof start));
    if (dp_memcmp(start, DP_SAVE_START, sizeof start - 1) != 0)
        return DP_FAIL(input->error, DP_BAD_SYNTAX, "the file is not a save");
    DP_TRY(dp_cbor_expect(input, DP_CBOR_ARRAY));
    size_t count = dp_cbor_count(input);
    DP_TRY(dp_cbor_expect(input, DP_CBOR_UNSIGNED));
    if (input->argument > DP_SAVE_FORMAT_VERSION)
        return DP_FAIL(input->error, DP_UNSUPPORTED,
                       "its format version is %zu, which is newer than this program reads",
                       dp_cbor_count(input));
    if (input->argument == 0 || count - DP_SAVE_ITEMS > 1)
        return dp_cbor_damaged(input);
    /* A download comes from far away, and is never without its checksum. */
    if (count > DP_SAVE_ITEMS || tag == DP_TAG_DOWNLOAD)
        DP_TRY(check_checksum(loader));
    if (tag != 0 && DP_TAG_OF(start[7]) != tag) {
        const char *held = describe_tag(DP_TAG_OF(start[7]));
        return DP_FAIL(input->error, DP_WRONG_TYPE, "it holds %s, and not %s", held,
                       describe_tag(tag));
    }
    DP_TRY(dp_cbor_expect(input, DP_CBOR_UNSIGNED));
    loader->version = (uint32_t)input->argument;
    return input->argument > UINT32_MAX ? dp_cbor_damaged(input) : dp_table_scan(loader);
}

dp_status dp_loader_open(dp_loader *loader, uint32_t tag, const dp_source *source, dp_arena *arena,
                         dp_arena *scratch, const dp_load_options *options, dp_error *error)
{
    dp_memset(loader, 0, sizeof *loader);
    if (options)
        loader->options = *options;
    if (!loader->options.scratch)
        loader->options.scratch = scratch ? scratch : arena;
    scratch = loader->options.scratch;
    if (!scratch)
        return DP_FAIL(error, DP_FULL, "reading needs an arena, or scratch");
    loader->arena = arena;
    loader->kept_before = arena ? dp_arena_kept(arena) : 0;
    loader->staged_before = dp_arena_staged(scratch);
    loader->content_end = source->size;
    DP_TRY(dp_cbor_open(&loader->input, source, scratch, error));
    if (!error && loader->options.report &&
        (loader->input.error = dp_loader_stage(loader, 1, sizeof *error)) == NULL)
        return DP_FULL;
    return take_heading(loader, tag);
}

static const char *name_anything(void *context, const dp_type *type, const void *object)
{
    (void)context;
    (void)object;
    return dp_type_name(type);
}

/* Saving holds a value to every range and check, and a game that upgrades saves links it already.
 */
DP_NOINLINE static dp_status check_by_saving(const dp_loader *loader, dp_property value)
{
    static const dp_save_options options = {.name_of = name_anything};
    dp_arena *scratch = loader->options.scratch;
    size_t staged = dp_arena_staged(scratch);
    dp_save_job job = {DP_TAG_VALUE, dp_saver_put_property, &value};
    dp_saver saver;
    DP_TRY(dp_saver_prepare(&saver, &job, false, scratch, &options, loader->input.error));
    DP_TRY(dp_saver_write(&saver, (dp_sink){NULL, NULL}));
    dp_arena_rewind_staged(scratch, staged);
    return DP_OK;
}

dp_status dp_loader_upgrade(dp_loader *loader, const dp_type *type, void *data)
{
    const dp_load_options *options = &loader->options;
    if (!options->upgrade)
        return DP_OK;
    dp_status status =
        options->upgrade(options->hook_context, loader->version, (dp_property){type, data, false});
    if (status == DP_OK)
        return check_by_saving(loader, (dp_property){type, data, true});
    return DP_FAIL(loader->input.error, status, "the game refused this save, of version %zu",
                   (size_t)loader->version);
}

dp_status dp_loader_finish(dp_loader *loader)
{
    return dp_cbor_offset(&loader->input) == loader->content_end ? DP_OK
                                                                 : dp_cbor_damaged(&loader->input);
}

dp_status dp_loader_close(dp_loader *loader, dp_status status)
{
    if (status != DP_OK && loader->input.error)
        loader->input.error->file = loader->input.source->name;
    if (status != DP_OK && loader->arena)
        dp_arena_rewind_kept(loader->arena, loader->kept_before);
    if (loader->options.scratch)
        dp_arena_rewind_staged(loader->options.scratch, loader->staged_before);
    return status;
}

static dp_status load_into_copy(dp_loader *loader, const dp_property *value)
{
    const dp_type *type = value->type;
    void *copy = dp_arena_stage(loader->options.scratch, type->size, dp_type_align(type));
    if (!copy)
        return dp_arena_fail(loader->options.scratch, loader->input.error);
    dp_memcpy(copy, value->data, type->size);
    DP_TRY(dp_loader_part(loader, type, copy));
    DP_TRY(dp_loader_finish(loader));
    DP_TRY(dp_loader_upgrade(loader, type, copy));
    dp_memcpy(value->data, copy, type->size);
    return DP_OK;
}

dp_status dp_load_property(const dp_property *value, const dp_source *source, dp_arena *arena,
                           dp_arena *scratch, const dp_load_options *options, dp_error *error)
{
    if (!value->type || value->read_only)
        return DP_FAIL(error, value->type ? DP_READ_ONLY : DP_NOT_FOUND, "%s",
                       value->type ? "the value is read-only" : "there is no value to read into");
    dp_loader loader;
    dp_status status =
        dp_loader_open(&loader, DP_TAG_VALUE, source, arena, scratch, options, error);
    return dp_loader_close(&loader, status == DP_OK ? load_into_copy(&loader, value) : status);
}

dp_status dp_read_save(dp_property value, const dp_source *source, dp_arena *arena,
                       const dp_load_options *options, dp_error *error)
{
    return dp_load_property(&value, source, arena, NULL, options, error);
}

dp_status dp_source_is_save(const dp_source *source, bool *is_save, dp_error *error)
{
    char start[sizeof DP_SAVE_START - 1] = "", window[sizeof start];
    dp_arena buffer = dp_arena_over("", window, sizeof window);
    dp_source heading = *source;
    dp_cbor_input input;
    heading.size = source->size < sizeof start ? source->size : sizeof start;
    DP_TRY(dp_cbor_open(&input, &heading, &buffer, error));
    dp_status status = dp_cbor_copy(&input, start, heading.size);
    if (status != DP_OK && error)
        error->file = source->name;
    *is_save = dp_memcmp(start, DP_SAVE_START, sizeof start) == 0;
    return status;
}

dp_status dp_check_save(const dp_source *source, dp_arena *scratch, dp_error *error)
{
    dp_loader loader;
    return dp_loader_close(&loader, dp_loader_open(&loader, 0, source, NULL, scratch, NULL, error));
}
