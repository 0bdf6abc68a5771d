#include <rttr/registration>

#include "handling.h"

RTTR_REGISTRATION
{
#define REGISTER(name) .property(#name, &handling::name)
    rttr::registration::class_<handling>("handling") HANDLING_FIELDS(REGISTER);
}

uint32_t rttr_find()
{
    const rttr::type type = rttr::type::get<handling>();
    uint32_t sum = 0;
    for (const char *name : queries)
        sum += type.get_property(name).is_valid();
    return sum;
}

uint32_t rttr_read()
{
    const rttr::type type = rttr::type::get<handling>();
    const rttr::instance object(subject);
    uint32_t sum = 0;
    for (const char *name : queries) {
        const rttr::variant value = type.get_property(name).get_value(object);
        if (value.is_type<int32_t>())
            sum += static_cast<uint32_t>(value.get_value<int32_t>());
    }
    return sum;
}
