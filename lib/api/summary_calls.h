// Calls that summarize and search a collection, for the dashboard.
#pragma once

#include <string>
#include <vector>

#include "lib/api/call.h"

namespace flr::api {

inline constexpr std::int64_t kDaySeconds = 24 * 60 * 60;

struct Statistics {
  static constexpr std::string_view kName = "flr.statistics";
  static constexpr Need kNeed = Need::kRead;
  FLR_FIELDS()
  struct Reply {
    std::uint64_t revisions = 0;
    // The two sizes are 0 for a caller from whom anything is hidden.
    std::uint64_t stored_bytes = 0;     // The size of the collection's database file.
    std::uint64_t committed_bytes = 0;  // The sum over every version of every file.
    // The number of revisions in each of 52 weeks, on all branches. The last week ends with the
    // newest revision.
    std::vector<std::uint64_t> weeks;
    std::int64_t end = 0;  // The time at which the last week's last day starts.
    FLR_FIELDS(revisions, stored_bytes, committed_bytes, weeks, end)
  };
};

// Finds up to 200 files whose paths contain each word of `text`, ignoring letter case. The best
// matches come first.
struct FindFiles {
  static constexpr std::string_view kName = "flr.findFiles";
  static constexpr Need kNeed = Need::kRead;
  std::uint64_t revision = 0;
  std::string text;
  std::uint64_t offset = 0;  // How many of the best matches to pass over.
  FLR_FIELDS(revision, text, offset)
  struct Reply {
    std::vector<std::string> paths;
    std::uint64_t total = 0;
    FLR_FIELDS(paths, total)
  };
};

}  // namespace flr::api
