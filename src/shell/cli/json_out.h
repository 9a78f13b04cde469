#pragma once

#include <cstdio>

#include <nlohmann/json.hpp>

namespace pinhole::cli {

using Json = nlohmann::ordered_json;

/// To standard output. Bytes that are not UTF-8, as in a material's name, become U+FFFD.
inline void print(const Json& json) {
  std::puts(json.dump(2, ' ', false, Json::error_handler_t::replace).c_str());
}

}  // namespace pinhole::cli
