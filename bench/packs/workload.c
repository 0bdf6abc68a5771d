#include "workload.h"

// clang-format off
DP_ARENA_LIST_TYPE(row, cells, count);
DP_STRUCT(node,
    DP_FIELD(node, mass),
    DP_FIELD(node, damage, DP_RANGE(0, 1000)),
    DP_FIELD(node, homing),
    DP_FIELD(node, title),
    DP_FIELD(node, next, DP_REFERENCE(node)),
    DP_ARENA_DICT(node, scores, score_count, score),
    DP_ARENA_LIST(node, rows, row_count, DP_AS(row)));
// clang-format on

/* In these ' is ", # is the item's number and + the next item's. */
typedef struct pattern {
    const char *start;
    const char *item;
    const char *end;
} pattern;

#define FIELDS \
    "    'mass': 7,\n    'damage': 250,\n    'homing': true,\n" \
    "    'title': 'Pulse laser, mark #'\n  },\n"
#define CHILD "  'n#': {\n    '_extends': 'base',\n" FIELDS

static const pattern patterns[][2] = {
    [FORWARD_PARENTS] = {{"{", "'n#':{'_extends':'n+'},", "'n#':{'mass':#}}"}},
    [RING_OF_REFERENCES] = {{"{", "'n#':{'next':'n+'},", "'n#':{'next':'n00000'}}"}},
    [LARGE_DICTIONARY] = {{"{'n00000':{'scores':{", "'k#':1,", "'k#':1}}}"}},
    [NESTED_LISTS] = {{"{'n00000':{'rows':[", "[1,2,3],", "[1,2,3]]}}"}},
    [PATCHES_TO_MANY] = {{"{", "'n#':{},", "'n#':{}}"},
                         {"{", "'n#':{'_patch':true,'mass':7},", "'n#':{'_patch':true}}"}},
    [PATCHES_TO_ONE] = {{"{'n00000':{}", "", "}"},
                        {"[", "{'_name':'n00000','_patch':true,'scores':{'k#':1}},",
                         "{'_name':'n00000','_patch':true,'scores':{'k#':1}}]"}},
    [PLAIN_DEFINITIONS] = {{"{\n", "  'n#': {\n" FIELDS, "  'n#': {}\n}"}},
    [AFTER_THEIR_PARENT] = {{"{\n  'base': {},\n", CHILD, "  'n#': {}\n}"}},
    [BEFORE_THEIR_PARENT] = {{"{\n", CHILD, "  'base': {}\n}"}},
};

/* Numbers have five digits at either size, so ten times the items is ten times the bytes. */
static char *put(char *cursor, const char *text, uint32_t item)
{
    for (; *text; text++) {
        if (*text != '#' && *text != '+') {
            *cursor++ = (char)(*text == '\'' ? '"' : *text);
            continue;
        }
        uint32_t number = item + (*text == '+');
        bool is_value = text[-1] == ':';
        for (uint32_t unit = 10000; unit > 0; unit /= 10)
            *cursor++ = (char)(is_value && unit > number ? ' ' : '0' + number / unit % 10);
    }
    return cursor;
}

workload generate(shape chosen, uint32_t items, char *text)
{
    const uint32_t expected[] = {
        [FORWARD_PARENTS] = items - 1, [LARGE_DICTIONARY] = items, [NESTED_LISTS] = items,
        [PATCHES_TO_MANY] = 7,         [PATCHES_TO_ONE] = items,   [PLAIN_DEFINITIONS] = 7,
        [AFTER_THEIR_PARENT] = 7,      [BEFORE_THEIR_PARENT] = 7};
    workload made = {.expected = expected[chosen]};
    for (; made.file_count < 2 && patterns[chosen][made.file_count].start; made.file_count++) {
        const pattern *file = &patterns[chosen][made.file_count];
        char *end = put(text, file->start, 0);
        for (uint32_t item = 0; item + 1 < items; item++)
            end = put(end, file->item, item);
        end = put(end, file->end, items - 1);
        made.files[made.file_count] =
            (dp_source){.name = "generated", .bytes = text, .size = (size_t)(end - text)};
        text = end;
    }
    return made;
}
