#include "flr-client/ui/diff_view.h"

#include "flr-client/ui/output.h"
#include "flr-client/ui/printing.h"
#include "lib/base/text.h"
#include "lib/json/json.h"

namespace flr::client {

using comments::Part;

Part part_asked_for(const cli::Arguments& arguments) {
  const std::map<std::string, Part> parts = {
      {"", Part::kAll}, {"comments", Part::kComments}, {"code", Part::kCode}};
  return parts.at(arguments.one_of("comments", "code"));
}

void for_each_diff(WorkingCopy& copy, Changes changes, Part part,
                   const std::function<void(const FileDiff&)>& take) {
  changes.list = fold_renames(std::move(changes.list));
  std::erase_if(changes.list, [&](const Change& change) {
    return part == Part::kComments && !comments::could_be_source(change.path);
  });
  ChangeReader reader(copy, changes);
  for (const Change& change : changes.list) {
    // `patch` cannot turn a file into a symlink, or back, in one step.
    std::vector<Change> steps = {change};
    if (change.before && change.after &&
        change.before->is_regular() != change.after->is_regular()) {
      steps = {{change.old_path(), change.before}, {change.path, {}, change.after}};
    }
    for (const Change& step : steps) {
      const auto read = [&](const Entry& entry, bool is_after) {
        return reader.read(step, entry, is_after);
      };
      if (const std::optional<FileDiff> diff = comments::diff_part(step, part, read)) {
        take(*diff);
      }
    }
  }
}

void show_changes(WorkingCopy& copy, Changes changes, const cli::Arguments& arguments) {
  const Part part = part_asked_for(arguments);
  if (arguments.has("summary") && part == Part::kAll) {
    std::ranges::for_each(fold_renames(std::move(changes.list)), print_change);
    return;
  }
  for_each_diff(copy, std::move(changes), part, [&](const FileDiff& diff) {
    arguments.has("summary") ? print_change(diff.change) : print_file_diff(diff);
  });
}

nymph::Array changes_json(WorkingCopy& copy, Changes changes, Part part) {
  if (part == Part::kAll) {
    return json_of(fold_renames(std::move(changes.list)));
  }
  nymph::Array json;
  for_each_diff(copy, std::move(changes), part,
                [&](const FileDiff& diff) { json.emplace_back(json_of(diff)); });
  return json;
}

}  // namespace flr::client
