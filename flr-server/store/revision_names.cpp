#include "flr-server/store/revision_names.h"

#include <ranges>
#include "lib/base/text.h"
#include "lib/content/revision_text.h"
#include "lib/os/clock.h"

namespace flr::server {
namespace {

// Returns the name and kind of the ref that `rev` means.
std::optional<std::pair<std::string, RefKind>> find_named_ref(Store& store, std::string_view rev) {
  // A branch or tag may itself be called "refs/tags/x", and then it wins.
  for (const RefKind kind : {RefKind::kBranch, RefKind::kTag}) {
    if (store.refs.find(rev, kind)) {
      return std::pair(std::string(rev), kind);
    }
  }
  const auto [name, kind] = split_ref_name(rev);
  return store.refs.find(name, kind) ? std::optional(std::pair(name, kind)) : std::nullopt;
}

// Names the branch that the revision was committed to, if that still exists.
api::Resolve::Reply reply_for(Store& store, std::uint64_t number) {
  api::Resolve::Reply reply{store.history.revision(number)};
  const std::string& committed_to = reply.revision.branch;
  reply.branch = store.refs.find(committed_to, RefKind::kBranch) ? committed_to
                                                                 : store.settings.default_branch();
  return reply;
}

std::optional<api::Resolve::Reply> find_by_name(Store& store, std::string_view rev) {
  std::optional<std::uint64_t> number = parse_number(rev);
  if (!number || *number > store.history.count()) {
    const auto found = find_named_ref(store, rev);
    if (found && found->second == RefKind::kBranch) {
      return resolve_branch(store, found->first);
    }
    number = found ? store.refs.find(found->first, found->second) : std::nullopt;
  }
  number = number ? number : store.history.find_by_id_prefix(rev);
  if (!number && rev.starts_with('#') && parse_number(rev.substr(1))) {
    return find_by_name(store, rev.substr(1));
  }
  return number ? std::optional(reply_for(store, *number)) : std::nullopt;
}

// What a branch was at that time: the newest of its first parents that had been committed by then.
api::Resolve::Reply find_by_time(Store& store, const RevisionAtTime& text,
                                 const api::Resolve& request) {
  const auto span = parse_time(std::string(text.time));
  if (!span) {
    throw Error(Code::kNotFound, "there is no revision " + quote(request.rev),
                quote(text.time) + " is neither a name nor a time",
                "write a time as 2026-03-01, '2026-03-01 10:30', or @7d for that long ago");
  }
  const api::Resolve::Reply head =
      resolve_branch(store, text.branch.empty() ? request.own_branch : text.branch);
  api::Revision revision = head.revision;
  while (revision.number != 0 && revision.committer.time > request.time.value_or(span->second)) {
    revision = store.history.summary(revision.first_parent());
  }
  if (revision.number == 0) {
    throw Error(Code::kNotFound, "there is no revision " + quote(request.rev),
                quote(head.branch) + " had none by then", "name a later time");
  }
  return {store.history.revision(revision.number), false, head.branch};
}

// `rev` is `request.rev`, perhaps without some of its steps.
std::optional<api::Resolve::Reply> find_start(Store& store, std::string_view rev,
                                              const api::Resolve& request) {
  if (auto named = rev.empty() ? std::nullopt : find_by_name(store, rev)) {
    return named;
  }
  if (rev.empty() || rev == "HEAD") {
    return request.own ? reply_for(store, *request.own) : resolve_branch(store, request.own_branch);
  }
  const std::optional<RevisionAtTime> time = split_time(rev);
  return time && !take_last_step(rev) ? std::optional(find_by_time(store, *time, request))
                                      : std::nullopt;
}

std::uint64_t take_step(Store& store, std::uint64_t number, RevisionStep step,
                        const std::string& rev) {
  const std::uint64_t position = step.picks_parent ? step.count : 1;
  for (std::uint64_t left = step.picks_parent ? std::min<std::uint64_t>(step.count, 1) : step.count;
       left > 0; --left) {
    const std::vector<std::uint64_t> parents = store.lens == nullptr
                                                   ? store.history.parents(number)
                                                   : store.history.summary(number).parents;
    if (position > parents.size()) {
      throw Error(Code::kNotFound, "there is no revision " + quote(rev),
                  fmt::format("revision {} has {}", number, count_of(parents.size(), "parent")),
                  {Reason::kNoSuchRevision});
    }
    number = parents[position - 1];
  }
  return number;
}

}  // namespace

api::Resolve::Reply resolve_revision(Store& store, const api::Resolve& request) {
  constexpr std::size_t kMaxSteps = 50;
  std::string_view rev = request.rev;
  if (rev.empty()) {
    return resolve_branch(store, rev);
  }
  std::vector<RevisionStep> steps;
  std::optional<api::Resolve::Reply> start;
  while (!(start = find_start(store, rev, request))) {
    const std::optional<RevisionStep> step = take_last_step(rev);
    if (!step || steps.size() == kMaxSteps) {
      throw store.history.unknown_revision(rev);
    }
    steps.push_back(*step);
  }
  if (steps.empty()) {
    return *start;
  }
  std::uint64_t number = start->revision.number;
  for (const RevisionStep& step : std::views::reverse(steps)) {
    number = take_step(store, number, step, request.rev);
  }
  return {store.history.revision(number), false, start->branch};
}

api::Resolve::Reply resolve_branch(Store& store, std::string_view name) {
  const std::string branch = name.empty() ? store.settings.default_branch() : std::string(name);
  return {store.history.revision(store.refs.head(branch)), true, branch};
}

std::string unambiguous_name(Store& store, const std::string& name, RefKind kind) {
  // A number that is too high for a revision today will be one later.
  for (const std::string& rev : {name, full_ref_name(name, kind)}) {
    if (!parse_number(rev) && find_named_ref(store, rev) == std::pair(name, kind)) {
      return rev;
    }
  }
  return std::to_string(store.refs.find(name, kind).value());
}

}  // namespace flr::server
