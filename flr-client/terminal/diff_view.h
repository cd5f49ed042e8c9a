// Showing changes as a patch, as a list or as JSON, for `flr diff`, `show` and `log`.
#pragma once

#include "flr-client/operations/diff.h"
#include "lib/cli/command.h"
#include "lib/content/patch.h"
#include "lib/nymph/value.h"

namespace flr::client {

inline const cli::Option kCommentsOption{"comments", 0, "", "show only what changed in comments"};
inline const cli::Option kCodeOption{"code", 0, "", "show only what changed outside of comments"};
// Prints diffs as they come, in the form that the options ask for, or gathers them for --json.
class DiffPrinter {
 public:
  // Throws kUsage.
  explicit DiffPrinter(const cli::Arguments& arguments);

  // What to ask the operation for.
  [[nodiscard]] const operations::DiffOptions& options() const { return options_; }
  void add(const FileDiff& diff);
  // With --comments or --code, each change has its `lines` too.
  nymph::Array take_json() { return std::move(json_); }

 private:
  const bool as_json_;
  const operations::DiffOptions options_;
  nymph::Array json_;
};

}  // namespace flr::client
