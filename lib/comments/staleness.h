// Decides which comments a change makes stale, and which stale comments stay so.
//
// A comment becomes stale when it already mentioned a name that the change removes:
// - from the function that the comment describes, if the name was a parameter or a variable; or
// - from the code of the whole collection. For comments outside the file that lost the name, this
//   applies only to functions, types, macros and constants.
// It stays stale until it no longer mentions the name, or the name is back in the code.
#pragma once

#include <map>
#include <memory>
#include <set>

#include "lib/comments/flag_matching.h"

namespace flr::comments {

class LostLocals;
class LostNames;
struct MentioningFile;

class Staleness {
 public:
  explicit Staleness(std::uint64_t revision);
  ~Staleness();

  // Call this first, with the flags that a changed file had in one parent, under the path that the
  // file has now. Give the first parent's first.
  void expect(const std::vector<Flag>& flags);
  // Then add each changed file. They come one at a time, so that they need not all be in memory.
  void add(const FileVersion& before, const FileVersion& after);
  // For a merge, call this after add() with each further parent's version of the file.
  void add_merged(const FileVersion& other, const FileVersion& after, bool both_changed_it);

  // Whether the new version of any changed file uses this name, as Source::uses() means it.
  [[nodiscard]] bool is_in_changed_code(std::string_view name) const;

  // Returns all flags of the changed files. An unchanged file that gets a new flag is added to
  // `others`, with its findings.
  std::vector<Flag> finish(Surroundings& surroundings, std::map<std::string, Findings>& others);

 private:
  // Records the comments that mention an expected flag's name, while the code lacks it.
  void add_candidates(const MentioningFile* before, MentioningFile& after);
  // Returns the expected flags that still hold, given the flags that functions newly have.
  std::vector<Flag> carried_flags(const std::vector<Flag>& new_locals);

  const std::unique_ptr<LostLocals> locals_;
  const std::unique_ptr<LostNames> names_;
  bool is_merge_ = false;
  std::vector<Flag> expected_;
  std::set<std::string, std::less<>> expected_names_;
  std::set<std::tuple<std::string, std::string, Likeness>> expected_comments_;  // Path and name.
  std::vector<FlagCandidate> candidates_;
  Owners owners_;
};

}  // namespace flr::comments
