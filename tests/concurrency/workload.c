#include "workload.h"

#include "test.h"

#include <dataport/machine.h>

/* Fewer than the workers want, so that the pool and the queue are often full. */
#define TOKENS 4

typedef struct tally {
    DP_MACHINE_INSTANCE(4) mind;
    uint32_t handled;
} tally;

DP_OPAQUE(token);
DP_OPAQUE(tally);

static void count_event(tally *self)
{
    self->handled++;
}
DP_ENTRY_FUNCTION(count_event, tally, void);

static const char *const events[] = {"tick"};
static const dp_binding bindings[] = {{"count", DP_SHARED_ENTRY(count_event)}};
static DP_MACHINE(counter, "on", DP_STATES({.name = "on"}),
                  DP_TRANSITIONS({.from = "on", .event = "tick", .action = "count"}));
static DP_BEHAVIOUR(counting, tally, void, events, 1024);
static tally total;

DP_FAMILY(tokens, DP_POOLED(token, TOKENS));
static DP_MANAGER(ports, 2 + MOST_WORKERS, MOST_WORKERS);
static DP_HOLDERS(holders, MOST_WORKERS *HANDS);
static token shared[2];
static const char *const shared_names[] = {"left", "right"};

void workload_start(worker *workers, size_t count)
{
    assert_ok(dp_manager_track(&ports, &holders));
    for (size_t at = 0; at < 2; at++)
        assert_ok(dp_register(&ports, dp_name_borrowed(shared_names[at]), token, &shared[at]));
    for (size_t at = 0; at < count; at++)
        workers[at] = (worker){.seed = 7919 * (uint32_t)(at + 1), .name = {'w', (char)('0' + at)}};
    assert_ok(dp_behaviour_bind(&counting, &counter, bindings, 1, NULL));
    assert_ok(dp_machine_start(&total.mind, &counting, tally, &total));
}

static bool attach(token_link *link, uint32_t side)
{
    return dp_attach(&ports, dp_name_from(shared_names[side]), token, link) == DP_OK &&
           link->data == &shared[side];
}

static bool detach(token_link *link)
{
    dp_status expected = link->data ? DP_OK : DP_NOT_ATTACHED;
    return dp_detach(&ports, link) == expected;
}

static bool register_or_deregister(worker *self)
{
    self->is_registered = !self->is_registered;
    dp_name name = dp_name_from(self->name);
    return (self->is_registered ? dp_register(&ports, name, token, &self->own)
                                : dp_deregister(&ports, name, token)) == DP_OK;
}

/* A token that was handed out twice shows the other owner's mark. */
static bool allocate_or_free(worker *self, token **held)
{
    token *mine = *held;
    if (mine) {
        *held = NULL;
        return mine->owner == self && dp_pool_free(&tokens, token, mine) == DP_OK;
    }
    dp_status status = dp_pool_allocate(&tokens, token, held);
    if (status == DP_OK)
        (*held)->owner = self;
    return status == DP_OK || status == DP_FULL;
}

static bool post(worker *self)
{
    dp_status status = dp_machine_post(&total.mind, 0);
    self->posted += status == DP_OK;
    return status == DP_OK || status == DP_FULL;
}

static bool act(worker *self)
{
    uint32_t hand = random_below(&self->seed, HANDS);
    switch (random_below(&self->seed, 6)) {
    case 0:
        return attach(&self->links[hand], random_below(&self->seed, 2));
    case 1:
        return detach(&self->links[hand]);
    case 2:
        return register_or_deregister(self);
    case 3:
        return post(self);
    default:
        return allocate_or_free(self, &self->held[hand]);
    }
}

void workload_step(worker *self)
{
    self->surprises += !act(self);
}

void workload_update(void)
{
    assert_ok(dp_machine_update(&total.mind, void, NULL));
}

void workload_finish(worker *workers, size_t count)
{
    size_t links[2] = {0};
    size_t registered = 0, held = 0, posted = 0;
    for (worker *each = workers; each < workers + count; each++) {
        assert_int_equal(each->surprises, 0);
        assert_int_not_equal(each->posted, 0);
        posted += each->posted;
        registered += each->is_registered;
        for (size_t hand = 0; hand < HANDS; hand++) {
            held += each->held[hand] != NULL;
            if (each->links[hand].data)
                links[each->links[hand].data - shared]++;
        }
    }
    workload_update();
    assert_int_equal(total.handled, posted);
    assert_int_equal(dp_object_links(&ports, &shared[0]), links[0]);
    assert_int_equal(dp_object_links(&ports, &shared[1]), links[1]);
    assert_int_equal(dp_manager_holder_usage(&ports).used, links[0] + links[1]);
    assert_int_equal(dp_manager_usage(&ports).used, 2 + registered);
    assert_int_equal(dp_manager_name_usage(&ports).used, registered);
    assert_int_equal(dp_pool_usage(&tokens, DP_TYPE(token)).used, held);

    /* No slot has dropped out of the pool either. */
    token *spare;
    while (dp_pool_allocate(&tokens, token, &spare) == DP_OK && held <= TOKENS)
        held++;
    assert_int_equal(held, TOKENS);
}
