/* A greenhouse controller. Its crops are baked into ROM, and more can be sent to its console.
 * Standard input and output stand in for a UART: type `help`. */
#include <stdio.h>

#include "greenhouse.h"

static DP_MANAGER(ports, 16, 0);
static DP_LIBRARY(library, &ports, &definitions);
static DP_PACK(seeds, 4096);
static DP_ARENA(scratch, 2048);
DP_FAMILY(beds, DP_POOLED(bed, 2));

static settings config;
static celsius air = 20 * 256;

enum {
    COLD,
    WARM
};
static const char *const events[] = {[COLD] = "cold", [WARM] = "warm"};
static DP_BEHAVIOUR(thermostat, bed, void, events, 256);

static void heat(bed *self)
{
    const crop *plant = self->crop.data;
    printf("%s: on, %d W\n", dp_library_name_of(&library, plant),
           plant->heater ? plant->heater->watts : 0);
}

static void rest(bed *self)
{
    printf("%s: off\n", dp_library_name_of(&library, self->crop.data));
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

static dp_status tick(dp_console *console, void *context)
{
    (void)console;
    (void)context;
    bed *each;
    for (dp_handle at = {0}; (each = dp_pool_next(&beds, bed, &at));) {
        if (air < each->crop.data->coldest)
            dp_machine_post(&each->thermostat, COLD);
        else if (air > each->crop.data->coldest + config.margin)
            dp_machine_post(&each->thermostat, WARM);
        dp_machine_update(&each->thermostat, void, NULL);
    }
    return DP_OK;
}

static dp_status save(dp_console *console, void *context)
{
    (void)context;
    return dp_write_json_to(DP_PROPERTY(settings, &config), dp_console_sink(console), NULL, NULL);
}

static const dp_command commands[] = {{"sow", "NAME", "plant a crop in a free bed", sow},
                                      {"tick", NULL, "run each bed's thermostat", tick},
                                      {"save", NULL, "print the settings as a file", save},
                                      {0}};
static DP_CONSOLE(console, 80, 1024, DP_ALL_COMMANDS, commands);

static bool send(void *file, const char *bytes, size_t count)
{
    return fwrite(bytes, 1, count, file) == count;
}

static bool start(dp_error *error)
{
    static dp_pack rom;
    static const dp_entry on = DP_SHARED_ENTRY(heat), off = DP_SHARED_ENTRY(rest);
    dp_register(&ports, DP_NAME("heat"), dp_entry, &on);
    dp_register(&ports, DP_NAME("rest"), dp_entry, &off);
    dp_register(&ports, DP_NAME("air"), celsius, &air);
    dp_register(&ports, DP_NAME("settings"), settings, &config);

    dp_source saved = dp_source_from_text("settings.xml", "<settings site='north'/>");
    return dp_property_reset(DP_PROPERTY(settings, &config), error) == DP_OK &&
           dp_read(DP_PROPERTY(settings, &config), &saved, &scratch, NULL, error) == DP_OK &&
           dp_mount_baked(&library, &rom, &crops, error) == DP_OK &&
           dp_behaviour_attach(&thermostat, &ports, DP_NAME("thermostat"), error) == DP_OK;
}

int main(void)
{
    dp_sink uart = {send, stdout};
    dp_error error;
    if (!start(&error)) {
        dp_error_print(&error, uart);
        return 1;
    }

    dp_console_options options = {.library = &library, .packs = (dp_pack *[]){&seeds, NULL}};
    dp_console_start(&console, &ports, uart, &options);
    for (char byte; fread(&byte, 1, 1, stdin) == 1 && dp_console_feed(&console, &byte, 1);)
        fflush(stdout);
    dp_console_finish(&console);
    return 0;
}
