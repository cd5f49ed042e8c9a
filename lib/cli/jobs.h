// Following a job that runs in the server, with its progress on the terminal.
#pragma once

#include <fmt/format.h>

#include "lib/api/care_calls.h"
#include "lib/base/bytes.h"
#include "lib/cli/waiting.h"

namespace flr::cli {

// "Dropping content: 40%".
inline std::string stage_line(std::string_view stage, std::uint64_t done, std::uint64_t total) {
  return total == 0 ? std::string(stage) : fmt::format("{}: {}%", stage, done * 100 / total);
}

template <typename Call>
api::JobReport run_job(const remote::Session& session, Call request) {
  request.key = api::new_key();
  for (StatusLine status;;) {
    api::JobReport report = session.call(request);
    if (report.finished) {
      return report;
    }
    status.show(stage_line(report.stage, report.done, report.total));
  }
}

}  // namespace flr::cli
