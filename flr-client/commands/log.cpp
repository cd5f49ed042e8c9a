#include <map>
#include <set>
#include "flr-client/commands/commands.h"
#include "flr-client/ui/diff_view.h"
#include "flr-client/ui/graph_view.h"
#include "flr-client/ui/output.h"
#include "flr-client/ui/printing.h"
#include "lib/api/json.h"
#include "lib/api/reading.h"
#include "lib/base/text.h"

namespace flr::client {
namespace {

api::Log log_request(const cli::Arguments& arguments) {
  api::Log request{.limit = arguments.number("limit", 1, UINT32_MAX).value_or(0),
                   .all_branches = arguments.has("all"),
                   .author = arguments.value("author").value_or(""),
                   .text = arguments.value("grep").value_or("")};
  if (const auto since = arguments.time("since")) {
    request.since = since->first;
  }
  if (const auto until = arguments.time("until")) {
    request.until = until->second;
  }
  const bool leaves_gaps =
      !arguments.words.empty() || !request.author.empty() || !request.text.empty();
  if (arguments.has("graph") && leaves_gaps) {
    throw Error(Code::kUsage, "--graph cannot be drawn with PATH, --author or --grep",
                "those leave out the revisions that join the rest", "use --oneline instead");
  }
  return request;
}

// These print each page as it comes, so that a long history starts at once, in little memory.
void print_log(const Server& server, const api::Log& request, bool one_line_each) {
  bool is_first = true;
  api::walk_log(server.session(), request, [&](const api::Revision& revision) {
    start_pager();
    if (one_line_each) {
      say("{}", revision_line(revision));
    } else {
      write_out(is_first ? "" : "\n");
      print_revision(revision);
    }
    is_first = false;
  });
  if (is_first) {
    say("There are no revisions to show.");
  }
}

void print_log_json(const Server& server, const api::Log& request) {
  bool is_first = true;
  api::walk_log(server.session(), request, [&](const api::Revision& revision) {
    write_out((is_first ? "[" : ",") + api::to_json(api::json_of(revision)));
    is_first = false;
  });
  say("{}", is_first ? "[]" : "]");
}

void print_graph(const Server& server, const api::Log& request) {
  std::map<std::uint64_t, std::string> names;
  for (const api::RefInfo& ref : api::all_refs(server.session())) {
    names[ref.revision.number] += fmt::format(" [{}]", printable(ref.name));
  }
  start_pager();
  Lanes lanes;
  api::walk_log(server.session(), request, [&](const api::Revision& revision) {
    const auto named = names.find(revision.number);
    print_graph_row(lanes.add(revision.number, revision.parents),
                    revision_line(revision) +
                        (named == names.end() ? "" : paint(Colour::kCyan, named->second)));
  });
}

void print_with_diffs(const api::Revision& revision, const std::vector<FileDiff>& diffs) {
  start_pager();
  print_revision(revision);
  say("");
  std::ranges::for_each(diffs, print_file_diff);
  say("");
}

nymph::Struct json_with_diffs(const api::Revision& revision, const std::vector<FileDiff>& diffs) {
  nymph::Array changes;
  for (const FileDiff& diff : diffs) {
    changes.emplace_back(api::json_of(diff));
  }
  nymph::Struct json = api::json_of(revision);
  json.set("changes", std::move(changes));
  return json;
}

// The revisions that changed a comment, with those changes. A merge only repeats its branch's.
void print_comment_log(WorkingCopy& copy, api::Log request, bool as_json) {
  struct Enough {};
  const std::uint64_t limit = std::exchange(request.limit, 0);
  std::set<std::string> names = {request.path};
  nymph::Array json;
  std::uint64_t shown = 0;
  const auto show = [&](const api::Revision& revision) {
    Changes changes = changes_in(copy.server(), revision);
    for (const Change& change : changes.list) {
      if (!change.from.empty() && names.contains(change.path)) {
        names.insert(change.from);
      }
    }
    const PathSet paths({names.begin(), names.end()});
    std::erase_if(changes.list, [&](const Change& change) {
      return !paths.contains(change.path) || revision.parents.size() > 1;
    });
    std::vector<FileDiff> diffs;
    for_each_diff(copy, std::move(changes), comments::Part::kComments,
                  [&](const FileDiff& diff) { diffs.push_back(diff); });
    if (diffs.empty()) {
      return;
    }
    if (as_json) {
      json.emplace_back(json_with_diffs(revision, diffs));
    } else {
      print_with_diffs(revision, diffs);
    }
    if (++shown == limit) {
      throw Enough();
    }
  };
  try {
    api::walk_log(copy.server().session(), request, show);
  } catch (const Enough&) {
    // The rest of the history need not be read.
  }
  if (as_json) {
    print_json(json);
  }
}

int run_log(const cli::Arguments& arguments) {
  api::Log request = log_request(arguments);
  WorkingCopy copy(WorkingCopy::Use::kRead);
  const Position position = copy.position();
  if (!arguments.words.empty()) {
    // A file that was moved but not yet committed has its history under the old name.
    request.path = copy.path_of(arguments.word(0));
    const std::string moved_from = copy.index().find(request.path).moved_from;
    request.path = moved_from.empty() ? request.path : moved_from;
  }
  const Server& server = copy.server();
  copy.unlock();
  request.revision = server
                         .call(api::Resolve{arguments.value("revision").value_or(position.branch),
                                            !arguments.has("revision")})
                         .revision.number;

  if (arguments.has("comments")) {
    print_comment_log(copy, request, arguments.has("json"));
  } else if (arguments.has("json")) {
    print_log_json(server, request);
  } else if (arguments.has("graph")) {
    print_graph(server, request);
  } else {
    print_log(server, request, arguments.has("oneline"));
  }
  return 0;
}

}  // namespace

cli::Command log_command() {
  return {.name = "log",
          .words = "[PATH]",
          .summary = "Show history, newest first",
          .details =
              "Starts at the head of the branch, or at REV. With PATH it shows only the revisions "
              "that changed that, following a file through its renames.",
          .options = {kRevisionOption,
                      {"limit", 'n', "N", "show at most N revisions"},
                      {"oneline", 0, "", "one line for each"},
                      {"graph", 0, "", "draw how branches part and merge"},
                      kCommentsOption,
                      {"all", 0, "", "of every branch"},
                      {"author", 0, "TEXT", "only by authors whose name has this in it"},
                      {"grep", 0, "TEXT", "only with this in the message, in any letter case"},
                      {"since", 0, "TIME", "only from then on: 2026-03-01, or an age such as 7d"},
                      {"until", 0, "TIME", "only up to and including then"},
                      kJsonOption},
          .examples = {"flr log -n 10 src/motor.c", "flr log --graph --all",
                       "flr log --author alice --since 7d"},
          .run = run_log};
}

}  // namespace flr::client
