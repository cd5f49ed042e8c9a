// How long work tells of its progress. The function may throw, to stop that work.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

namespace flr::server {

using ReportProgress =
    std::function<void(std::string_view stage, std::uint64_t done, std::uint64_t total)>;

}  // namespace flr::server
