/* Looking ahead reads text again. Counting the bytes that a callback is asked for shows that it
 * does so a bounded number of times, whatever the size of the file. */
#include <stdio.h>

#include "fixtures.h"
#include "test.h"

#define FEW 250
#define TIMES 8

/* The file is <l>, `down` times `levels`, `open`, many of `each`, `close`, `up` likewise, </l>. A
 * '#' in `each` is its number. */
static const struct shape {
    const char *open, *each, *close;
    int levels;
    const char *down, *up;
} shapes[] = {
    {"<scores", " k#='1'", "/>", 0, "", ""},
    {"<spots", " k#='1'", " x='1'/>", 0, "", ""},
    {"<marks><i", " k#='1'", " _key='a'/></marks>", 0, "", ""},
    {"", "<spots x='1'/><cells>#</cells>", "", 0, "", ""},
    {"<scores>", "<item _key='#'>1</item>", "</scores>", 0, "", ""},
    {"<text>", "a<!-- b -->&amp;]] ", "</text>", 0, "", ""},
    {"<spots>", "<s x='1'/>", "</spots>", 14, "<rooms><r>", "</r></rooms>"},
    {"<shape><pad>", "<a b='1'>c</a>", "</pad><_type>frame</_type></shape>", 14, "<rooms><r>",
     "</r></rooms>"},
};

static char text[128 * 1024];
static DP_ARENA(arena, 512 * 1024);
static size_t length;
static size_t fetched;

static void add(const char *part, int number)
{
    for (; *part != '\0'; part++) {
        if (*part == '#')
            length += (size_t)snprintf(text + length, sizeof text - length, "%d", 1000 + number);
        else
            text[length++] = *part;
    }
}

static bool read_part(void *context, size_t offset, void *into, size_t count)
{
    memcpy(into, (const char *)context + offset, count);
    fetched += count;
    return true;
}

static size_t bytes_fetched(const struct shape *shape, int count)
{
    length = fetched = 0;
    add("<l>", 0);
    for (int at = 0; at < shape->levels; at++)
        add(shape->down, 0);
    add(shape->open, 0);
    for (int at = 0; at < count; at++)
        add(shape->each, at);
    add(shape->close, 0);
    for (int at = 0; at < shape->levels; at++)
        add(shape->up, 0);
    add("</l>", 0);
    level value = {0};
    dp_source source = {"text", NULL, length, read_part, text, 0};
    dp_arena_clear(&arena);
    assert_ok(dp_read(DP_PROPERTY(level, &value), &source, &arena,
                      &(dp_read_options){.skip_unknown = true}, NULL));
    return fetched;
}

TEST(reading_grows_with_the_file_and_no_faster)
{
    for (const struct shape *shape = shapes; shape != shapes + COUNT_OF(shapes); shape++) {
        size_t few = bytes_fetched(shape, FEW);
        assert_in_range(bytes_fetched(shape, FEW * TIMES), few, few * (TIMES + 1));
    }
}

RUN_TESTS(CASE(reading_grows_with_the_file_and_no_faster))
