/* An interrupt that comes each time the lock is released, while packs come, change and go. */
#include <dataport/baked.h>
#include <dataport/dataport.h>

#include "test.h"

typedef struct part {
    int32_t edition;
    const char *title;
} part;

typedef struct blade {
    part base;
} blade;

DP_STRUCT(part, DP_FIELD(part, edition), DP_FIELD(part, title));
DP_DERIVED(blade, part, base);

enum {
    NAMES = 8,
    ROOM = 9
};

DP_FAMILY(parts, DP_POOLED(part, 2 * NAMES), DP_POOLED(blade, 2 * NAMES));
static DP_MANAGER(ports, ROOM, 0);
static DP_LIBRARY(library, &ports, &parts);
static DP_LIBRARY(rival, &ports, NULL);
static DP_PACK(pack, 8192);

static const char *const names[NAMES] = {"a", "b", "c", "d", "e", "f", "g", "h"};
static const part constants[NAMES] = {{-1, "x"}, {-1, "x"}, {-1, "x"}, {-1, "x"},
                                      {-1, "x"}, {-1, "x"}, {-1, "x"}, {-1, "x"}};
#define ROW(at, name) DP_BAKED_DEFINITION_V1(name, part, &constants[at])
static const dp_baked_definition rows[] = {ROW(0, "a"), ROW(1, "b"), ROW(2, "c"), ROW(3, "d"),
                                           ROW(4, "e"), ROW(5, "f"), ROW(6, "g"), ROW(7, "h")};
static const uint16_t by_name[] = {0, 1, 2, 3, 4, 5, 6, 7};
DP_BAKED_PACK_V1(baked, "baked", NAMES, rows, by_name);

static const part spare = {0, "x"};
static const dp_baked_definition spare_rows[] = {DP_BAKED_DEFINITION_V1("spare", part, &spare)};
DP_BAKED_PACK_V1(spares, "spares", 1, spare_rows, by_name);

/* A bit for each name, and the edition that all of them have. */
typedef struct state {
    uint32_t present;
    int32_t edition;
} state;

static state before_call, after_call;
static bool has_seen_after, is_locked, is_interrupting, has_rival;
static DP_LINK(const part) held;
static uint32_t seed = 1, surprises, attach_mask;

static state look(void)
{
    state seen = {0, 0};
    for (size_t at = 0; at < NAMES; at++) {
        DP_LINK(const part) link = {0};
        const part *found;
        bool is_there = dp_lookup(&ports, dp_name_from(names[at]), part, &found) == DP_OK;
        if (attach_mask >> at & 1) {
            surprises +=
                is_there != (dp_attach(&ports, dp_name_from(names[at]), part, &link) == DP_OK);
            (void)dp_detach(&ports, &link);
        }
        if (!is_there)
            continue;
        surprises += (seen.present && seen.edition != found->edition) || found->title[0] != 'x';
        seen = (state){seen.present | 1u << at, found->edition};
    }
    size_t listed = 0;
    for (dp_dataport each = {0}; dp_manager_next(&ports, NULL, NULL, &each);)
        listed++;
    surprises += listed != (size_t)__builtin_popcount(seen.present);
    return seen;
}

static bool is_same(state left, state right)
{
    return left.present == right.present && (!left.present || left.edition == right.edition);
}

static void interrupt(void)
{
    state seen = look();
    bool is_before = is_same(seen, before_call);
    surprises += !is_same(seen, after_call) && (!is_before || has_seen_after);
    has_seen_after |= !is_before;
    if (!held.data && random_below(&seed, 100) == 0)
        (void)dp_attach(&ports, dp_name_from(names[random_below(&seed, NAMES)]), part, &held);
    surprises += held.data && dp_link_poll(&ports, &held) != DP_OK;

    /* As another thread would, with a library of its own. */
    static dp_pack other;
    if (has_rival && dp_mount_baked(&rival, &other, &spares, NULL) == DP_OK)
        surprises += dp_unmount(&rival, &other, NULL) != DP_OK;
}

dp_port_lock_state dp_port_lock(void)
{
    surprises += is_locked;
    is_locked = true;
    return 0;
}

void dp_port_unlock(dp_port_lock_state before)
{
    (void)before;
    surprises += !is_locked;
    is_locked = false;
    if (is_interrupting) {
        is_interrupting = false;
        interrupt();
        is_interrupting = true;
    }
}

static char *put(char *at, const char *text)
{
    while (*text)
        *at++ = *text++;
    *at = '\0';
    return at;
}

static dp_status load(void)
{
    static char text[NAMES * 64];
    const char edition[] = {(char)('0' + after_call.edition), '}', ',', '\0'};
    char *end = put(text, "{");
    for (size_t at = 0; at < NAMES; at++) {
        if (!(after_call.present >> at & 1))
            continue;
        end = put(put(put(end, "\""), names[at]), "\":{\"title\":\"x\",\"_type\":");
        end = put(put(end, random_below(&seed, 6) ? "\"part\"" : "\"blade\""), ",\"edition\":");
        end = put(end, edition);
    }
    end[-1] = '}';
    dp_source file = dp_source_from_text("parts.json", text);
    return (dp_pack_is_mounted(&pack) ? dp_reload : dp_mount)(&library, &pack, &file, 1, NULL,
                                                              NULL);
}

static dp_status change(void)
{
    uint32_t choice = random_below(&seed, 4);
    if (dp_pack_is_mounted(&pack) && (choice == 0 || before_call.edition < 0)) {
        after_call = (state){0, 0};
        return dp_unmount(&library, &pack, NULL);
    }
    if (!dp_pack_is_mounted(&pack) && choice < 2) {
        after_call = (state){0xff, -1};
        return (choice ? dp_mount_baked : dp_mount_on_demand)(&library, &pack, &baked, NULL);
    }
    after_call = (state){1 + random_below(&seed, 255), (int32_t)random_below(&seed, 2)};
    return load();
}

TEST(an_interrupt_sees_all_of_a_change_or_none)
{
    size_t refusals = 0;
    for (int round = 0; round < 600; round++) {
        attach_mask = round % 3 ? random_below(&seed, 256) : 0;
        attach_mask &= random_below(&seed, 256);
        has_rival = round % 5 == 0;
        has_seen_after = false;
        is_interrupting = true;
        dp_status status = change();
        is_interrupting = false;
        if (status == DP_OK) {
            before_call = after_call;
        } else {
            assert_int_equal(status, DP_REFERENCED);
            assert_true(held.data && !has_seen_after);
            refusals++;
        }
        assert_true(is_same(look(), before_call));
        (void)dp_detach(&ports, &held);
        assert_int_equal(surprises, 0);
        assert_true(dp_manager_usage(&ports).used <=
                    (size_t)__builtin_popcount(before_call.present));
    }
    assert_in_range(refusals, 5, 200);
}

RUN_TESTS(CASE(an_interrupt_sees_all_of_a_change_or_none))
