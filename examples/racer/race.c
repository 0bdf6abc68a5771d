#include "race.h"

#include "board.h"
#include "content.h"
#include "pilot.h"
#include "track.h"

#define FRAMES_A_SHOT 300
#define FIRST_DOWNLOAD_FRAME 240

DP_MANAGER(ports, 24 + 3 * MAX_SHIPS, 2 * MAX_SHIPS);
DP_OPAQUE(race);

static void withdraw(ship *leaving, const char *name, dp_status why)
{
    if (why != DP_OK) {
        board_print(name);
        board_print(" cannot race: ");
        board_print(dp_status_text(why));
        board_print("\n");
    }
    if (!leaving)
        return;
    dp_machine_stop(&leaving->mind);
    physics_remove(&ports, &leaving->base);
    dp_pool_free(&components, ship, leaving);
}

static ship *enter_ship(const char *name, fixed distance, fixed offset)
{
    ship *entrant = NULL;
    dp_status status = dp_pool_allocate(&components, ship, &entrant);
    if (status == DP_OK) {
        for (size_t at = 0; name[at] != '\0' && at + 1 < sizeof entrant->name; at++)
            entrant->name[at] = name[at];
        entrant->base.distance = distance;
        entrant->base.offset = offset;
        status = physics_add(&ports, &entrant->base, name);
    }
    if (status == DP_OK)
        status = dp_machine_start(&entrant->mind, &piloting, ship, entrant);
    if (status == DP_OK)
        return entrant;
    withdraw(entrant, name, status);
    return NULL;
}

/* The systems, in the order that they run. */

static void admit_downloads(race *game)
{
    const char *name = game->frame >= FIRST_DOWNLOAD_FRAME ? content_next_download() : NULL;
    ship *late = name ? enter_ship(name, game->player->base.distance - FIXED(20), 0) : NULL;
    if (name)
        game->downloads++;
    if (late)
        late->base.speed = game->player->base.speed;
}

static void fly_ships(race *game)
{
    FOR_EACH(ship, each)
    {
        pilot_fly(each);
        if (each == game->player && game->pad && dp_machine_is_in(&each->mind, "racing"))
            each->base.input = *game->pad;
        if (each->finished_at)
            each->base.input.throttle = 0;
    }
}

static void move_bodies(race *game)
{
    FOR_EACH(body, each)
    {
        physics_move(each);
        game->checksum = (game->checksum ^ (uint32_t)each->distance) * 16777619u;
        game->checksum = (game->checksum ^ (uint32_t)each->offset) * 16777619u;
    }
}

static void judge(race *game)
{
    game->is_over = true;
    FOR_EACH(ship, each)
    {
        if (!each->finished_at && each->base.distance >= RACE_LAPS * TRACK_LENGTH)
            each->finished_at = game->frame;
        game->is_over &= each->finished_at > 0;
    }
}

static void direct_camera(race *game)
{
    if (!game->pad && game->frame % FRAMES_A_SHOT == 0)
        camera_next(&ports, &game->eye);
}

DP_ENTRY_FUNCTION(admit_downloads, race, void);
DP_ENTRY_FUNCTION(fly_ships, race, void);
DP_ENTRY_FUNCTION(move_bodies, race, void);
DP_ENTRY_FUNCTION(judge, race, void);
DP_ENTRY_FUNCTION(direct_camera, race, void);

static DP_ENTRY_TABLE(systems, 5);

bool race_prepare(race *game)
{
    dp_error error;
    if (content_mount(&error) != DP_OK || pilots_prepare(&ports, &error) != DP_OK) {
        dp_error_print(&error, board_sink());
        return false;
    }
    const dp_entry updates[] = {
        DP_ENTRY(admit_downloads, game), DP_ENTRY(fly_ships, game),     DP_ENTRY(move_bodies, game),
        DP_ENTRY(judge, game),           DP_ENTRY(direct_camera, game),
    };
    for (size_t at = 0; at < sizeof updates / sizeof updates[0]; at++)
        dp_entry_table_add(&systems, &updates[at], void, NULL);
    return true;
}

bool race_fill_grid(race *game)
{
    game->player = enter_ship("feisar", FIXED(-16), 0);
    return game->player && enter_ship("auricom", FIXED(-10), FIXED(-4)) &&
           enter_ship("qirex", FIXED(-4), FIXED(4)) && camera_next(&ports, &game->eye) == DP_OK;
}

bool race_rejoin(race *game, dp_handle player, uint8_t downloads)
{
    while (game->downloads < downloads && content_next_download())
        game->downloads++;
    FOR_EACH(ship, each)
    {
        dp_status status = physics_add(&ports, &each->base, each->name);
        if (status != DP_OK)
            withdraw(each, each->name, status);
    }
    game->player = dp_pool_resolve(&components, ship, player);
    if (game->player)
        return camera_next(&ports, &game->eye) == DP_OK;
    FOR_EACH(ship, each)
    withdraw(each, each->name, DP_OK);
    return false;
}

void race_step(race *game)
{
    game->frame++;
    dp_entry_table_run(&systems);
}

uint32_t race_place(const ship *racer)
{
    uint32_t place = 1;
    FOR_EACH(ship, other)
    {
        if (racer->finished_at)
            place += other->finished_at && other->finished_at < racer->finished_at;
        else
            place += other->finished_at || other->base.distance > racer->base.distance;
    }
    return place;
}

void race_print_result(const race *game)
{
    FOR_EACH(ship, each)
    {
        board_print(each->base.model.data->title);
        board_print(" came in place ");
        board_print_number(race_place(each));
        board_print(", on frame ");
        board_print_number(each->finished_at);
        board_print("\n");
    }
    board_print("checksum ");
    board_print_hex(game->checksum);
    board_print("\n");
}
