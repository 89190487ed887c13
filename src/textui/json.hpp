// What --json prints. Each command builds its own objects; docs/commands.md lists their members.
#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>

namespace connect4 {

using Json = nlohmann::ordered_json;

/// The object on one line, without a newline.
inline std::string toLine(const Json& object) {
    return object.dump(-1, ' ', false, Json::error_handler_t::replace);
}

template <class Value>
Json orNull(const std::optional<Value>& value) {
    return value ? Json(*value) : Json();
}

}  // namespace connect4
