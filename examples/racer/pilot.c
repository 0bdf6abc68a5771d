/* The manoeuvres. None knows which state it serves or what comes next: each only reports events. */
#include "pilot.h"

#include "track.h"

#define SIGHT FIXED(30)

enum {
    RIVAL,
    CLEAR,
    HIT
};
static const char *const events[] = {[RIVAL] = "rival", [CLEAR] = "clear", [HIT] = "hit"};

DP_STRUCT(blow, DP_FIELD(blow, force, DP_RANGE(0, 3), DP_DEFAULT(1)));

DP_BEHAVIOUR(piloting, ship, blow, events, 512 * sizeof(void *));

static void steer_to(ship *self, fixed offset)
{
    fixed miss = offset - self->base.offset;
    self->base.input.throttle = FIXED(1);
    self->base.input.steer = miss > FIXED(1) ? FIXED(1) : miss < FIXED(-1) ? FIXED(-1) : miss;
}

static bool has_modifier(const ship *self, uint8_t modifier)
{
    return self->base.model.data->modifier == modifier;
}

/* Runs in every state under "racing". */
static void look(ship *self)
{
    fixed nearest = SIGHT;
    self->rival = (dp_handle){0};
    FOR_EACH(ship, other)
    {
        fixed gap = other->base.distance - self->base.distance;
        if (gap > 0 && gap < nearest) {
            nearest = gap;
            self->rival = dp_pool_handle(&components, other);
        }
    }
    if (self->reload > 0)
        self->reload--;
    dp_machine_post(&self->mind, nearest < SIGHT ? RIVAL : CLEAR);
}

static void cruise(ship *self)
{
    steer_to(self, 5 * track_curve(self->base.distance + FIXED(24)));
}

static void overtake(ship *self)
{
    const body *rival = dp_pool_resolve(&components, body, self->rival);
    if (rival)
        steer_to(self, rival->offset + (rival->offset > 0 ? FIXED(-4) : FIXED(4)));
}

static void attack(ship *self)
{
    const body *rival = dp_pool_resolve(&components, body, self->rival);
    if (rival)
        steer_to(self, rival->offset);
}

/* The transition's argument is the force of the shot. */
static void fire(ship *self)
{
    ship *rival = dp_pool_resolve(&components, ship, self->rival);
    blow shot = {(uint8_t)dp_machine_argument(&self->mind)};
    if (rival)
        dp_machine_post_with(&rival->mind, HIT, blow, &shot);
    self->reload = has_modifier(self, MISSILE) ? 301 : 601;
}

static void spin(ship *self, const blow *taken)
{
    self->base.speed -= self->base.speed / (3 + self->base.model.data->hull) * taken->force;
    self->base.input = (controls){0};
}

static bool is_nimble(ship *self)
{
    return has_modifier(self, COMMAND);
}

static bool is_armed(ship *self)
{
    return self->reload == 0;
}

static bool is_unshielded(ship *self)
{
    return !has_modifier(self, ESCORT);
}

DP_ENTRY_FUNCTION(look, ship, void);
DP_ENTRY_FUNCTION(cruise, ship, void);
DP_ENTRY_FUNCTION(overtake, ship, void);
DP_ENTRY_FUNCTION(attack, ship, void);
DP_ENTRY_FUNCTION(fire, ship, void);
DP_ENTRY_FUNCTION(spin, ship, blow);
DP_GUARD_FUNCTION(is_nimble, ship, void);
DP_GUARD_FUNCTION(is_armed, ship, void);
DP_GUARD_FUNCTION(is_unshielded, ship, void);

static const dp_binding manoeuvres[] = {
    {"ai/look", DP_SHARED_ENTRY(look)},
    {"ai/cruise", DP_SHARED_ENTRY(cruise)},
    {"ai/overtake", DP_SHARED_ENTRY(overtake)},
    {"ai/attack", DP_SHARED_ENTRY(attack)},
    {"ai/fire", DP_SHARED_ENTRY(fire)},
    {"ai/spin", DP_SHARED_ENTRY(spin)},
    {"ai/nimble", DP_SHARED_ENTRY(is_nimble)},
    {"ai/armed", DP_SHARED_ENTRY(is_armed)},
    {"ai/unshielded", DP_SHARED_ENTRY(is_unshielded)},
};

void pilot_fly(ship *self)
{
    /* This is what handlers get for events that have no packet of their own. */
    static const blow none = {0};
    dp_machine_advance(&self->mind, 1, blow, &none);
    dp_machine_update(&self->mind, blow, &none);
}

dp_status pilots_prepare(dp_manager *ports, dp_error *error)
{
    /* A manoeuvre that finds no room is listed as unbound, and the race goes on without it. */
    for (size_t at = 0; at < sizeof manoeuvres / sizeof manoeuvres[0]; at++)
        dp_register(ports, dp_name_borrowed(manoeuvres[at].name), dp_entry, &manoeuvres[at].entry);
    return dp_behaviour_attach(&piloting, ports, DP_NAME("pilot"), error);
}
