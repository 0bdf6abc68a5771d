/* Attaching by DP_NAME, which no peer has. The literals are spread evenly through a full table. */
#include "workload.h"

// clang-format off
#define LITERALS(X) \
    X("camera/chase") X("ships/feisar1") X("weapons/quake2") X("track/altima-vii") \
    X("ai/overtake/early") X("camera/start-line1") X("ships/auricom/paint") \
    X("weapons/plasma/charge") X("track/karbonis/weather") X("ai/recover/after-a-spin") \
    X("camera/finish-line/crane1") X("ships/qirex/handling/venom") X("weapons/missile/lock-on/cue") \
    X("track/terramax/section/second") X("ai/attack/when-the-shield-is-0") X("camera/replay/helicopter/wide/1")
// clang-format on
#define COUNT 16
#define REPEATS 64

#define TEXT(literal) literal,
static const char *const literals[COUNT] = {LITERALS(TEXT)};
static char copies[COUNT][NAME_SIZE];
static DP_LINK(const payload) links[REPEATS][COUNT];

/* Fills the table, with the literals, their copies or neither among the names. */
static void fill(bool with_literals, bool as_copies)
{
    dataport_entries[REGISTER].prepare();
    __builtin_memset(links, 0, sizeof links);
    size_t stride = work.count / COUNT;
    for (size_t at = 0; at < work.count; at++) {
        const char *name = work.names[at];
        if (with_literals && at % stride == stride / 2 && at / stride < COUNT) {
            name = literals[at / stride];
            if (as_copies)
                name = __builtin_memcpy(copies[at / stride], name, __builtin_strlen(name) + 1);
        }
        dp_register(dataport_manager(), dp_name_borrowed(name), payload, &work.objects[at]);
    }
}

static void fill_with_literals(void)
{
    fill(true, false);
}

static void fill_with_copies(void)
{
    fill(true, true);
}

static void fill_without(void)
{
    fill(false, false);
}

static uint32_t attach_each(void)
{
    dp_manager *ports = dataport_manager();
    for (size_t repeat = 0; repeat < REPEATS; repeat++) {
        size_t next = 0;
#define ATTACH(literal) dp_attach(ports, DP_NAME(literal), payload, links[repeat] + next), next++;
        LITERALS(ATTACH)
    }
    return links[0][0].data != NULL;
}

void measure_literals(const char *suffix)
{
    bench_compare(case_name("attach literal, the registered one", suffix),
                  &(bench_entry){"dataport", fill_with_literals, attach_each}, 1, REPEATS * COUNT);
    bench_compare(case_name("attach literal, at another address", suffix),
                  &(bench_entry){"dataport", fill_with_copies, attach_each}, 1, REPEATS * COUNT);
    bench_compare(case_name("attach literal, miss", suffix),
                  &(bench_entry){"dataport", fill_without, attach_each}, 1, REPEATS * COUNT);
}
