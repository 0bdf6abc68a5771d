#include "race.h"

#include "track.h"

#define FRAMES_A_SHOT 300

dp_status race_start(dp_manager *ports, race *game)
{
    static const char *const entrants[RACE_SHIPS] = {"feisar", "auricom", "qirex"};
    for (int lane = 0; lane < RACE_SHIPS; lane++) {
        dp_status status =
            physics_add(ports, &game->ships[lane], entrants[lane], FIXED(4) * (lane - 1));
        if (status != DP_OK)
            return status;
    }
    return camera_next(ports, &game->eye);
}

/* Aims for the inside of the coming bend. */
static controls fly(const body *ship, int lane)
{
    fixed aim = 4 * track_curve(ship->distance + FIXED(24)) + FIXED(3) * (lane - 1);
    fixed miss = aim - ship->offset;
    return (controls){FIXED(1), miss > FIXED(1) ? FIXED(1) : miss < FIXED(-1) ? FIXED(-1) : miss};
}

static void add_to_checksum(race *game, fixed value)
{
    game->checksum = (game->checksum ^ (uint32_t)value) * 16777619u + 1;
}

bool race_step(dp_manager *ports, race *game)
{
    bool is_running = false;
    if (++game->frame % FRAMES_A_SHOT == 0)
        camera_next(ports, &game->eye);
    for (int lane = 0; lane < RACE_SHIPS; lane++) {
        body *ship = &game->ships[lane];
        physics_step(ship, game->finished_at[lane] ? (controls){0} : fly(ship, lane));
        if (!game->finished_at[lane] && ship->distance >= RACE_LAPS * TRACK_LENGTH)
            game->finished_at[lane] = game->frame;
        is_running |= !game->finished_at[lane];
        add_to_checksum(game, ship->distance);
        add_to_checksum(game, ship->offset);
    }
    add_to_checksum(game, game->eye.view.data->distance);
    return is_running;
}
