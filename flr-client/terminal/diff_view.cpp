#include "flr-client/terminal/diff_view.h"

#include <map>

#include "flr-client/terminal/output.h"
#include "flr-client/terminal/printing.h"
#include "lib/comments/part_diff.h"
#include "lib/json/json.h"

namespace flr::client {
namespace {

using comments::Part;

Part part_asked_for(const cli::Arguments& arguments) {
  const std::map<std::string, Part> parts = {
      {"", Part::kAll}, {"comments", Part::kComments}, {"code", Part::kCode}};
  return parts.at(arguments.one_of("comments", "code"));
}

}  // namespace

DiffPrinter::DiffPrinter(const cli::Arguments& arguments)
    : as_json_(arguments.has("json")),
      options_{part_asked_for(arguments), as_json_ || arguments.has("summary")} {}

void DiffPrinter::add(const FileDiff& diff) {
  if (as_json_) {
    json_.emplace_back(options_.part == Part::kAll ? json_of(diff.change) : json_of(diff));
    return;
  }
  start_pager();
  if (options_.names_suffice) {
    print_change(diff.change);
  } else {
    print_file_diff(diff);
  }
}

}  // namespace flr::client
