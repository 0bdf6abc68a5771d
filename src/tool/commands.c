/* The commands that read files and print. Whatever may fail part of the way is first written to
 * nowhere, so that a failure leaves the output empty. */
#include <dataport/reader.h>

#include "../core/nearest.h"
#include "../serial/writer.h"
#include "../type/defaults.h"
#include "bake.h"
#include "job.h"
#include "machine_graph.h"
#include "machine_trace.h"
#include "schema.h"

typedef dp_status printer(dp_job *job, const void *subject, dp_sink sink);

static bool discard(void *context, const char *bytes, size_t count)
{
    (void)context;
    (void)bytes;
    (void)count;
    return true;
}

static dp_status print_or_fail(dp_job *job, printer *print, const void *subject)
{
    dp_arena *scratch = job->io->scratch;
    dp_arena before = *scratch;
    DP_TRY(print(job, subject, (dp_sink){discard, NULL}));
    *scratch = before;
    return print(job, subject, job->io->output);
}

dp_status dp_tool_mount(dp_job *job)
{
    dp_mount_options options = job->options;
    options.scratch = job->io->scratch;
    options.on_error = dp_tool_report;
    options.context = job;
    dp_status status = dp_mount(job->tool->library, job->tool->pack, job->files, job->file_count,
                                &options, &job->error);
    if (status != DP_OK && job->error_count == 0)
        dp_tool_report(job, &job->error);
    return status;
}

/* Loads the pack, or with --root the one value. */
static dp_status load(dp_job *job, void **value)
{
    const dp_type *type = job->root;
    dp_arena *scratch = job->io->scratch;
    if (!type)
        return dp_tool_mount(job);
    *value = dp_arena_keep(scratch, type->size, dp_type_align(type));
    if (!*value)
        return dp_arena_fail(scratch, &job->error);
    dp_memset(*value, 0, type->size);
    dp_apply_defaults(type, *value);
    dp_read_options options = {.strict = job->options.strict,
                               .skip_unknown = job->options.skip_unknown};
    DP_TRY(dp_read((dp_property){type, *value, false}, job->files, scratch, &options, &job->error));
    /* A value of a definition's type, such as a machine, gets the checks that a definition does. */
    const dp_member_ *member = dp_family_member(job->tool->library->family, type);
    dp_status status =
        member && member->finish ? member->finish(*value, scratch, &job->error) : DP_OK;
    if (status != DP_OK) {
        job->error.file = job->files->name;
        job->error.line = job->error.column = 1;
    }
    return status;
}

dp_status dp_tool_check(dp_job *job)
{
    void *value;
    return load(job, &value);
}

static void write_pack(dp_writer *writer, const dp_pack *pack)
{
    dp_writer_open_pack(writer);
    for (dp_definition each = {0}; dp_pack_next(pack, &each);) {
        if (each.is_abstract)
            continue;
        dp_writer_open_definition(writer, each.name, each.type);
        dp_writer_fields(writer, each.type, each.object);
        dp_writer_close(writer);
    }
    dp_writer_close(writer);
}

static dp_status print_dump(dp_job *job, const void *value, dp_sink sink)
{
    dp_write_options options = {job->compact, dp_library_reference_name, job->tool->library};
    dp_writer writer;
    dp_writer_start(&writer, job->to_xml ? &dp_xml_format : &dp_json_format, sink, &options,
                    &job->error);
    if (job->root)
        dp_writer_value(&writer, job->root, value);
    else
        write_pack(&writer, job->tool->pack);
    DP_TRY(dp_writer_finish(&writer));
    if (job->compact)
        dp_tool_print(sink, "\n", NULL);
    return DP_OK;
}

dp_status dp_tool_dump(dp_job *job)
{
    void *value = NULL;
    DP_TRY(load(job, &value));
    return print_or_fail(job, print_dump, value);
}

dp_status dp_tool_syntax(dp_job *job)
{
    dp_read_options options = {.strict = job->options.strict};
    for (size_t index = 0; index < job->file_count; index++)
        if (dp_read_syntax(&job->files[index], job->io->scratch, &options, &job->error) != DP_OK)
            dp_tool_report(job, &job->error);
    return job->error_count > 0 ? DP_BAD_SYNTAX : DP_OK;
}

static dp_status find_machine(dp_job *job, const dp_machine **machine)
{
    const dp_library *library = job->tool->library;
    dp_span name = dp_span_of(job->words[1]);
    DP_TRY(dp_tool_mount(job));
    if (dp_library_find(library, name.bytes, dp_machine, machine) == DP_OK)
        return DP_OK;
    dp_nearest nearest = dp_nearest_to(name);
    for (dp_definition each = {0}; dp_library_next(library, DP_TYPE(dp_machine), &each);)
        dp_nearest_offer(&nearest, dp_span_of(each.name));
    (void)DP_FAIL(&job->error, DP_NOT_FOUND, "there is no machine \"%.*s\"", DP_SPAN_ARGS(name));
    DP_MESSAGE(dp_nearest_suggest(&nearest, &job->error));
    job->error.file = job->files->name;
    return DP_NOT_FOUND;
}

dp_status dp_tool_trace(dp_job *job)
{
    const dp_machine *machine = NULL;
    DP_TRY(find_machine(job, &machine));
    return dp_tool_machine_trace(machine, job->words + 2, job->word_count - 2, job->io->scratch,
                                 job->io->output, &job->error);
}

dp_status dp_tool_graph(dp_job *job)
{
    const dp_machine *machine = NULL;
    DP_TRY(find_machine(job, &machine));
    if (dp_tool_machine_graph(machine, job->words[1], job->io->output) != DP_OK)
        return DP_FAIL(&job->error, DP_IO_FAILED, "cannot write the output");
    return DP_OK;
}

static dp_status print_schema(dp_job *job, const void *root, dp_sink sink)
{
    return dp_tool_schema(job->tool->library->family, root, &job->options, job->io->scratch, sink,
                          &job->error);
}

dp_status dp_tool_print_schema(dp_job *job)
{
    return print_or_fail(job, print_schema, job->root);
}

dp_status dp_tool_print_baked(dp_job *job)
{
    DP_TRY(dp_tool_mount(job));
    return dp_tool_bake(job->tool->pack, job->symbol, job->headers, job->header_count,
                        job->io->scratch, job->io->output, &job->error);
}
