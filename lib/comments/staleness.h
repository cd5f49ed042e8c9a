// Decides which comments a change makes stale, and which stale comments stay so.
//
// A comment becomes stale when it already mentioned a name that the change removes:
// - from the function that the comment describes, if the name was a parameter or a variable; or
// - from the code of the whole collection. For comments outside the file that lost the name, this
//   applies only to functions, types and macros.
// It stays stale until it no longer mentions the name, or the name is back in the code.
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

  // Call this first, with the flags that the changed files had, under the paths that they have now.
  void expect(const std::vector<Flag>& flags);
  // Then add each changed file. They come one at a time, so that they need not all be in memory.
  void add(const FileVersion& before, const FileVersion& after);
  // For a merge, call this after add() with another parent's version of the file as `before`.
  void compare(const FileVersion& before, const FileVersion& after);

  // Whether the new version of any changed file has this word outside its comments.
  [[nodiscard]] bool is_in_changed_code(std::string_view name) const;

  // Returns all flags of the changed files. An unchanged file that gets a new flag is added to
  // `others`, with its findings.
  std::vector<Flag> finish(Surroundings& surroundings, std::map<std::string, Findings>& others);

 private:
  // A mention that is stale if it turns out that no code has its name any more.
  struct Suspect {
    Flag flag;
    std::string key;       // Its name as Source::key() gives it.
    bool was_in_its_file;  // The old version of the comment's file had the name in its code.
    // The name was in the code that the comment describes, or defined in its file.
    bool was_described;
  };

  using Names = std::set<std::string, std::less<>>;

  // Keeps the expected flags whose comments still mention a missing name.
  void carry_flags(const FileVersion& after);
  // Flags the comments of an unchanged file that mention a name in `gone`. Returns whether any do.
  bool flag_other_file(FileVersion& file, const Names& gone) const;
  [[nodiscard]] Flag new_flag(const std::string& path, const Mention& mention) const;
  // Whether the suspect's name was the collection's own, and not merely a library's.
  [[nodiscard]] bool is_own_name(const Suspect& suspect) const;
  [[nodiscard]] std::vector<Surroundings::Name> vanished_names() const;

  const std::uint64_t revision_;
  std::multimap<std::string, Flag, std::less<>> expected_;  // Keyed by the flag's name.
  std::vector<Flag> flags_;
  std::vector<Suspect> suspects_;
  Names lost_definitions_;                          // Functions, types and macros that a file lost.
  std::unordered_set<std::string> lost_variables_;  // Variables and fields that a file lost.
  std::unordered_set<std::size_t> changed_code_;  // Hashes of the words in the changed files' code.
  // The same, in lower case, for the languages that ignore case.
  std::unordered_set<std::size_t> changed_caseless_code_;
};

// Sorts by path, line and name. Of flags that agree in all three, only the oldest is kept.
void sort_flags(std::vector<Flag>& flags);

}  // namespace flr::comments
