// The notes, plans and stale comments of one version of a file, and the inputs of a Review.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "lib/comments/flag.h"
#include "lib/comments/notes.h"
#include "lib/comments/plans.h"

namespace flr::comments {

struct Findings {
  std::vector<Note> notes;
  std::vector<Plan> plans;
  std::vector<Flag> flags;
  std::vector<Plan> former_plans;  // The functions that were planned once, and are not now.

  [[nodiscard]] bool has_plans_or_former_ones() const {
    return !plans.empty() || !former_plans.empty();
  }
  [[nodiscard]] bool empty() const {
    return notes.empty() && flags.empty() && !has_plans_or_former_ones();
  }
};

struct FileVersion {
  std::string path;
  // Null if the file is absent, is excluded from scanning, or is not source code.
  std::shared_ptr<const Source> source;
  Findings findings;

  // Finds the file's notes and plans, which have no ids or revisions yet. It finds no flags,
  // because those come only from comparing versions.
  static FileVersion of(std::string path, std::shared_ptr<const Source> source, const Tags& tags) {
    Findings findings;
    if (source) {
      findings = {find_notes(*source, path, tags), find_plans(*source, path)};
    }
    return {std::move(path), std::move(source), std::move(findings)};
  }
};

// Gives a review access to the files that the change did not touch. The review asks about them only
// when a name has vanished from all the changed files.
class Surroundings {
 public:
  virtual ~Surroundings() = default;

  // A question about one name. look_up() fills in the last two members.
  struct Name {
    std::string name;
    // It was a function, type or macro. Only those matter to other files.
    bool was_defined = false;
    bool is_mentioned = false;              // A comment in a changed file mentions it.
    bool is_used = false;                   // Code in an unchanged file still has it.
    std::vector<std::string> mentioned_in;  // If not: the files whose comments may mention it.
  };
  // Answers the questions. In case of doubt, a name must count as used, so that nothing is flagged.
  virtual void look_up(std::vector<Name>& names) = 0;
  // Returns an unchanged file, with the flags that it already has if those are known.
  virtual FileVersion read(const std::string& path) = 0;
};

}  // namespace flr::comments
