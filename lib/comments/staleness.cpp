#include "lib/comments/staleness.h"

#include <algorithm>
#include <tuple>

#include "lib/comments/lost_locals.h"
#include "lib/comments/lost_names.h"

namespace flr::comments {
namespace {

// Returns null if the version has no source.
std::unique_ptr<MentioningFile> with_mentions(const FileVersion& file) {
  return file.source ? std::make_unique<MentioningFile>(file.path, *file.source) : nullptr;
}

}  // namespace

Staleness::Staleness(std::uint64_t revision)
    : locals_(std::make_unique<LostLocals>(revision)),
      names_(std::make_unique<LostNames>(revision)) {}

Staleness::~Staleness() = default;

bool Staleness::is_in_changed_code(std::string_view name) const {
  return names_->is_in_changed_code(name);
}

void Staleness::expect(const std::vector<Flag>& flags) {
  // If several parents have a flag on the same comment, the first parent's counts.
  for (const Flag& flag : flags) {
    if (!expected_comments_.contains({flag.path, flag.name, flag.likeness})) {
      expected_.push_back(flag);
    }
  }
  for (const Flag& flag : flags) {
    expected_comments_.emplace(flag.path, flag.name, flag.likeness);
    expected_names_.insert(flag.name);
  }
}

void Staleness::add_candidates(const MentioningFile* before, MentioningFile& after) {
  std::set<std::pair<std::string_view, Likeness>> old_comments;
  std::set<std::uint64_t> old_texts;
  for (const Mention& mention :
       before != nullptr ? std::span(before->mentions) : std::span<const Mention>()) {
    if (expected_names_.contains(mention.name)) {
      old_comments.emplace(mention.name, before->flag_at(mention, 0).likeness);
      old_texts.insert(mention.comment_hash);
    }
  }

  // A comment may mention a name several times, but is one candidate for it.
  std::map<std::pair<std::size_t, std::string_view>, FlagCandidate> by_place;
  for (const Mention& mention : after.mentions) {
    if (!expected_names_.contains(mention.name)) {
      continue;
    }
    const Flag flag = after.flag_at(mention, 0);
    const FlagCandidate first{.flag = flag,
                              .has_old_text = old_texts.contains(mention.comment_hash),
                              .is_settled = old_comments.contains({mention.name, flag.likeness})};
    FlagCandidate& candidate = by_place.try_emplace({flag.line, mention.name}, first).first->second;
    candidate.may_take_other = !after.source.uses(mention.name);
    candidate.may_take_local |= after.scopes.routine_of(mention) != nullptr
                                    ? is_missing(after.scopes.use_of(mention))
                                    : candidate.may_take_other;
  }
  // Only the files that had flags need their functions listed.
  const auto first_flagged = expected_comments_.lower_bound({after.path, "", Likeness()});
  if (first_flagged != expected_comments_.end() && std::get<0>(*first_flagged) == after.path) {
    for (const Definition& definition : after.source.definitions) {
      owners_.emplace(after.path, lasting_hash(definition.name));
    }
  }
  for (auto& [place, candidate] : by_place) {
    candidates_.push_back(std::move(candidate));
  }
}

void Staleness::add(const FileVersion& before, const FileVersion& after) {
  const auto old = with_mentions(before);
  const auto now = with_mentions(after);
  if (now) {
    names_->add_code(now->source);
  }
  if (now && !expected_.empty()) {
    add_candidates(old.get(), *now);
  }
  locals_->compare(old.get(), now.get());
  names_->compare(old.get(), now.get());
}

void Staleness::add_merged(const FileVersion& other, const FileVersion& after,
                           bool both_changed_it) {
  is_merge_ = true;
  if (both_changed_it && other.source) {
    const auto old = with_mentions(other);
    const auto now = with_mentions(after);
    locals_->compare(old.get(), now.get());
    names_->compare(old.get(), now.get());
  }
}

std::vector<Flag> Staleness::carried_flags(const std::vector<Flag>& new_locals) {
  std::set<std::tuple<std::string_view, std::size_t, std::string_view>> newly_stale;
  for (const Flag& flag : new_locals) {
    newly_stale.emplace(flag.path, flag.line, flag.name);
  }
  for (FlagCandidate& candidate : candidates_) {
    const Flag& flag = candidate.flag;
    // A comment that only now turns stale must not take another's flag. In a merge, though, what is
    // true of the first parent says nothing about the flags of the others.
    candidate.is_settled |= newly_stale.contains({flag.path, flag.line, flag.name});
    candidate.is_settled &= !is_merge_;
    candidate.has_old_text &= !is_merge_;
    candidate.may_take_other &= !is_in_changed_code(flag.name);
  }
  return match_flags(expected_, candidates_, owners_);
}

std::vector<Flag> Staleness::finish(Surroundings& surroundings,
                                    std::map<std::string, Findings>& others) {
  std::vector<Flag> flags = locals_->finish();
  std::ranges::move(carried_flags(flags), std::back_inserter(flags));
  std::ranges::move(names_->finish(surroundings, others), std::back_inserter(flags));
  sort_flags(flags);
  return flags;
}

}  // namespace flr::comments
