#include "sheet.h"

#include "bench.h"

// clang-format off
#define DESCRIBE(field) , DP_FIELD(letter, field)
#define DESCRIBED(...) DP_STRUCT(__VA_ARGS__)
DESCRIBED(letter LETTER_FIELDS(DESCRIBE));
DP_STRUCT(sheet,
    DP_ARENA_LIST(sheet, tiles, tile_count),
    DP_ARENA_LIST(sheet, vertices, vertex_count),
    DP_ARENA_LIST(sheet, letters, letter_count, DP_AS(letter), DP_KEY("letter")));
// clang-format on

#define MAP_WIDTH 56

static char *add(char *to, const char *text)
{
    while ((*to = *text++) != '\0')
        to++;
    return to;
}

static char *add_digits(char *to, uint32_t number, unsigned at_least)
{
    unsigned count = 1;
    for (uint32_t rest = number / 10; rest != 0 || count < at_least; rest /= 10)
        count++;
    for (unsigned at = count; at-- > 0; number /= 10)
        to[at] = (char)('0' + number % 10);
    return to + count;
}

/* Half of a layer is empty. Neither format has spaces, which would lower the cost of a byte. */
static char *add_tiles(char *to)
{
    for (uint32_t at = 0; at < TILE_COUNT; at++) {
        to = add(add(to, at > 0 ? "," : ""), at % MAP_WIDTH == 0 ? "\n" : "");
        to = add_digits(to, bench_random(2) ? bench_random(400) : 0, 1);
    }
    return add(to, "\n");
}

/* As printf's %f. */
static char *add_vertices(char *to)
{
    for (uint32_t at = 0; at < VERTEX_COUNT; at++) {
        to = add(add(to, at > 0 ? ", " : ""), bench_random(2) ? "-" : "");
        to = add(add_digits(to, bench_random(at % 3 == 1 ? 10 : 500), 1), ".");
        to = add_digits(to, bench_random(1000000), 6);
    }
    return to;
}

static char *add_letters(char *to)
{
#define NAME(field) #field,
    static const char *const keys[] = {LETTER_FIELDS(NAME)};
    static const uint16_t limits[] = {1200, 1024, 256, 30, 32, 4, 24, 30, 1};
    for (uint32_t at = 0; at < LETTER_COUNT; at++) {
        to = add(to, "\t<letter");
        for (size_t key = 0; key < sizeof keys / sizeof *keys; key++) {
            to = add(add(add(to, " "), keys[key]), "=\"");
            to = add(add_digits(to, bench_random(limits[key]), 1), "\"");
        }
        to = add(to, "/>\n");
    }
    return to;
}

size_t generate_sheet(sheet_style style, char *text)
{
    char *end = text;
    switch (style) {
    case JSON_TILES:
        end = add(add_tiles(add(text, "{\"tiles\": [")), "]}");
        break;
    case JSON_VERTICES:
        end = add(add_vertices(add(text, "{\"vertices\": [")), "]}");
        break;
    case XML_TILES:
        end = add(add_tiles(add(text, "<sheet><tiles>")), "</tiles></sheet>");
        break;
    case XML_LETTERS:
        end = add(add_letters(add(text, "<sheet>\n")), "</sheet>");
        break;
    }
    return (size_t)(end - text);
}
