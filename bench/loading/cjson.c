#include <cjson/cJSON.h>

#include "peer_text.h"

typedef const cJSON *node;

static inline text text_of(const char *string)
{
    return (text){string, string ? strlen(string) : 0};
}

static inline text as_text(node from)
{
    return text_of(from->valuestring);
}

static inline int32_t as_integer(node from)
{
    return from->valueint;
}

static inline float as_float(node from)
{
    return (float)from->valuedouble;
}

static inline bool as_bool(node from)
{
    return from->type == cJSON_True;
}

static inline bool is_list(node from)
{
    return from->type == cJSON_Array;
}

#define EACH_ITEM(list, each) for (node each = (list)->child; each; each = each->next)
#define EACH_MEMBER(object, key, each) \
    EACH_ITEM (object, each) \
        for (text key = text_of((each)->string); (key).bytes; (key).bytes = NULL)

#include "fill.h"

static cJSON *document;

static void release(void)
{
    cJSON_Delete(document);
    document = NULL;
}

static bool parse(const char *bytes, size_t size)
{
    release();
    document = cJSON_ParseWithLength(bytes, size);
    return document != NULL;
}

static fleet read_ships(const char *bytes, size_t size)
{
    return parse(bytes, size) ? fill_fleet(document) : (fleet){0};
}

static armoury read_weapons(const char *bytes, size_t size)
{
    return parse(bytes, size) ? fill_armoury(document) : (armoury){0};
}

static sheet read_sheet(const char *bytes, size_t size)
{
    return parse(bytes, size) ? fill_sheet(document) : (sheet){0};
}

const loader cjson_loader = {"cJSON", read_ships, read_weapons, read_sheet, parse, release, NULL};
