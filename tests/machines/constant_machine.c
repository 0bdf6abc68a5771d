#include <dataport/machine.h>

typedef struct {
    DP_MACHINE_INSTANCE(2) mind;
    int creaks;
} door;
DP_OPAQUE(door);

static void creak(door *self)
{
    self->creaks++;
}
DP_ENTRY_FUNCTION(creak, door, void);

static DP_MACHINE(hinge, "shut", DP_STATES({.name = "shut"}, {.name = "open", .enter = "creak"}),
                  DP_TRANSITIONS({.from = "shut", .event = "push", .to = "open"}));
static const char *const events[] = {"push"};
DP_BEHAVIOUR(swinging, door, void, events, 256);

int main(void)
{
    static const dp_binding code[] = {{"creak", DP_SHARED_ENTRY(creak)}};
    static door front;
    return dp_behaviour_bind(&swinging, &hinge, code, 1, NULL) != DP_OK ||
           dp_machine_start(&front.mind, &swinging, door, &front) != DP_OK ||
           dp_machine_send(&front.mind, 0, void, NULL) != DP_OK || front.creaks != 1;
}
