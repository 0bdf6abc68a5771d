/* With parent links, without which it is quadratic. It leaves escapes as they are. */
#define JSMN_STATIC
#define JSMN_PARENT_LINKS
#include <jsmn.h>
#include <stdlib.h>

#include "peer_text.h"

/* Enough for each file, which saves the pass that would count them. */
#define TOKEN_COUNT 17000

typedef const jsmntok_t *node;

static const char *file;
static jsmntok_t *tokens;
static node unvisited;

static inline text as_text(node from)
{
    return (text){file + from->start, (size_t)(from->end - from->start)};
}

static inline int32_t as_integer(node from)
{
    return (int32_t)strtol(file + from->start, NULL, 10);
}

static inline float as_float(node from)
{
    return (float)strtod(file + from->start, NULL);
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
    if (!tokens)
        tokens = malloc(TOKEN_COUNT * sizeof *tokens);
    if (!tokens)
        return false;
    jsmn_parser parser;
    jsmn_init(&parser);
    file = bytes;
    unvisited = tokens + 1;
    return jsmn_parse(&parser, bytes, size, tokens, TOKEN_COUNT) > 0;
}

static fleet read_ships(const char *bytes, size_t size)
{
    return parse(bytes, size) ? fill_fleet(tokens) : (fleet){0};
}

static armoury read_weapons(const char *bytes, size_t size)
{
    return parse(bytes, size) ? fill_armoury(tokens) : (armoury){0};
}

static void release(void)
{
    free(tokens);
    tokens = NULL;
}

const loader jsmn_loader = {"jsmn", read_ships, read_weapons, release};
