// An Observer for the terminal: warnings, questions and a line of progress, on standard error.
#pragma once

#include <mutex>
#include <optional>

#include "lib/base/observer.h"
#include "lib/cli/status_line.h"

namespace flr::cli {

class TerminalObserver : public Observer {
 public:
  void notice(const Notice& notice) override;
  void progress(const ProgressReport& report) override;
  void end_progress() override;
  bool confirm(const Notice& question) override;

 private:
  std::mutex mutex_;  // Guards the line.
  std::optional<StatusLine> line_;
};

}  // namespace flr::cli
