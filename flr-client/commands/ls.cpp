#include "flr-client/commands/commands.h"
#include "flr-client/commands/typed.h"
#include "flr-client/ui/output.h"
#include "flr-client/workcopy/working_copy.h"
#include "lib/base/text.h"
#include "lib/json/json.h"
#include "lib/remote/reading.h"

namespace flr::client {
namespace {

// Both name items by their whole paths.
std::vector<api::Item> items_at(const Server& server, std::uint64_t revision,
                                const std::string& path) {
  std::vector<api::Item> items;
  api::Browse::Reply page;
  do {
    page = server.call(api::Browse{.revision = revision, .path = path, .offset = items.size()});
    if (page.file) {
      return {{path, *page.file}};
    }
    for (const api::Item& item : page.items) {
      items.push_back({join_path(path, item.name), item.entry});
    }
  } while (!page.items.empty() && items.size() < page.total);
  return items;
}

std::vector<api::Item> files_below(const Server& server, std::uint64_t revision,
                                   const std::string& path) {
  remote::require_path(server.session(), revision, path);
  std::vector<api::Item> items;
  for (Change& file : remote::compare_all(server.session(), 0, revision, {path})) {
    items.push_back({std::move(file.path), file.after.value()});
  }
  return items;
}

int run_ls(const cli::Arguments& arguments) {
  WorkingCopy copy(WorkingCopy::Use::kRead);
  const std::string path = copy.path_of(arguments.words.empty() ? "." : arguments.word(0));
  const std::uint64_t revision = named_or_own_revision(copy, arguments.value("revision"));
  const Server& server = copy.server();
  copy.unlock();
  const auto items = arguments.has("recursive") ? files_below(server, revision, path)
                                                : items_at(server, revision, path);
  if (arguments.has("json")) {
    print_json(json_of(items));
    return 0;
  }
  for (const auto& [name, entry, changed] : items) {
    const std::string details =
        arguments.has("long")
            ? fmt::format("{:10} {:>10}  ", mode_name(entry.mode), human_bytes(entry.size))
            : "";
    say("{}{}", details,
        entry.is_folder() ? paint(Colour::kCyan, copy.shown(name) + '/') : copy.shown(name));
  }
  return 0;
}

}  // namespace

cli::Command ls_command() {
  return {.name = "ls",
          .words = "[PATH]",
          .summary = "List a folder as it was committed",
          .options = {kRevisionOption,
                      {"recursive", 'R', "", "list every file below it"},
                      {"long", 'l', "", "with types and sizes"},
                      kJsonOption},
          .examples = {"flr ls -l boards -r 12"},
          .run = run_ls};
}

}  // namespace flr::client
