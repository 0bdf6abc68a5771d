/* The tool's input and output on a desktop. The terminal, and replacing a file safely, need
 * more than standard C. */
#if defined(__unix__) || defined(__APPLE__)
#define HAS_POSIX 1
#ifndef _XOPEN_SOURCE
#define _XOPEN_SOURCE 700
#endif
#include <sys/stat.h>
#include <termios.h>
#include <unistd.h>
#else
#define HAS_POSIX 0
#endif

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <dataport/tool_stdio.h>

/* Pages that are never touched cost nothing. */
#define SCRATCH_SIZE ((size_t)256 << 20)

typedef struct loaded_file {
    struct loaded_file *older;
    char bytes[];
} loaded_file;

typedef struct desktop {
    loaded_file *newest;
#if HAS_POSIX
    bool is_raw;
    struct termios usual;
#endif
} desktop;

static bool write_stream(void *stream, const char *bytes, size_t count)
{
    return count == 0 || fwrite(bytes, 1, count, stream) == count;
}

/* A pipe has no size to ask for, so the buffer grows. */
static const char *load_stream(desktop *host, FILE *stream, dp_source *source)
{
    loaded_file *file = NULL;
    size_t size = 0;
    for (size_t capacity = 1 << 16;; capacity *= 2) {
        loaded_file *larger =
            capacity < SIZE_MAX / 4 ? realloc(file, sizeof *file + capacity) : NULL;
        if (!larger) {
            free(file);
            return "it does not fit in memory";
        }
        file = larger;
        size += fread(file->bytes + size, 1, capacity - size, stream);
        if (size < capacity)
            break;
    }
    file->older = host->newest;
    host->newest = file;
    source->bytes = file->bytes;
    source->size = size;
    return ferror(stream) ? strerror(errno) : NULL;
}

static const char *load(void *host, const char *path, dp_source *source)
{
    if (strcmp(path, "-") == 0)
        return load_stream(host, stdin, source);
    FILE *stream = fopen(path, "rb");
    if (!stream)
        return strerror(errno);
    const char *cause = load_stream(host, stream, source);
    (void)fclose(stream);
    return cause;
}

#if HAS_POSIX

/* A file's new text, beside it under another name. */
typedef struct replacement {
    char *target; /* with links followed, so that they stay links */
    char *draft;
} replacement;

static const char *write_draft(const dp_source *file, replacement *next)
{
    struct stat old;
    next->target = strcmp(file->name, "-") == 0 ? NULL : realpath(file->name, NULL);
    if (!next->target || stat(next->target, &old) != 0 || !S_ISREG(old.st_mode))
        return "it is not a regular file";
    size_t size = strlen(next->target) + sizeof ".XXXXXX";
    char *draft = access(next->target, W_OK) == 0 ? malloc(size) : NULL;
    int descriptor =
        draft && snprintf(draft, size, "%s.XXXXXX", next->target) > 0 ? mkstemp(draft) : -1;
    if (descriptor < 0) {
        const char *cause = strerror(errno);
        free(draft);
        return cause;
    }
    next->draft = draft;
    /* Only root can give a file away, and anyone else's copy is as good. */
    bool is_good = (fchown(descriptor, old.st_uid, old.st_gid) == 0 || errno == EPERM) &&
                   fchmod(descriptor, old.st_mode & 07777) == 0;
    for (size_t done = 0; is_good && done < file->size;) {
        ssize_t count = write(descriptor, (const char *)file->bytes + done, file->size - done);
        is_good = count > 0;
        done += (size_t)count;
    }
    const char *cause = is_good && fsync(descriptor) == 0 ? NULL : strerror(errno);
    return close(descriptor) == 0 || cause ? cause : strerror(errno);
}

/* Every draft is on the disk before any takes its file's place. */
static const char *replace_files(void *host, const dp_source *files, size_t count, size_t *failed)
{
    (void)host;
    replacement *all = calloc(count, sizeof *all);
    if (!all)
        return strerror(errno);
    const char *cause = NULL;
    for (size_t at = 0; at < count && !cause; at++)
        cause = write_draft(&files[ *failed = at], &all[at]);
    for (size_t at = 0; at < count; at++) {
        if (!cause && rename(all[ *failed = at].draft, all[at].target) != 0)
            cause = strerror(errno);
        if (cause && all[at].draft)
            (void)remove(all[at].draft);
        free(all[at].draft);
        free(all[at].target);
    }
    free(all);
    return cause;
}

/* Ctrl-C goes to the line editor too, so no signal can leave the terminal raw. */
static void make_raw(desktop *host)
{
    if (host->is_raw || tcgetattr(STDIN_FILENO, &host->usual) != 0)
        return;
    struct termios raw = host->usual;
    raw.c_lflag &= ~(tcflag_t)(ICANON | ECHO | ISIG | IEXTEN);
    raw.c_iflag &= ~(tcflag_t)ICRNL;
    raw.c_cc[VMIN] = 1;
    raw.c_cc[VTIME] = 0;
    host->is_raw = tcsetattr(STDIN_FILENO, TCSANOW, &raw) == 0;
}

static bool has_terminal(void)
{
    return isatty(STDIN_FILENO) && isatty(STDOUT_FILENO);
}

static size_t read_input(void *host, char *into, size_t capacity)
{
    if (has_terminal())
        make_raw(host);
    (void)fflush(stdout);
    ssize_t count;
    do
        count = read(STDIN_FILENO, into, capacity);
    while (count < 0 && errno == EINTR);
    return count > 0 ? (size_t)count : 0;
}

#else

static size_t read_input(void *host, char *into, size_t capacity)
{
    (void)host;
    (void)capacity;
    (void)fflush(stdout);
    return fread(into, 1, 1, stdin);
}

#endif

static void release(desktop *host)
{
#if HAS_POSIX
    if (host->is_raw)
        (void)tcsetattr(STDIN_FILENO, TCSANOW, &host->usual);
#endif
    while (host->newest) {
        loaded_file *file = host->newest;
        host->newest = file->older;
        free(file);
    }
}

int dp_tool_main(const dp_tool *tool, int argc, char *const *argv)
{
    size_t size = SCRATCH_SIZE;
    void *memory;
    while (!(memory = malloc(size)) && size > 1)
        size /= 2;
    dp_arena scratch = dp_arena_over("scratch", memory, memory ? size : 0);

    desktop host = {0};
    dp_tool_io io = {.output = {write_stream, stdout},
                     .errors = {write_stream, stderr},
                     .load = load,
                     .read = read_input,
                     .context = &host,
                     .scratch = &scratch};
#if HAS_POSIX
    io.replace = replace_files;
    io.input_is_terminal = has_terminal();
    io.errors_to_terminal = isatty(STDERR_FILENO);
#endif
    int status = dp_tool_run(tool, &io, argc, argv);
    if ((fflush(stdout) != 0 || ferror(stdout)) && status == 0) {
        (void)fprintf(stderr, "error: cannot write the output: %s\n", strerror(errno));
        status = 1;
    }
    release(&host);
    free(memory);
    return status;
}
