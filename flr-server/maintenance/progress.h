// The callback through which long work reports its progress: the stage that it is in, in words, and
// how much of that is done. `total` is 0 if it is unknown. The callback may throw to stop the work.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

namespace flr::server {

using ReportProgress =
    std::function<void(std::string_view stage, std::uint64_t done, std::uint64_t total)>;

}  // namespace flr::server
