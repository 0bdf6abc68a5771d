/* It compiles as C and as C++, and each MISTAKE is an error in both. */
#include <dataport/machine.h>

typedef struct {
    int step;
} frame;
typedef struct {
    DP_MACHINE_INSTANCE(2) mind;
} pilot;
DP_DECLARE(frame);
DP_DECLARE(pilot);

#ifdef __cplusplus
extern const dp_family things;
#else
DP_FAMILY(things, DP_POOLED(frame, 40000));
#endif

void steer(pilot *self, const frame *now);
bool is_ready(const pilot *self);
int use(pilot *ace, frame *now, const frame *before);

#if MISTAKE == 1
DP_ENTRY_FUNCTION(steer, frame, frame);
#elif MISTAKE == 2
DP_ENTRY_FUNCTION(steer, pilot, pilot);
#elif MISTAKE == 3
DP_GUARD_FUNCTION(steer, pilot, frame);
#elif MISTAKE == 4
DP_MACHINE_INSTANCE(256) too_long;
#endif
#if MISTAKE < 1 || MISTAKE > 3
DP_ENTRY_FUNCTION(steer, pilot, frame);
#endif
DP_GUARD_FUNCTION(is_ready, pilot, void);

static const char *const events[] = {"go"};
DP_BEHAVIOUR(flying, pilot, frame, events, 64);
DP_ENTRY_TABLE(systems, 2);

int use(pilot *ace, frame *now, const frame *before)
{
    const dp_entry ready = DP_ENTRY(is_ready, ace);
    const dp_entry steering = DP_SHARED_ENTRY(steer);
    dp_handle at = dp_pool_handle(&things, now);
#if MISTAKE == 5
    const dp_entry wrong = DP_ENTRY(steer, now);
#elif MISTAKE == 6
    dp_entry_call(&ready, pilot, now);
#elif MISTAKE == 7
    dp_machine_start(&ace->mind, &flying, pilot, now);
#elif MISTAKE == 8
    dp_pool_allocate(&things, frame, &ace);
#elif MISTAKE == 9
    dp_pool_free(&things, frame, before);
#elif MISTAKE == 10
    dp_pool_cast(&things, frame, before)->step = 1;
#elif MISTAKE == 11
    dp_machine_advance(&ace->mind, 1, frame, now);
#elif MISTAKE == 12
    dp_machine_post_with(&ace->mind, 0, frame, now);
#endif
    static DP_MACHINE_INSTANCE_WITH(2, 1, 1, sizeof(frame)) roomy;
    dp_machine_start(&roomy, &flying, pilot, ace);
    dp_machine_post_with(&roomy, 0, frame, before);
    dp_machine_advance(&roomy, dp_machine_ticks(&roomy), frame, now);
    dp_pool_cast(&things, frame, now)->step = dp_pool_cast(&things, frame, before)->step;
    dp_entry_call(&ready, void, NULL);
    dp_entry_table_add(&systems, &steering, frame, before);
    dp_machine_start(&ace->mind, &flying, pilot, ace);
    dp_machine_send(&ace->mind, 0, frame, now);
    dp_pool_allocate(&things, frame, &now);
    dp_pool_allocate_named(&things, "frame", frame, &now);
    dp_pool_free(&things, frame, dp_pool_next(&things, frame, &at));
    return dp_pool_resolve(&things, frame, at) && dp_type_is(DP_TYPE(frame), pilot);
}
