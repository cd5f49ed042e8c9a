// Decides which comments a change makes stale, and which stay so.
//
// A comment turns stale when it already named something that the change removes:
// - from the function that it describes, where that was a parameter or a variable; or
// - from the code of the whole collection. In other files than the one that lost the name, that
//   goes only for functions, types and macros.
// It stays so until it no longer has the name, or the name is back.
#pragma once

#include <map>
#include <set>
#include <unordered_set>

#include "lib/comments/findings.h"
#include "lib/comments/mentions.h"

namespace flr::comments {

class Staleness {
 public:
  explicit Staleness(std::uint64_t revision) : revision_(revision) {}

  // The flags that the changed files had, under the paths that those have now. These come first.
  void expect(const std::vector<Flag>& flags);
  // Then the files, one at a time, so that memory need not hold them all.
  void add(const FileVersion& before, const FileVersion& after);
  // For a merge, a file may come again, with another parent's version as `before`.
  void compare(const FileVersion& before, const FileVersion& after);

  [[nodiscard]] bool is_in_changed_code(std::string_view name) const;

  // All flags of the changed files. Other files that get one are added to `others`, with it.
  std::vector<Flag> finish(Surroundings& surroundings, std::map<std::string, Findings>& others);

 private:
  // Stale if no code has its name any more.
  struct Suspect {
    Flag flag;
    std::string key;  // Its name as Source::key() gives it.
    bool was_in_its_file;
    bool was_described;  // In the code that the comment is about, or defined in its file.
  };

  using Names = std::set<std::string, std::less<>>;

  void carry_flags(const FileVersion& after);
  // Returns whether it got any flag.
  bool flag_other_file(FileVersion& file, const Names& gone) const;
  [[nodiscard]] Flag new_flag(const std::string& path, const Mention& mention) const;
  [[nodiscard]] bool counts(const Suspect& suspect) const;
  [[nodiscard]] std::vector<Surroundings::Name> vanished_names() const;

  const std::uint64_t revision_;
  std::multimap<std::string, Flag, std::less<>> expected_;  // By name.
  std::vector<Flag> flags_;
  std::vector<Suspect> suspects_;
  Names undefined_;                               // Functions, types and macros that a file lost.
  std::unordered_set<std::string> undeclared_;    // Variables and fields.
  std::unordered_set<std::size_t> changed_code_;  // Hashes of its words.
  std::unordered_set<std::size_t> changed_caseless_code_;  // Where letter case means nothing.
};

// By path, line and name, keeping the oldest of any that share those.
void sort_flags(std::vector<Flag>& flags);

}  // namespace flr::comments
