#include "flr-client/operations/checkout.h"
#include "flr-client/commands/commands.h"
#include "flr-client/terminal/here.h"
#include "flr-client/terminal/output.h"
#include "flr-client/terminal/typed.h"
#include "lib/base/text.h"
#include "lib/cli/command.h"

namespace flr::client {
namespace {

int run_checkout(const cli::Arguments& arguments) {
  operations::CheckoutRequest request{.url = collection_url(arguments.word(0)),
                                      .rev = arguments.value("revision").value_or(""),
                                      .adopt = arguments.has("adopt")};
  for (const std::string& typed : arguments.values("only")) {
    request.only.push_back(path_from_root(typed));
  }
  const std::string folder =
      arguments.words.size() > 1 ? arguments.word(1) : request.url.collection;
  const operations::CheckoutResult result = operations::checkout(working_copy_at(folder), request);

  if (result.revision == 0) {
    say("Checked out into {}. It is empty so far: put files there, then run 'flr commit -A'.",
        quote(folder));
  } else {
    say("Checked out revision {} of {} into {}: {}, {}.", result.revision, printable(result.branch),
        quote(folder), count_of(result.files, "file"), human_bytes(result.bytes));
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
