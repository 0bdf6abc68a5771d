#include "physics.h"

#include "track.h"

static void follow(body *ship)
{
    ship->chase = (tripod){ship->distance - FIXED(8), ship->offset / 2, FIXED(4)};
}

dp_status physics_add(dp_manager *ports, body *ship, const char *name, fixed offset)
{
    *ship = (body){.offset = offset};
    follow(ship);
    dp_status status = dp_attach(ports, dp_name_from(name), ship_class, &ship->model);
    if (status != DP_OK)
        return status;

    char tripod_name[DP_CONFIG_NAME_MAX + 2] = "camera/";
    for (size_t at = sizeof "camera/" - 1; *name != '\0' && at + 1 < sizeof tripod_name; at++)
        tripod_name[at] = *name++;
    status = dp_register(ports, dp_name_from(tripod_name), tripod, &ship->chase);
    if (status != DP_OK)
        dp_detach(ports, &ship->model);
    return status;
}

void physics_step(body *ship, controls input)
{
    const handling *tuning = &ship->model.data->handling;
    ship->speed += fixed_multiply(tuning->thrust, input.throttle) / 64;
    ship->speed -= fixed_multiply(ship->speed, tuning->drag);

    fixed turn = fixed_multiply(track_curve(ship->distance), ship->speed);
    fixed slide = fixed_multiply(turn, FIXED(1) - tuning->grip) / 3;
    ship->offset += fixed_multiply(input.steer, tuning->steering) - slide;
    if (ship->offset > TRACK_HALF_WIDTH || ship->offset < -TRACK_HALF_WIDTH) {
        ship->offset = ship->offset > 0 ? TRACK_HALF_WIDTH : -TRACK_HALF_WIDTH;
        ship->speed -= ship->speed / 32;
    }
    ship->distance += ship->speed;
    follow(ship);
}
