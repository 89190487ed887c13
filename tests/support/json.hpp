#pragma once

#include <nlohmann/json.hpp>

#include <sstream>
#include <string>
#include <vector>

using Json = nlohmann::json;

inline std::vector<Json> objectsIn(const std::string& text) {
    std::vector<Json> objects;
    std::istringstream stream(text);
    for (std::string line; std::getline(stream, line);) objects.push_back(Json::parse(line));
    return objects;
}
