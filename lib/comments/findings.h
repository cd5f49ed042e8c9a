// What is tracked about one version of one file, and what a review is given.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "lib/comments/notes.h"
#include "lib/comments/plans.h"

namespace flr::comments {

// A comment that names something that is gone.
struct Flag {
  std::string path;
  std::size_t line = 0;  // The comment's first.
  std::string name;
  std::uint64_t since = 0;   // The revision that removed the name.
  std::uint64_t origin = 0;  // With the two above, tells it from all others, wherever it moves.

  // What finds it again after a change.
  std::uint64_t context = 0;
  bool is_local = false;  // The name was a parameter or variable of the function described.
};

struct Findings {
  std::vector<Note> notes;
  std::vector<Plan> plans;
  std::vector<Flag> flags;

  [[nodiscard]] bool empty() const { return notes.empty() && plans.empty() && flags.empty(); }
};

struct FileVersion {
  std::string path;
  std::shared_ptr<const Source> source;  // Null if the file is absent, left out, or no source.
  Findings findings;

  // With its notes and plans, which have no history yet. Flags come only from history.
  static FileVersion of(std::string path, std::shared_ptr<const Source> source, const Tags& tags) {
    Findings findings;
    if (source) {
      findings = {find_notes(*source, path, tags), find_plans(*source, path)};
    }
    return {std::move(path), std::move(source), std::move(findings)};
  }
};

// The files that a change leaves alone. They are asked about only when a name has vanished from
// all the changed ones.
class Surroundings {
 public:
  virtual ~Surroundings() = default;

  struct Name {
    std::string name;
    bool was_defined = false;   // As a function, type or macro. Only those matter to other files.
    bool is_mentioned = false;  // By a comment in a changed file.
    bool is_used = false;       // The answers: whether any code still has it,
    std::vector<std::string> mentioned_in;  // and if none does, whose comments may.
  };
  // Fills in the answers. In doubt a name counts as used, which flags nothing.
  virtual void look_up(std::vector<Name>& names) = 0;
  // With the flags that the file has, where those are known.
  virtual FileVersion read(const std::string& path) = 0;
};

}  // namespace flr::comments
