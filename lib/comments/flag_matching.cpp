#include "lib/comments/flag_matching.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <tuple>

#include "lib/comments/mentions.h"

namespace flr::comments {
namespace {

// What a flag and a candidate must have in common in one round of matching, besides the name.
enum FlagTrait : unsigned { kByFile = 1, kByText = 2, kByOwner = 4, kByCode = 8 };
constexpr unsigned kByAll = kByFile | kByText | kByOwner | kByCode;
constexpr std::array<unsigned, 11> kFlagRounds = {
    kByAll,
    kByText | kByOwner | kByCode,
    kByFile | kByText | kByOwner,
    kByFile | kByOwner | kByCode,
    kByText | kByOwner,
    kByOwner | kByCode,
    kByFile | kByOwner,
    kByFile | kByText,
    kByText,
    kByFile | kByCode,
    kByFile,
};

class FlagMatcher {
 public:
  FlagMatcher(const std::vector<Flag>& flags, const std::vector<FlagCandidate>& candidates,
              const Owners& owners)
      : flags_(flags), candidates_(candidates), owners_(owners), is_taken_(candidates.size()) {}

  std::vector<Flag> run() {
    for (const unsigned traits : kFlagRounds) {
      for (const bool is_local : {true, false}) {
        for (const auto& [key, group] : groups(traits, is_local)) {
          match_group(group);
        }
      }
    }
    return std::move(matched_);
  }

 private:
  using Key = std::tuple<std::string_view, std::string_view, Likeness>;
  // Indexes of flags or of candidates, by their line.
  using Members = std::multimap<std::size_t, std::size_t>;
  struct Group {
    Members flags;
    Members candidates;
  };

  static Key key_of(const Flag& flag, unsigned traits) {
    const auto pick = [&](FlagTrait trait, std::uint64_t hash) {
      return (traits & trait) != 0 ? hash : 0;
    };
    const Likeness& all = flag.likeness;
    return {flag.name,
            (traits & kByFile) != 0 ? std::string_view(flag.path) : "",
            {pick(kByText, all.text), pick(kByOwner, all.owner), pick(kByCode, all.code)}};
  }

  static auto identity_of(const Flag& flag) {
    return std::tuple(flag.since, flag.origin, std::string_view(flag.name));
  }

  // Groups the flags and candidates that are still free, and agree in `traits`.
  [[nodiscard]] std::map<Key, Group> groups(unsigned traits, bool is_local) const {
    std::map<Key, Group> all;
    for (std::size_t i = 0; i < flags_.size(); ++i) {
      // A flag about a parameter stays with its function, as long as that is there.
      const bool is_bound = is_local && (traits & kByOwner) == 0 &&
                            owners_.contains({flags_[i].path, flags_[i].likeness.owner});
      if (flags_[i].is_local == is_local && !is_bound &&
          !placed_.contains(identity_of(flags_[i]))) {
        all[key_of(flags_[i], traits)].flags.emplace(flags_[i].line, i);
      }
    }
    for (std::size_t i = 0; i < candidates_.size() && !all.empty(); ++i) {
      const FlagCandidate& candidate = candidates_[i];
      const bool fits = (is_local ? candidate.may_take_local : candidate.may_take_other) &&
                        (traits == kByAll || !candidate.is_settled) &&
                        ((traits & kByText) != 0 || !candidate.has_old_text);
      const auto group = all.find(key_of(candidate.flag, traits));
      if (fits && !is_taken_[i] && group != all.end()) {
        group->second.candidates.emplace(candidate.flag.line, i);
      }
    }
    return all;
  }

  // Removes the member whose line is nearest to `line`, and returns its index.
  static std::size_t take_nearest(Members& members, std::size_t line) {
    auto nearest = members.lower_bound(line);
    if (nearest == members.end() ||
        (nearest != members.begin() && line - std::prev(nearest)->first < nearest->first - line)) {
      --nearest;
    }
    return members.extract(nearest).mapped();
  }

  // Only their lines tell the members of a group apart. If none has come or gone, they are still in
  // the same order. Otherwise each of the fewer kind takes the nearest of the other.
  void match_group(Group group) {
    const bool keeps_order = group.flags.size() == group.candidates.size();
    if (group.flags.size() <= group.candidates.size()) {
      for (const auto& [line, flag] : group.flags) {
        place(flag, take_nearest(group.candidates, keeps_order ? 0 : line));
      }
    } else {
      for (const auto& [line, candidate] : group.candidates) {
        place(take_nearest(group.flags, line), candidate);
      }
    }
  }

  void place(std::size_t flag, std::size_t candidate) {
    const Flag& old = flags_[flag];
    if (placed_.insert(identity_of(old)).second) {
      is_taken_[candidate] = true;
      Flag& now = matched_.emplace_back(candidates_[candidate].flag);
      now.since = old.since;
      now.origin = old.origin;
      now.is_local = old.is_local;
    }
  }

  const std::vector<Flag>& flags_;
  const std::vector<FlagCandidate>& candidates_;
  const Owners& owners_;
  std::vector<bool> is_taken_;
  std::set<std::tuple<std::uint64_t, std::uint64_t, std::string_view>> placed_;
  std::vector<Flag> matched_;
};

}  // namespace

Likeness likeness_of(const Source& source, const Comment& comment, std::uint64_t text_hash) {
  constexpr std::size_t kCodeTokens = 16;
  const Definition* owner = comment.documents != nullptr ? comment.documents : comment.function;
  std::size_t first = comment.next_token;
  if (comment.documents != nullptr) {
    first = comment.documents->name_token;
  } else if (comment.follows_code) {
    first -= std::min(first, kCodeTokens);
  }
  Likeness likeness{.text = text_hash, .owner = lasting_hash(owner != nullptr ? owner->name : "")};
  for (std::size_t i = first; i < first + kCodeTokens; ++i) {
    if (source.code().kind(i) != Kind::kDocstring) {
      likeness.code = lasting_hash(source.code()[i].substr(0, 100), likeness.code);
    }
  }
  return likeness;
}

std::vector<Flag> match_flags(const std::vector<Flag>& flags,
                              const std::vector<FlagCandidate>& candidates, const Owners& owners) {
  return FlagMatcher(flags, candidates, owners).run();
}

}  // namespace flr::comments
