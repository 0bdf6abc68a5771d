/* It parses in place, so it gets a copy. It makes no text nodes and checks no end tags. */
#include <memory>
#include <rapidxml/rapidxml.hpp>
#include <string>

#include "peer_text.h"

using node = const rapidxml::xml_node<> *;

static inline text as_text(node from)
{
    return {from->value(), from->value_size()};
}

static inline int32_t as_integer(node from)
{
    return number_in<int32_t>(as_text(from));
}

static inline float as_float(node from)
{
    return number_in<float>(as_text(from));
}

static inline bool as_bool(node from)
{
    return *as_text(from).bytes == 't';
}

static inline bool is_list(node from)
{
    return from->first_node() != nullptr;
}

#define EACH_ITEM(list, child) \
    for (node child = (list)->first_node(); child; child = child->next_sibling())
#define EACH_MEMBER(object, key, child) \
    EACH_ITEM (object, child) \
        if (text key = {child->name(), child->name_size()}; true)
#define EACH_ATTRIBUTE(element, key, content) \
    for (auto *each = (element)->first_attribute(); each; each = each->next_attribute()) \
        if (text key = {each->name(), each->name_size()}, \
            content = {each->value(), each->value_size()}; \
            true)

#include "fill.h"

struct parsed {
    std::string copy;
    rapidxml::xml_document<> document;
};

static std::unique_ptr<parsed> last;

static bool parse(const char *bytes, size_t size)
{
    if (!last)
        last = std::make_unique<parsed>();
    last->copy.assign(bytes, size);
    last->document.clear();
    last->document.parse<rapidxml::parse_no_data_nodes | rapidxml::parse_no_string_terminators>(
        last->copy.data());
    return true;
}

template <auto fill> static auto read_with(const char *bytes, size_t size)
{
    parse(bytes, size);
    return fill(last->document.first_node());
}

const loader rapidxml_loader = {"rapidxml", read_with<fill_fleet>, nullptr, read_with<fill_sheet>,
                                parse,      [] { last.reset(); },  nullptr};
