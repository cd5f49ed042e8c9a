#include "flr-client/commands/commands.h"
#include "flr-client/commands/typed.h"
#include "flr-client/ui/output.h"
#include "flr-client/workcopy/known_locks.h"
#include "flr-client/workcopy/update.h"
#include "lib/base/text.h"
#include "lib/remote/reading.h"

namespace flr::client {
namespace {

// A checkout that was cut off before it had placed any file.
bool is_unfinished(const std::filesystem::path& folder, const remote::Url& url) {
  WorkingCopy copy(WorkingCopy::Use::kChange, folder);
  return copy.url().text() == url.text() && copy.position().shown() == 0 &&
         copy.index().rows(PathSet()).empty();
}

void check_target(const std::filesystem::path& folder, const remote::Url& url, bool adopts) {
  namespace fs = std::filesystem;
  if (!fs::exists(folder)) {
    return;
  }
  const std::string failure = "cannot check out into " + quote(folder.string());
  if (!fs::is_directory(folder)) {
    throw Error(Code::kExists, failure, "it is a file", "name another folder");
  }
  if (is_working_copy(folder) && !is_unfinished(folder, url)) {
    throw Error(Code::kExists, failure, "it already is a working copy",
                "run 'flr update' in it, or name another folder");
  }
  for (const auto& item : fs::directory_iterator(folder)) {
    if (!adopts && item.path().filename() != kControlFolder) {
      throw Error(Code::kExists, failure, "it is not empty",
                  "name another folder, or pass --adopt to keep its files and work with them");
    }
  }
}

int run_checkout(const cli::Arguments& arguments) {
  const remote::Url url = collection_url(arguments.word(0));
  const std::filesystem::path folder =
      arguments.words.size() > 1 ? arguments.word(1) : url.collection;
  check_target(folder, url, arguments.has("adopt"));

  // Ask everything that can be refused before anything is made.
  const Server server(url);
  const std::string uuid = server.call(api::Open{}).uuid;
  const auto target = server.call(
      api::Resolve{.rev = arguments.value("revision").value_or(""), .lineage_known = 0});
  std::vector<std::string> only;
  for (const std::string& typed : arguments.values("only")) {
    only.push_back(path_from_root(typed));
    if (target.revision.number != 0) {
      remote::require_path(server.session(), target.revision.number, only.back());
    }
  }

  // A working copy starts at revision 0, so whatever happens now, an update can go on from there.
  WorkingCopy::create(folder, url, uuid, {.branch = target.branch, .view = View::only(only)});
  WorkingCopy copy(WorkingCopy::Use::kChange, folder);
  std::uint64_t files = 0;
  std::uint64_t bytes = 0;
  try {
    refresh_locks_and_rules(copy);
    Plan plan(copy);
    for (const Change& change :
         remote::compare_all(server.session(), 0, target.revision.number, only)) {
      plan.set_file(change.path, change.after);
      plan.set_row(change.path, Tracked::clean(change.after));
      ++files;
      bytes += change.after.value().size;
    }
    plan.set_lineage(target.lineage.value_or(api::Lineage()));
    plan.apply(position_at(copy, target));
  } catch (const Error& error) {
    throw Error(error.code(), "cannot finish the checkout", error.summary(),
                fmt::format("remove that cause, then run 'flr update -r {}' in {}",
                            target.revision.number, quote(folder.string())));
  }
  copy.originals().note_filled();

  if (target.revision.number == 0) {
    say("Checked out into {}. It is empty so far: put files there, then run 'flr commit -A'.",
        quote(folder.string()));
  } else {
    say("Checked out revision {} of {} into {}: {}, {}.", target.revision.number,
        printable(target.branch), quote(folder.string()), count_of(files, "file"),
        human_bytes(bytes));
  }
  return 0;
}

}  // namespace

cli::Command checkout_command() {
  return {.name = "checkout",
          .words = "URL [DIR]",
          .summary = "Make a working copy of a collection",
          .details = "DIR is the collection's name unless given. It may exist, if it is empty.",
          .options = {kRevisionOption,
                      {"only", 0, "FOLDER", "fetch only this; 'flr view' changes that later", true},
                      {"adopt", 0, "", "let DIR have files; one that differs stops it"}},
          .examples = {"flr checkout flr://127.0.0.1:4004/robot",
                       "flr checkout flr://127.0.0.1:4004/robot --only firmware --only docs",
                       "flr checkout flr://127.0.0.1:4004/robot . --adopt"},
          .run = run_checkout};
}

}  // namespace flr::client
