#include "flr-server/store/rename_trail.h"

#include <algorithm>
#include <ranges>

#include "lib/content/path.h"

namespace flr::server {

std::optional<EarlierName> RenameTrail::earlier_name(const std::string& path) {
  if (from_ == 0 || to_ == 0 || from_ == to_ || store_.renames.involving(path).empty() ||
      !file(to_, path)) {
    return std::nullopt;
  }
  // Go back from `to` to where the two sides meet, and from there forward to `from`.
  std::optional<EarlierName> found;
  const auto is_in_from = [&](const std::string& shared_name) {
    found = follow_into_from(shared_name);
    return found.has_value();
  };
  Search search{.other_side = ancestry(from_), .accept = is_in_from};
  if (!trace_back(search, to_, path) || found->path == path) {
    return std::nullopt;
  }
  found->is_doubtful = found->is_doubtful || search.is_doubtful;
  return found;
}

std::string RenameTrail::name_in_from(const std::string& path) {
  const std::optional<EarlierName> earlier = earlier_name(path);
  return earlier ? earlier->path : path;
}

// Offers the search each name that the file, which `tip` has at `name`, may have had in the shared
// history. The likeliest comes first.
bool RenameTrail::trace_back(Search& search, std::uint64_t tip, const std::string& name) {
  if (!search.tried.emplace(tip, name).second) {
    return false;
  }
  // A merge repeats the renames of the branch that it brings in. The branch's own record says more,
  // so the merge's is kept as a last resort.
  std::vector<Rename> in_merges;
  std::optional<Rename> last;
  for (Rename& rename : store_.renames.involving(name)) {
    if (search.other_side.contains(rename.revision) || !ancestry(tip).contains(rename.revision)) {
      continue;
    }
    const bool arrives = rename.path == name;
    if (store_.history.parents(rename.revision).size() > 1) {
      if (arrives) {
        in_merges.push_back(std::move(rename));
      }
    } else if (arrives || has_given_up_name(rename, tip)) {
      last = std::move(rename);
      break;
    }
  }

  // If the last to happen was that a file left the name, then the one here now is new.
  if (last ? last->path == name && trace_through(search, *last) : search.accept(name)) {
    return true;
  }
  return std::ranges::any_of(in_merges,
                             [&](const Rename& rename) { return trace_through(search, rename); });
}

bool RenameTrail::trace_through(Search& search, const Rename& rename) {
  for (const std::uint64_t parent : store_.history.parents(rename.revision)) {
    const std::optional<Entry> before = file(parent, rename.source);
    if (!before || !trace_back(search, parent, rename.source)) {
      continue;
    }
    if (rename.is_guessed && base_name(rename.path) != base_name(rename.source) &&
        file(rename.revision, rename.path).value_or(Entry()).id != before->id) {
      search.is_doubtful = true;
    }
    return true;
  }
  return false;
}

// False for a rename that a merge has dropped since: the file then still has its old name.
bool RenameTrail::has_given_up_name(const Rename& rename, std::uint64_t tip) {
  return file(tip, rename.path) || store_.renames.is_renamed_after(rename.path, rename.revision);
}

std::optional<EarlierName> RenameTrail::follow_into_from(const std::string& shared_name) {
  // Gather the names that renames on that side lead to.
  const Ancestry& to_side = ancestry(to_);
  std::vector<std::string> names = {shared_name};
  for (std::size_t i = 0; i < names.size() && !to_side.contains(from_); ++i) {
    for (Rename& rename : store_.renames.involving(names[i])) {
      if (!to_side.contains(rename.revision) && ancestry(from_).contains(rename.revision) &&
          rename.source == names[i] && std::ranges::find(names, rename.path) == names.end()) {
        names.push_back(std::move(rename.path));
      }
    }
  }

  // Names get used again, so only the way back shows which of them is this file's.
  const auto is_shared_name = [&](const std::string& name) { return name == shared_name; };
  for (const std::string& name : std::views::reverse(names)) {
    Search search{.other_side = to_side, .accept = is_shared_name};
    if (file(from_, name) && trace_back(search, from_, name)) {
      return EarlierName{name, search.is_doubtful};
    }
  }
  return std::nullopt;
}

std::optional<Entry> RenameTrail::file(std::uint64_t revision, const std::string& path) {
  return store_.objects.lookup_file(store_.history.tree(revision), path);
}

const Ancestry& RenameTrail::ancestry(std::uint64_t revision) {
  auto found = ancestries_.find(revision);
  if (found == ancestries_.end()) {
    found = ancestries_.emplace(revision, store_.history.ancestry(revision)).first;
  }
  return found->second;
}

}  // namespace flr::server
