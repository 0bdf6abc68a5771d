/* A greenhouse controller. A timer interrupt works the vents, and the main loop has the heaters and
 * a console on the UART: type `help`. Crops are baked into ROM, and more can be sent to it. */
#include <dataport/settings.h>

#include "board.h"
#include "greenhouse.h"
#include "hardware.h"

static DP_MANAGER(ports, 16, 0);
static DP_LIBRARY(library, &ports, &definitions);
static DP_PACK(seeds, 4096);
static DP_ARENA(scratch, 256 * sizeof(void *));
DP_FAMILY(beds, DP_POOLED(bed, 2));

static settings config;
static vents venting;
static radio link_up;
static celsius air; /* there is no sensor, so set it at the console */
static outputs driven;

/* The interrupt. It takes no lock and checks nothing: it only ever sees accepted settings. */
static void control(void)
{
    int32_t above = air + venting.sensor_offset - venting.shut_at;
    int32_t percent = above * 100 / (venting.open_at - venting.shut_at);
    driven.vent_percent = (uint8_t)(percent < 0 ? 0 : percent > 100 ? 100 : percent);
    driven.loops++;
}

enum {
    COLD,
    WARM
};
static const char *const events[] = {[COLD] = "cold", [WARM] = "warm"};
static DP_BEHAVIOUR(thermostat, bed, void, events, 256);

static void say(const bed *self, const char *what)
{
    board_print(dp_library_name_of(&library, self->crop.data));
    board_print(what);
}

static void end_line(void)
{
    board_print(hardware_echoes ? "\r\n" : "\n");
}

static void heat(bed *self)
{
    const heater *warmer = self->crop.data->heater;
    say(self, ": on, ");
    board_print_number(warmer ? warmer->watts : 0);
    board_print(" W");
    end_line();
}

static void rest(bed *self)
{
    say(self, ": off");
    end_line();
}

DP_ENTRY_FUNCTION(heat, bed, void);
DP_ENTRY_FUNCTION(rest, bed, void);

/* The link keeps the crop's pack mounted for as long as it grows. */
static dp_status sow(dp_console *console, void *context)
{
    (void)context;
    const char *name = dp_console_word(console);
    bed *fresh;
    if (dp_pool_allocate(&beds, bed, &fresh) != DP_OK)
        return dp_console_fail(console, DP_FULL, "every bed is sown");

    dp_status status = dp_attach(&ports, dp_name_from(name), crop, &fresh->crop);
    if (status == DP_OK)
        return dp_machine_start(&fresh->thermostat, &thermostat, bed, fresh);
    dp_pool_free(&beds, bed, fresh);
    return status;
}

static void run_thermostats(void)
{
    bed *each;
    for (dp_handle at = {0}; (each = dp_pool_next(&beds, bed, &at));) {
        if (air < each->crop.data->coldest)
            dp_machine_post(&each->thermostat, COLD);
        else if (air > each->crop.data->coldest + config.margin)
            dp_machine_post(&each->thermostat, WARM);
        dp_machine_update(&each->thermostat, void, NULL);
    }
}

static dp_status tick(dp_console *console, void *context)
{
    (void)console;
    (void)context;
    run_thermostats();
    return DP_OK;
}

static dp_status export_settings(dp_console *console, void *context)
{
    (void)context;
    return dp_write_json_to(DP_PROPERTY(settings, &config), dp_console_sink(console), NULL, NULL);
}

static const dp_command commands[] = {
    {"sow", "NAME", "plant a crop in a free bed", sow},
    {"tick", NULL, "run each bed's thermostat now", tick},
    {"export", NULL, "print the settings as a file", export_settings},
    {0},
};
static DP_CONSOLE(console, 80, 384 * sizeof(void *), DP_ALL_COMMANDS, dp_tuning_commands,
                  dp_settings_commands, dp_watch_commands, dp_remote_commands, commands);

static dp_store store;
static const dp_console_settings kept = {.store = &store, .prefix = "settings"};

static bool start(dp_error *error)
{
    static dp_pack rom;
    static const dp_entry on = DP_SHARED_ENTRY(heat), off = DP_SHARED_ENTRY(rest);
    dp_register(&ports, DP_NAME("heat"), dp_entry, &on);
    dp_register(&ports, DP_NAME("rest"), dp_entry, &off);
    dp_register(&ports, DP_NAME("air"), celsius, &air);
    dp_register(&ports, DP_NAME("outputs"), outputs, &driven);
    dp_register(&ports, DP_NAME("settings"), settings, &config);
    dp_register(&ports, DP_NAME("settings/vents"), vents, &venting);
    dp_register(&ports, DP_NAME("settings/radio"), radio, &link_up);
    for (dp_dataport each = {0}; dp_manager_next(&ports, NULL, NULL, &each);)
        dp_property_reset(dp_dataport_property(&each), NULL);

    dp_source factory = dp_source_from_text("settings.xml", "<settings site='north'/>");
    return dp_read(DP_PROPERTY(settings, &config), &factory, &scratch, NULL, error) == DP_OK &&
           dp_store_open(&store, hardware_storage, &scratch, error) == DP_OK &&
           dp_mount_baked(&library, &rom, &crops, error) == DP_OK &&
           dp_behaviour_attach(&thermostat, &ports, DP_NAME("thermostat"), error) == DP_OK;
}

/* Settings that cannot be loaded leave the factory's in place. */
static void load_settings(dp_error *error)
{
    dp_status status =
        dp_store_load_settings(&store, "settings", &ports, kept.prefix, NULL, NULL, error);
    if (status != DP_OK && status != DP_NOT_FOUND)
        dp_error_print(error, board_sink());
}

/* The interrupt counts frames. */
static void run_frame(void)
{
    static uint32_t last;
    uint32_t frame = *(volatile uint32_t *)&driven.loops;
    if (frame == last)
        return;
    last = frame;
    run_thermostats();
    dp_console_frame(&console, frame, 115200 / 10 / 50);
}

int main(void)
{
    static dp_error error;
    if (!start(&error)) {
        dp_error_print(&error, board_sink());
        return 1;
    }
    load_settings(&error);
    hardware_start(control);

    static dp_pack *const packs[] = {&seeds, NULL};
    dp_console_options options = {
        .is_terminal = hardware_echoes, .library = &library, .packs = packs, .settings = &kept};
    dp_console_start(&console, &ports, board_sink(), &options);
    for (int input; (input = board_read()) != BOARD_END_OF_INPUT;) {
        if (input >= 0 && !dp_console_feed(&console, &(char){(char)input}, 1))
            break;
        if (input < 0) {
            hardware_idle();
            run_frame();
        }
    }
    dp_console_finish(&console);
    return 0;
}
