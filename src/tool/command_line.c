/* The tool's commands and options, as tables that both parsing and help go by. */
#include "../core/nearest.h"
#include "job.h"

enum {
    STRICT,
    SKIP_UNKNOWN,
    PREFIX,
    ROOT,
    TO,
    COMPACT,
    SYMBOL,
    INCLUDE,
    OPTION_COUNT
};

static const struct option {
    const char *name;
    const char *value; /* "" for none */
    const char *help;
} options[OPTION_COUNT] = {
    {"--strict", "", "accept only RFC 8259 and exact spellings"},
    {"--skip-unknown", "", "skip keys that name no field"},
    {"--prefix", "TEXT", "put this in front of each definition's name"},
    {"--root", "TYPE", "a file is one value of this type, and not a pack"},
    {"--to", "json|xml", "the format to print; json by default"},
    {"--compact", "", "print no indentation"},
    {"--name", "SYMBOL", "the C name of the pack; baked_pack by default"},
    {"--include", "HEADER", "a header that declares the types; may be repeated"},
};

#define HAS(option) (1u << (option))
#define LOADING (HAS(STRICT) | HAS(SKIP_UNKNOWN) | HAS(PREFIX))
#define ANY SIZE_MAX

static const struct command {
    const char *name;
    const char *usage;
    const char *help;
    dp_status (*run)(dp_job *job);
    unsigned options;
    size_t least_words;
    size_t most_words;
    size_t most_files;
} commands[] = {
    {"check", "FILE...", "load the files as one pack; print nothing if they are good",
     dp_tool_check, LOADING | HAS(ROOT), 1, ANY, ANY},
    {"dump", "FILE...", "print the pack with its parents and patches applied", dp_tool_dump,
     LOADING | HAS(ROOT) | HAS(TO) | HAS(COMPACT), 1, ANY, ANY},
    {"syntax", "FILE...", "check only that each file is well-formed JSON or XML", dp_tool_syntax,
     HAS(STRICT) | HAS(SKIP_UNKNOWN), 1, ANY, ANY},
    {"console", "FILE...", "get and set the pack's values by typing commands", dp_tool_console,
     LOADING, 1, ANY, ANY},
    {"trace", "FILE NAME EVENT...", "run a state machine with no code bound", dp_tool_trace,
     LOADING, 2, ANY, 1},
    {"graph", "FILE NAME", "print a state machine for Graphviz", dp_tool_graph, LOADING, 2, 2, 1},
    {"schema", "", "print a JSON Schema for packs", dp_tool_print_schema,
     HAS(STRICT) | HAS(SKIP_UNKNOWN) | HAS(ROOT), 0, 0, 0},
    {"bake", "FILE...", "print the pack as C source", dp_tool_print_baked,
     LOADING | HAS(SYMBOL) | HAS(INCLUDE), 1, ANY, ANY},
};

#define COMMANDS_END (commands + sizeof commands / sizeof commands[0])

static void print_row(dp_sink sink, const char *name, const char *value, const char *help)
{
    dp_tool_print(sink, "  ", name, " ", value, NULL);
    for (size_t width = dp_strlen(name) + dp_strlen(value); width < 25; width++)
        dp_tool_print(sink, " ", NULL);
    dp_tool_print(sink, help, "\n", NULL);
}

static void print_overview(const dp_job *job, dp_sink sink)
{
    dp_tool_print(sink, "usage: ", job->program, " COMMAND [OPTION...] ARGUMENT...\n\n", NULL);
    for (const struct command *command = commands; command < COMMANDS_END; command++)
        print_row(sink, command->name, command->usage, command->help);
    dp_tool_print(sink, "\n\"", job->program, " COMMAND --help\" lists a command's options.\n",
                  "The exit status is 0, 1 for bad data or 2 for bad usage.\n", NULL);
}

static int print_help(const dp_job *job, const struct command *command)
{
    dp_sink sink = job->io->output;
    dp_tool_print(sink, "usage: ", job->program, " ", command->name, " [OPTION...] ",
                  command->usage, "\n", command->help, "\n\n", NULL);
    for (unsigned index = 0; index < OPTION_COUNT; index++)
        if (command->options & HAS(index))
            print_row(sink, options[index].name, options[index].value, options[index].help);
    return DP_EXIT_GOOD;
}

static void refuse_word(dp_job *job, const char *what, const dp_nearest *nearest)
{
    (void)DP_FAIL(&job->error, DP_NOT_FOUND, "there is no %s \"%.*s\"", what,
                  DP_SPAN_ARGS(nearest->wanted));
    if (dp_nearest_is_close(nearest))
        DP_MESSAGE(dp_nearest_suggest(nearest, &job->error));
}

static bool offer(dp_nearest *nearest, const char *name)
{
    dp_nearest_offer(nearest, dp_span_of(name));
    return dp_span_is(nearest->wanted, name);
}

static const struct command *find_command(dp_job *job, const char *name)
{
    dp_nearest nearest = dp_nearest_to(dp_span_of(name));
    for (const struct command *command = commands; command < COMMANDS_END; command++)
        if (offer(&nearest, command->name))
            return command;
    refuse_word(job, "command", &nearest);
    return NULL;
}

static const dp_type *find_root(dp_job *job, const char *name)
{
    dp_nearest nearest = dp_nearest_to(dp_span_of(name));
    const dp_family *family = job->tool->library->family;
    for (const dp_type *const *root = job->tool->roots; root && *root; root++)
        if (offer(&nearest, dp_type_name(*root)))
            return *root;
    for (size_t index = 0; family && index < dp_family_count(family); index++)
        if (offer(&nearest, dp_type_name(dp_family_type(family, index))))
            return dp_family_type(family, index);
    refuse_word(job, "type", &nearest);
    return NULL;
}

static dp_status apply_option(dp_job *job, unsigned option, const char *value)
{
    switch (option) {
    case STRICT:
        job->options.strict = true;
        break;
    case SKIP_UNKNOWN:
        job->options.skip_unknown = true;
        break;
    case PREFIX:
        job->options.prefix = value;
        break;
    case ROOT:
        job->root = find_root(job, value);
        return job->root ? DP_OK : DP_NOT_FOUND;
    case TO:
        job->to_xml = dp_span_is_folded(dp_span_of(value), "xml");
        if (!job->to_xml && !dp_span_is_folded(dp_span_of(value), "json"))
            return DP_FAIL(&job->error, DP_BAD_VALUE, "--to takes json or xml, not \"%s\"", value);
        break;
    case COMPACT:
        job->compact = true;
        break;
    case SYMBOL:
        job->symbol = value;
        break;
    default:
        job->headers[job->header_count++] = value;
    }
    return DP_OK;
}

/* Takes "--option", "--option=value", or "--option" and the next word. */
static dp_status take_option(dp_job *job, const struct command *command, char *const **cursor,
                             char *const *end)
{
    dp_span name = {**cursor, 0};
    while (name.bytes[name.length] && name.bytes[name.length] != '=')
        name.length++;
    dp_nearest nearest = dp_nearest_to(name);
    unsigned index = 0;
    while (index < OPTION_COUNT && !offer(&nearest, options[index].name))
        index++;
    if (index == OPTION_COUNT) {
        refuse_word(job, "option", &nearest);
        return DP_NOT_FOUND;
    }
    const struct option *option = &options[index];
    const char *value = name.bytes[name.length] ? name.bytes + name.length + 1 : NULL;
    if (!(command->options & HAS(index)))
        return DP_FAIL(&job->error, DP_BAD_SYNTAX, "%s takes no %s", command->name, option->name);
    if (value && !*option->value)
        return DP_FAIL(&job->error, DP_BAD_SYNTAX, "%s takes no value", option->name);
    if (!value && *option->value && *cursor + 1 == end)
        return DP_FAIL(&job->error, DP_MISSING, "%s needs %s", option->name, option->value);
    return apply_option(job, index, value || !*option->value ? value : *++*cursor);
}

static bool asks_for_help(const char *word)
{
    return dp_span_is(dp_span_of(word), "--help") || dp_span_is(dp_span_of(word), "-h");
}

static bool ends_options(const char *word)
{
    return dp_span_is(dp_span_of(word), "--");
}

static dp_status take_words(dp_job *job, const struct command *command, char *const *word,
                            char *const *end)
{
    for (bool takes_options = true; word < end; word++) {
        if (takes_options && ends_options(*word))
            takes_options = false;
        else if (takes_options && (*word)[0] == '-' && (*word)[1] != '\0')
            DP_TRY(take_option(job, command, &word, end));
        else
            job->words[job->word_count++] = *word;
    }
    if (job->word_count < command->least_words || job->word_count > command->most_words)
        return DP_FAIL(&job->error, DP_BAD_SYNTAX, "%s takes %s", command->name,
                       *command->usage ? command->usage : "no files");
    if (job->root && job->word_count > 1)
        return DP_FAIL(&job->error, DP_BAD_SYNTAX, "--root takes one file");
    job->file_count = job->word_count < command->most_files ? job->word_count : command->most_files;
    return DP_OK;
}

static dp_status make_room(dp_job *job, size_t words)
{
    dp_arena *scratch = job->io->scratch;
    const char *const *headers = job->tool->headers;
    while (headers && headers[job->header_count])
        job->header_count++;
    job->files = dp_arena_keep(scratch, words * sizeof(dp_source), _Alignof(dp_source));
    job->words =
        dp_arena_keep(scratch, (2 * words + job->header_count) * sizeof(char *), _Alignof(char *));
    if (!job->files || !job->words)
        return dp_arena_fail(scratch, &job->error);
    job->headers = job->words + words;
    for (size_t index = 0; index < job->header_count; index++)
        job->headers[index] = headers[index];
    return DP_OK;
}

static dp_status load_files(dp_job *job)
{
    for (size_t index = 0; index < job->file_count; index++) {
        dp_source *file = &job->files[index];
        *file = (dp_source){.name = job->words[index]};
        const char *cause = job->io->load(job->io->context, job->words[index], file);
        if (cause) {
            (void)DP_FAIL(&job->error, DP_IO_FAILED, "cannot read it: %s", cause);
            job->error.file = job->words[index];
            dp_tool_report(job, &job->error);
        }
    }
    return job->error_count > 0 ? DP_IO_FAILED : DP_OK;
}

static int run_command(dp_job *job, const struct command *command, char *const *word,
                       char *const *end)
{
    job->command = command->name;
    for (char *const *each = word; each < end && !ends_options(*each); each++)
        if (asks_for_help(*each))
            return print_help(job, command);
    dp_status status = make_room(job, (size_t)(end - word));
    if (status == DP_OK && take_words(job, command, word, end) != DP_OK)
        return dp_tool_misused(job);
    if (status == DP_OK)
        status = load_files(job);
    if (status == DP_OK)
        status = command->run(job);
    if (status == DP_OK)
        return DP_EXIT_GOOD;
    if (job->error_count > 0)
        return DP_EXIT_BAD_DATA;
    /* The files have loaded by now, so a bad name came from --name or --include. */
    if (status == DP_BAD_NAME)
        return dp_tool_misused(job);
    dp_tool_report(job, &job->error);
    return DP_EXIT_BAD_DATA;
}

static const char *without_folders(const char *path)
{
    const char *name = path;
    for (; *path; path++)
        if (*path == '/' || *path == '\\')
            name = path + 1;
    return name;
}

int dp_tool_run(const dp_tool *tool, const dp_tool_io *io, int argc, char *const *argv)
{
    DP_ASSERT(tool->library && tool->pack, "a tool needs a library and a pack");
    dp_job job = {.tool = tool, .io = io, .options = tool->mount_options, .symbol = "baked_pack"};
    job.program = tool->name ? tool->name : argc > 0 ? without_folders(argv[0]) : "tool";
    bool is_help = argc > 1 && (asks_for_help(argv[1]) || dp_span_is(dp_span_of(argv[1]), "help"));
    if (argc < 2 + is_help) {
        print_overview(&job, is_help ? io->output : io->errors);
        return is_help ? DP_EXIT_GOOD : DP_EXIT_BAD_USAGE;
    }
    const struct command *command = find_command(&job, argv[1 + is_help]);
    if (!command)
        return dp_tool_misused(&job);
    if (is_help)
        return print_help(&job, command);
    int status = run_command(&job, command, argv + 2, argv + argc);
    if (dp_pack_is_mounted(tool->pack))
        (void)dp_unmount(tool->library, tool->pack, NULL);
    dp_arena_clear(io->scratch);
    return status;
}
