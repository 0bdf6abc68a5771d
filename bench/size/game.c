#include "game.h"

typedef struct ship {
    DP_MACHINE_INSTANCE(4) mind;
    DP_LINK(const hull) hull;
    int32_t speed;
} ship;

DP_STRUCT(hull, DP_FIELD(hull, thrust, DP_RANGE(0, 100)), DP_FIELD(hull, drag));
DP_STRUCT(ship, DP_FIELD(ship, speed, DP_DEFAULT(1)));
DP_FAMILY(ships, DP_POOLED(ship, 8));

static void accelerate(ship *self)
{
    self->speed += self->hull.data->thrust;
}
DP_ENTRY_FUNCTION(accelerate, ship, void);

static const dp_entry cruise = DP_SHARED_ENTRY(accelerate);
static const char *const events[] = {"go"};
static DP_BEHAVIOUR(flying, ship, void, events, 512);

static bool fly(ship *racer)
{
    return dp_machine_start(&racer->mind, &flying, ship, racer) == DP_OK &&
           dp_machine_post(&racer->mind, 0) == DP_OK &&
           dp_machine_update(&racer->mind, void, NULL) == DP_OK && racer->speed == 41 &&
           dp_machine_stop(&racer->mind) == DP_OK;
}

bool game_play(dp_manager *ports)
{
    ship *racer;
    return dp_register(ports, DP_NAME("cruise"), dp_entry, &cruise) == DP_OK &&
           dp_behaviour_attach(&flying, ports, DP_NAME("pilot"), NULL) == DP_OK &&
           dp_pool_allocate(&ships, ship, &racer) == DP_OK &&
           dp_attach(ports, dp_name_from("feisar"), hull, &racer->hull) == DP_OK && fly(racer) &&
           dp_detach(ports, &racer->hull) == DP_OK && dp_pool_free(&ships, ship, racer) == DP_OK;
}
