/* The tool warns of a slip in a description, and goes on. */
#include "test.h"

typedef struct {
    int mass;
} part;

typedef struct {
    part base;
    int mass;
} heir;

DP_STRUCT(part, DP_FIELD(part, mass));
DP_DERIVED(heir, part, base, DP_FIELD(heir, mass));
DP_FAMILY(kinds, DP_POOLED(heir, 4));
static DP_MANAGER(ports, 4, 0);
static DP_LIBRARY(library, &ports, &kinds);
static DP_PACK(pack, 8192);
static DP_ARENA(scratch, 65536);

typedef char printout[512];

static bool collect(void *text, const char *bytes, size_t count)
{
    assert_true(strlen(text) + count < sizeof(printout));
    memcpy((char *)text + strlen(text), bytes, count);
    return true;
}

static const char *load_table(void *context, const char *path, dp_source *file)
{
    (void)context;
    *file = dp_source_from_text(path, "_name,_type,mass\na,heir,7\nb,heir,8\n");
    return NULL;
}

TEST(a_hidden_key_is_warned_of_and_a_table_has_it_once)
{
    printout output = "", errors = "";
    dp_tool tool = {.library = &library, .pack = &pack};
    dp_tool_io io = {.output = {collect, output},
                     .errors = {collect, errors},
                     .load = load_table,
                     .scratch = &scratch};
    char words[][16] = {"tool", "dump", "--to=csv", "a.csv"};
    assert_int_equal(dp_tool_run(&tool, &io, 4, (char *[]){words[0], words[1], words[2], words[3]}),
                     0);
    assert_contains(errors,
                    DP_CONFIG_MESSAGES ? "tool: warning: heir.mass: two fields" : "warning");
    assert_contains(output, "b,heir,8");
    assert_false(text_contains(output, "mass,mass"));
}

RUN_TESTS(CASE(a_hidden_key_is_warned_of_and_a_table_has_it_once))
