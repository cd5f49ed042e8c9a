#include "lib/merge/folder_moves.h"

#include <algorithm>
#include <map>

#include "lib/content/path.h"

namespace flr {
namespace {

// How many files went to each other folder.
using Votes = std::map<std::string_view, std::size_t>;

// A move of drivers/usb/hub.c to hal/usb/hub.c counts for drivers/usb, and for drivers too.
std::map<std::string_view, Votes> votes_by_folder(const Renames& renames) {
  std::map<std::string_view, Votes> votes;
  for (const auto& [from, to] : renames) {
    std::string_view old_folder = parent_path(from);
    std::string_view new_folder = parent_path(to);
    if (base_name(from) != base_name(to)) {
      votes.try_emplace(old_folder);
      continue;
    }
    while (!old_folder.empty() && old_folder != new_folder) {
      ++votes[old_folder][new_folder];
      if (base_name(old_folder) != base_name(new_folder)) {
        break;
      }
      old_folder = parent_path(old_folder);
      new_folder = parent_path(new_folder);
    }
  }
  return votes;
}

std::optional<std::string_view> clear_winner(const Votes& votes) {
  if (votes.empty()) {
    return std::nullopt;
  }
  const auto best = std::ranges::max_element(votes, {}, &Votes::value_type::second);
  const bool is_tie = std::ranges::count(votes, best->second, &Votes::value_type::second) > 1;
  return is_tie ? std::nullopt : std::optional(best->first);
}

}  // namespace

void find_followers(const Renames& renames,
                    const std::function<bool(const std::string&)>& has_folder,
                    const std::vector<std::string>& added, Followers& found) {
  if (added.empty()) {
    return;
  }
  const std::map<std::string_view, Votes> votes = votes_by_folder(renames);
  std::map<std::string_view, bool> is_left;
  for (const std::string& path : added) {
    // The nearest folder that files have left decides.
    std::string_view folder = parent_path(path);
    while (!folder.empty() && !votes.contains(folder)) {
      folder = parent_path(folder);
    }
    if (folder.empty()) {
      continue;
    }
    if (!is_left.contains(folder)) {
      is_left[folder] = has_folder(std::string(folder));
    }
    if (is_left[folder]) {
      continue;
    }
    if (const auto place = clear_winner(votes.at(folder))) {
      found.moved.emplace(path, join_path(*place, path_below(folder, path)));
    } else {
      found.undecided.push_back(path);
    }
  }
}

}  // namespace flr
