#include "physics.h"

#include "track.h"

// clang-format off
DP_STRUCT(controls,
    DP_FIELD(controls, throttle, DP_FIXED(FIXED_BITS), DP_RANGE(0, 1)),
    DP_FIELD(controls, steer, DP_FIXED(FIXED_BITS), DP_RANGE(-1, 1)));

DP_STRUCT(body,
    DP_FIELD(body, distance, DP_FIXED(FIXED_BITS), DP_RANGE(-1000, 16000), DP_NOT_EDITABLE),
    DP_FIELD(body, offset, DP_FIXED(FIXED_BITS), DP_RANGE(-8, 8)),
    DP_FIELD(body, speed, DP_FIXED(FIXED_BITS), DP_RANGE(0, 8)),
    DP_FIELD(body, input, DP_AS(controls)));
// clang-format on

/* One byte longer than a name may be, so that a long name is refused and not cut. */
typedef char name_buffer[DP_CONFIG_NAME_MAX + 2];

static dp_name name_in(const char *folder, const char *name, name_buffer joined)
{
    size_t length = 0;
    while (*folder != '\0')
        joined[length++] = *folder++;
    while (*name != '\0' && length + 1 < sizeof(name_buffer))
        joined[length++] = *name++;
    joined[length] = '\0';
    return dp_name_from(joined);
}

static void follow(body *moving)
{
    moving->chase = (tripod){moving->distance - FIXED(8), moving->offset / 4 * 3, FIXED(5)};
}

dp_status physics_add(dp_manager *ports, body *added, const char *name)
{
    name_buffer joined;
    follow(added);
    dp_status status = dp_attach(ports, dp_name_from(name), ship_class, &added->model);
    if (status == DP_OK)
        status = dp_register(ports, name_in("ship/", name, joined), body, added);
    if (status == DP_OK)
        status = dp_register(ports, name_in("camera/", name, joined), tripod, &added->chase);
    if (status != DP_OK)
        physics_remove(ports, added);
    return status;
}

void physics_remove(dp_manager *ports, body *removed)
{
    dp_object_deregister(ports, &removed->chase);
    dp_object_deregister(ports, removed);
    dp_detach(ports, &removed->model);
}

void physics_move(body *moving)
{
    const handling *tuning = &moving->model.data->handling;
    moving->speed += fixed_multiply(tuning->thrust, moving->input.throttle) / 64;
    moving->speed -= fixed_multiply(moving->speed, tuning->drag);

    fixed turn = fixed_multiply(track_curve(moving->distance), moving->speed);
    fixed slide = fixed_multiply(turn, FIXED(1) - tuning->grip) / 3;
    moving->offset += fixed_multiply(moving->input.steer, tuning->steering) - slide;
    if (moving->offset > TRACK_HALF_WIDTH || moving->offset < -TRACK_HALF_WIDTH) {
        moving->offset = moving->offset > 0 ? TRACK_HALF_WIDTH : -TRACK_HALF_WIDTH;
        moving->speed -= moving->speed / 32;
    }
    moving->distance += moving->speed;
    follow(moving);
}
