// Finds the comments that name a parameter or variable which a change takes from their function.
// The function may move to another file in the same change.
#pragma once

#include <map>
#include <vector>

#include "lib/comments/findings.h"
#include "lib/comments/scopes.h"

namespace flr::comments {

// One version of a file, with its mentions. `source` must outlive it.
struct MentioningFile {
  MentioningFile(std::string_view its_path, const Source& its_source)
      : path(its_path), source(its_source), mentions(find_mentions(source)), scopes(source) {}

  // Returns a flag for the mention's comment, as the revision `since` would raise it.
  [[nodiscard]] Flag flag_at(const Mention& mention, std::uint64_t since) const;

  const std::string path;
  const Source& source;
  const std::vector<Mention> mentions;
  Scopes scopes;
};

// How many mentions one change may bring to other files, or take from them, and have them followed.
// It bounds the memory that a huge import takes.
inline constexpr std::size_t kMaxMovedMentions = 50'000;

class LostLocals {
 public:
  explicit LostLocals(std::uint64_t revision) : revision_(revision) {}

  // Call this for each changed file. Either version may be null.
  void compare(MentioningFile* before, MentioningFile* after);
  std::vector<Flag> finish();

 private:
  // The keys under which a mention is looked for in the old code, from the surest to the least
  // sure: by its function's name and its comment, by that name alone, and by that comment alone.
  using Keys = std::array<std::uint64_t, 3>;
  // A mention that its function has nothing for, and that its file did not have before.
  struct Arrival {
    Flag flag;
    Keys keys;
    NameUse now;
  };

  static Keys keys_of(const Mention& mention, const Routine& routine);
  void add_departures(MentioningFile& before, const std::unordered_set<std::uint64_t>& staying);

  const std::uint64_t revision_;
  std::vector<Flag> flags_;
  std::vector<Arrival> arrivals_;
  std::map<std::uint64_t, std::vector<NameUse>> departures_;
};

}  // namespace flr::comments
