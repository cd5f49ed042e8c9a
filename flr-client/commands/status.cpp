#include <set>

#include "flr-client/commands/commands.h"
#include "flr-client/ui/merge_report.h"
#include "flr-client/ui/output.h"
#include "flr-client/ui/printing.h"
#include "flr-client/workcopy/scan.h"
#include "lib/api/json.h"
#include "lib/base/text.h"

namespace flr::client {
namespace {

// A rename is one change, under its new name.
void hide_rename_sources(std::vector<FileState>& files) {
  std::set<std::string> sources;
  for (const FileState& file : files) {
    if (file.state() == "renamed") {
      sources.insert(file.row.moved_from);
    }
  }
  std::erase_if(files, [&](const FileState& file) {
    return file.state() == "deleted" && sources.contains(file.path);
  });
}

void print_status_json(const Position& position, const std::vector<FileState>& files) {
  nymph::Array changes;
  for (const FileState& file : files) {
    nymph::Struct change{{"path", file.path}, {"state", file.state()}};
    if (file.state() == "renamed") {
      change.set("from", file.row.moved_from);
    }
    changes.emplace_back(std::move(change));
  }
  print_json(nymph::Struct{{"branch", position.branch},
                           {"revision", position.shown()},
                           {"changes", std::move(changes)}});
}

void print_status(const WorkingCopy& copy, const Position& position,
                  const std::vector<FileState>& files) {
  say("On {} at revision {}{}", paint(Colour::kBold, printable(position.branch)), position.shown(),
      files.empty() ? ", with no changes." : ":");
  std::set<std::string_view> states;
  for (const FileState& file : files) {
    std::string text = copy.shown(file.path);
    if (file.state() == "renamed") {
      text = fmt::format("{} -> {}", copy.shown(file.row.moved_from), text);
    } else if (file.row.conflict) {
      text += ": " + explain_conflict(copy, file.row.conflict);
    }
    print_state(file.state(), text);
    states.insert(file.state());
  }

  if (states.contains("conflict")) {
    say("Settle each conflict, then run 'flr resolve PATH'.");
  } else if (states.contains("untracked") || states.contains("missing")) {
    say("'flr commit -A' also commits untracked and missing files; 'flr add' and 'flr rm' pick "
        "some.");
  }
  if (position.committed != 0) {
    say("Others committed after revision {}, before you did; 'flr update' fetches that.",
        position.revision);
  }
}

int run_status(const cli::Arguments& arguments) {
  WorkingCopy copy(WorkingCopy::Use::kRead);
  const std::vector<std::string> paths = copy.paths_of(arguments.words);
  require_known(copy, paths);
  std::vector<FileState> files = changed_files(copy, PathSet(paths));
  hide_rename_sources(files);
  const Position position = copy.position();
  copy.unlock();

  if (arguments.has("json")) {
    print_status_json(position, files);
  } else {
    print_status(copy, position, files);
  }
  return 0;
}

}  // namespace

cli::Command status_command() {
  return {.name = "status",
          .words = "[PATH...]",
          .summary = "Show what is not committed",
          .options = {kJsonOption},
          .examples = {"flr status"},
          .run = run_status};
}

}  // namespace flr::client
