#include "flr-client/commands/commands.h"
#include "flr-client/commands/typed.h"
#include "flr-client/transfer/download.h"
#include "flr-client/ui/output.h"
#include "lib/base/text.h"
#include "lib/content/chunker.h"
#include "lib/remote/reading.h"

namespace flr::client {
namespace {

int run_cat(const cli::Arguments& arguments) {
  WorkingCopy copy(WorkingCopy::Use::kRead);
  const std::string path = copy.path_of(arguments.word(0));
  const std::optional<std::string> rev = arguments.value("revision");
  std::optional<Entry> entry = rev ? std::nullopt : copy.index().find(path).base;
  if (!entry) {
    const std::uint64_t revision = named_or_own_revision(copy, rev);
    entry = remote::file_at(copy.server().session(), revision, path);
  }
  if (!entry) {
    throw Error(Code::kInvalid, quote(copy.shown(path)) + " is a folder", "",
                "list it with: flr ls " + copy.pasteable(path));
  }
  copy.unlock();

  if (entry->size <= kSmallFileBytes) {
    write_content(Contents(copy).read(*entry));
  } else {
    remote::stream_file(copy.server().session(), *entry, write_content);
  }
  return 0;
}

}  // namespace

cli::Command cat_command() {
  return {.name = "cat",
          .words = "PATH",
          .summary = "Print a file as it was committed",
          .details =
              "Without REV, the version that this working copy started from. A pipe or file gets "
              "the exact bytes; on a terminal, control characters are escaped.",
          .options = {kRevisionOption},
          .examples = {"flr cat boards/main.brd -r 12 > old.brd"},
          .run = run_cat};
}

}  // namespace flr::client
