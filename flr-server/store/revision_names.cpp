#include "flr-server/store/revision_names.h"

#include "lib/base/text.h"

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

}  // namespace

api::Resolve::Reply resolve_revision(Store& store, std::string_view rev) {
  if (rev.empty()) {
    return resolve_branch(store, rev);
  }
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
    return resolve_revision(store, rev.substr(1));
  }
  if (!number) {
    throw store.history.unknown_revision(rev);
  }

  // Name the branch that the revision was committed to, if that still exists.
  api::Resolve::Reply reply{store.history.revision(*number)};
  const std::string& committed_to = reply.revision.branch;
  reply.branch = store.refs.find(committed_to, RefKind::kBranch) ? committed_to
                                                                 : store.settings.default_branch();
  return reply;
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
