/* It runs in this folder. What it prints is compared with printed.txt. */
#include <stdio.h>
#include <stdlib.h>

#include "frozen.h"

static int failures;

static bool print(void *context, const char *bytes, size_t count)
{
    (void)context;
    return fwrite(bytes, 1, count, stdout) == count;
}

const dp_sink out = {print, NULL};

void check(bool holds, const char *file, int line)
{
    if (!holds)
        fprintf(stderr, "%s:%d: this held in release 1.0\n", file, line);
    failures += !holds;
}

dp_source data_file(const char *name)
{
    static char texts[1 << 16];
    static size_t used;
    char path[64];
    snprintf(path, sizeof path, "data/%s", name);
    FILE *file = fopen(path, "rb");
    if (!file) {
        perror(path);
        exit(2);
    }
    dp_source source = {0};
    source.name = name;
    source.bytes = texts + used;
    source.size = fread(texts + used, 1, sizeof texts - used, file);
    used += source.size;
    fclose(file);
    return source;
}

int main(void)
{
    use_core();
    use_types();
    use_dataports();
    use_pools();
    use_properties();
    use_text();
    use_entries();
    use_machines();
    use_packs();
    use_console();
    use_tool();
    return failures > 0;
}
