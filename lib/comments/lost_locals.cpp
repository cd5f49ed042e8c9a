#include "lib/comments/lost_locals.h"

#include <algorithm>

#include "lib/comments/flag_matching.h"

namespace flr::comments {
namespace {

// Overloads make several old mentions fit one key. All must have lost the name, but real files have
// so few that this many are enough to compare.
constexpr std::size_t kMaxFitting = 50;

// Returns what the table has under the first key that it has at all, or null.
template <typename Table, typename Keys>
const Table::mapped_type* find_first(const Table& table, const Keys& keys) {
  for (const std::uint64_t key : keys) {
    if (const auto found = table.find(key); found != table.end()) {
      return &found->second;
    }
  }
  return nullptr;
}

template <typename Item>
void add_fitting(std::vector<Item>& fitting, const Item& item) {
  if (fitting.size() < kMaxFitting) {
    fitting.push_back(item);
  }
}

}  // namespace

Flag MentioningFile::flag_at(const Mention& mention, std::uint64_t since) const {
  return {.path = path,
          .line = mention.comment->line,
          .name = std::string(mention.name),
          .since = since,
          .origin = origin_at(path, mention.comment->line),
          .likeness = likeness_of(source, *mention.comment, mention.comment_hash)};
}

LostLocals::Keys LostLocals::keys_of(const Mention& mention, const Routine& routine) {
  const std::uint64_t by_name = lasting_hash(routine.name, mention.context);
  return {by_name ^ mention.comment_hash, by_name, mention.context ^ mention.comment_hash};
}

void LostLocals::compare(MentioningFile* before, MentioningFile* after) {
  const auto mentions_of = [](const MentioningFile* file) {
    return file != nullptr ? std::span(file->mentions) : std::span<const Mention>();
  };
  std::unordered_map<std::uint64_t, std::vector<const Mention*>> old;
  for (const Mention& mention : mentions_of(before)) {
    if (const Routine* routine = before->scopes.routine_of(mention)) {
      for (const std::uint64_t key : keys_of(mention, *routine)) {
        add_fitting(old[key], &mention);
      }
    }
  }

  std::unordered_set<std::uint64_t> staying;
  for (const Mention& mention : mentions_of(after)) {
    const Routine* routine = after->scopes.routine_of(mention);
    if (routine == nullptr) {
      continue;
    }
    const Keys keys = keys_of(mention, *routine);
    staying.insert(keys[0]);
    if (after->scopes.names_parameter(mention)) {
      continue;
    }
    const NameUse now = after->scopes.use_of(mention);
    if (!is_missing(now)) {
      continue;
    }
    const auto has_lost = [&](const Mention* was) {
      return is_lost(before->scopes.use_of(*was), now);
    };
    const auto* fitting = find_first(old, keys);
    if (fitting == nullptr && arrivals_.size() < kMaxMovedMentions) {
      arrivals_.push_back({after->flag_at(mention, revision_), keys, now});
    } else if (fitting != nullptr && std::ranges::all_of(*fitting, has_lost)) {
      flags_.push_back(after->flag_at(mention, revision_));
    }
  }
  if (before != nullptr) {
    add_departures(*before, staying);
  }
}

void LostLocals::add_departures(MentioningFile& before,
                                const std::unordered_set<std::uint64_t>& staying) {
  for (const Mention& mention : before.mentions) {
    const Routine* routine = before.scopes.routine_of(mention);
    if (routine == nullptr || departures_.size() >= Keys().size() * kMaxMovedMentions) {
      continue;
    }
    if (const Keys keys = keys_of(mention, *routine); !staying.contains(keys[0])) {
      const NameUse was = before.scopes.use_of(mention);
      for (const std::uint64_t key : keys) {
        add_fitting(departures_[key], was);
      }
    }
  }
}

std::vector<Flag> LostLocals::finish() {
  for (Arrival& arrival : arrivals_) {
    const auto has_lost = [&](const NameUse& was) { return is_lost(was, arrival.now); };
    const auto* fitting = find_first(departures_, arrival.keys);
    if (fitting != nullptr && std::ranges::all_of(*fitting, has_lost)) {
      flags_.push_back(std::move(arrival.flag));
    }
  }
  for (Flag& flag : flags_) {
    flag.is_local = true;
  }
  return std::move(flags_);
}

}  // namespace flr::comments
