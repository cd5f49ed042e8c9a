// The kinds of value that several sections of config.ini have. Each function throws kInvalid for a
// value that is not of its kind.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace flr::server {

std::uint64_t number_in(std::string_view value, std::uint64_t least, std::uint64_t most);
bool yes_or_no(std::string_view value);
// From a second to ten years.
std::chrono::seconds duration_in(std::string_view value);

// Makes a setting's file relative to the data folder, unless it is not set. Throws, with `failure`
// as its message, if the file is missing.
void find_setting_file(std::filesystem::path& file, const std::filesystem::path& folder,
                       std::string_view section, const std::string& failure);

}  // namespace flr::server
