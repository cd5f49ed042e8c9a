// Changing many files so that a crash at any point loses nothing.
//
// 1. New files are built in .flr/stage/, under their own paths. Nothing else has changed yet.
// 2. One transaction gives the index its new rows, and lists the steps that are left.
// 3. The steps run: removals, then renames out of the stage. Each may be repeated.
// 4. The list is erased. Until then, every command first runs step 3 again.
//
// A step touches a file only if that still has the stamp or the content it had when it was
// examined. A file that was edited in between stays, and what should have replaced it is put beside
// it as a conflict.
//
// A step whose file another program keeps open stays on the list, while all the others are done.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "flr-client/workcopy/working_copy.h"
#include "lib/os/disk_file.h"

namespace flr::client {

struct JournalStep {
  std::string path;     // With a final '/', the step makes or removes an empty folder.
  bool writes = false;  // Otherwise it only removes.
  // The stamp that the file must still have. All zero if there should be no file.
  Stamp expected;
  // Or else the content. A program that has the file open may change its stamp alone.
  std::optional<Entry> content;
};

// Where step 1 builds `path`.
std::string staged_path(std::string_view path);

// Empties the stage. What an interrupted command left there is kept until a plan has been applied,
// so that its download can resume.
void start_stage(WorkingCopy& copy);
std::string leftover_path(std::string_view path);

// Call this inside the transaction of step 2.
void record_steps(WorkingCopy& copy, const std::vector<JournalStep>& steps);
// Runs steps 3 and 4. `steps` must be in byte order of their paths. `newest_ctime` is that of the
// newest file in the stage. Throws kBusy, with the reason kFileInUse, if steps stay on the list.
void run_steps(WorkingCopy& copy, const std::vector<JournalStep>& steps, std::int64_t newest_ctime);
// Whether an operation was interrupted after step 2.
bool has_journal(WorkingCopy& copy);
// Finishes that operation, if there is one.
void resume_journal(WorkingCopy& copy);

}  // namespace flr::client
