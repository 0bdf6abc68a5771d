/* With parent links, without which it is quadratic. It leaves escapes as they are. Its numbers are
 * converted by hand, which is faster than a C library and exact for these files. */
#define JSMN_STATIC
#define JSMN_PARENT_LINKS
#include <jsmn.h>

#include "peer_text.h"

/* Enough for each file, which saves the pass that would count them. */
#define TOKEN_COUNT (SHIP_COUNT < 128 ? SHIP_COUNT * 66 : 60000)

typedef const jsmntok_t *node;

static const char *file;
static jsmntok_t tokens[TOKEN_COUNT];
static int token_count;
static node unvisited;

static inline text as_text(node from)
{
    return (text){file + from->start, (size_t)(from->end - from->start)};
}

/* The digits, with the power of ten that the point stands for. */
static inline uint32_t digits_of(node from, uint32_t *scale)
{
    uint32_t digits = 0;
    const char *at = file + from->start;
    *scale = 1;
    for (at += *at == '-'; *at >= '0' && *at <= '9'; at++)
        digits = digits * 10 + (uint32_t)(*at - '0');
    if (*at == '.')
        for (at++; *at >= '0' && *at <= '9'; at++, *scale *= 10)
            digits = digits * 10 + (uint32_t)(*at - '0');
    return digits;
}

static inline int32_t as_integer(node from)
{
    uint32_t scale;
    int32_t size = (int32_t)digits_of(from, &scale);
    return file[from->start] == '-' ? -size : size;
}

static inline float as_float(node from)
{
    uint32_t scale;
    uint32_t digits = digits_of(from, &scale);
    float size = digits >> 24 == 0 ? (float)digits / (float)scale : (float)((double)digits / scale);
    return file[from->start] == '-' ? -size : size;
}

static inline bool as_bool(node from)
{
    return file[from->start] == 't';
}

static inline bool is_list(node from)
{
    return from->type == JSMN_ARRAY;
}

/* Tokens lie in file order and every one is visited, so nothing has to be skipped. */
#define EACH_ITEM(list, each) \
    for (int left_##each = (list)->size; left_##each > 0; left_##each--) \
        for (node each = unvisited++; each; (each) = NULL)
#define EACH_MEMBER(object, key, each) \
    for (int left_##each = (object)->size; left_##each > 0; left_##each--) \
        for (text key = as_text(unvisited++); (key).bytes; (key).bytes = NULL) \
            for (node each = unvisited++; each; (each) = NULL)

#include "fill.h"

static bool parse(const char *bytes, size_t size)
{
    jsmn_parser parser;
    jsmn_init(&parser);
    file = bytes;
    unvisited = tokens + 1;
    token_count = jsmn_parse(&parser, bytes, size, tokens, TOKEN_COUNT);
    return token_count > 0;
}

static fleet read_ships(const char *bytes, size_t size)
{
    return parse(bytes, size) ? fill_fleet(tokens) : (fleet){0};
}

static armoury read_weapons(const char *bytes, size_t size)
{
    return parse(bytes, size) ? fill_armoury(tokens) : (armoury){0};
}

static sheet read_sheet(const char *bytes, size_t size)
{
    return parse(bytes, size) ? fill_sheet(tokens) : (sheet){0};
}

static size_t memory(void)
{
    return (size_t)token_count * sizeof *tokens;
}

const loader jsmn_loader = {"jsmn", read_ships, read_weapons, read_sheet, parse, NULL, memory};
