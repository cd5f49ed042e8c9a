#include <map>
#include <set>
#include "flr-client/commands/commands.h"
#include "flr-client/ui/diff_view.h"
#include "flr-client/ui/graph_view.h"
#include "flr-client/ui/output.h"
#include "flr-client/ui/printing.h"
#include "lib/base/text.h"
#include "lib/json/json.h"
#include "lib/remote/reading.h"

namespace flr::client {
namespace {

api::Log log_request(const cli::Arguments& arguments) {
  api::Log request{.limit = arguments.number("limit", 1, UINT32_MAX).value_or(0),
                   .all_branches = arguments.has("all"),
                   .author = arguments.value("author").value_or(""),
                   .text = arguments.value("grep").value_or(""),
                   .full_history = arguments.has("full-history")};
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
  remote::walk_log(server.session(), request, [&](const api::Revision& revision) {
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
  remote::walk_log(server.session(), request, [&](const api::Revision& revision) {
    write_out((is_first ? "[" : ",") + to_json(json_of(revision)));
    is_first = false;
  });
  say("{}", is_first ? "[]" : "]");
}

// Prints revisions as the rows of a graph, with the names of their branches and tags.
class GraphPrinter {
 public:
  explicit GraphPrinter(const Server& server) {
    for (const api::RefInfo& ref : remote::all_refs(server.session())) {
      names_[ref.revision.number] += fmt::format(" [{}]", printable(ref.name));
    }
  }

  void print(const api::Revision& revision) {
    start_pager();
    const auto named = names_.find(revision.number);
    print_graph_row(lanes_.add(revision.number, revision.parents),
                    revision_line(revision) +
                        (named == names_.end() ? "" : paint(Colour::kCyan, named->second)));
  }

 private:
  std::map<std::uint64_t, std::string> names_;
  Lanes lanes_;
};

void print_graph(const Server& server, const api::Log& request) {
  GraphPrinter printer(server);
  remote::walk_log(server.session(), request,
                   [&](const api::Revision& revision) { printer.print(revision); });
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
    changes.emplace_back(json_of(diff));
  }
  nymph::Struct json = json_of(revision);
  json.set("changes", std::move(changes));
  return json;
}

// What a revision changed in the comments of `names`, to which it adds their earlier names.
// A merge only repeats its branch's changes.
std::vector<FileDiff> comment_diffs(WorkingCopy& copy, const api::Revision& revision,
                                    std::set<std::string>& names) {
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
  return diffs;
}

// Gives `take` each revision with its changes to comments. Only those with some count to the limit.
void walk_comment_log(
    WorkingCopy& copy, api::Log request,
    const std::function<void(const api::Revision&, const std::vector<FileDiff>&)>& take) {
  struct Enough {};
  const std::uint64_t limit = std::exchange(request.limit, 0);
  std::set<std::string> names = {request.path};
  std::uint64_t found = 0;
  try {
    remote::walk_log(copy.server().session(), request, [&](const api::Revision& revision) {
      const std::vector<FileDiff> diffs = comment_diffs(copy, revision, names);
      take(revision, diffs);
      if (!diffs.empty() && ++found == limit) {
        throw Enough();
      }
    });
  } catch (const Enough&) {
    // The rest of the history need not be read.
  }
}

// How the revisions that are shown connect is known only once those between them have been read.
void print_comment_graph(WorkingCopy& copy, const api::Log& request) {
  std::vector<api::Revision> shown;
  std::set<std::uint64_t> numbers;
  Parents parents;
  walk_comment_log(copy, request, [&](const api::Revision& revision, const auto& diffs) {
    parents[revision.number] = revision.parents;
    if (!diffs.empty()) {
      shown.push_back(revision);
      numbers.insert(revision.number);
    }
  });
  const Parents nearest = nearest_shown_ancestors(parents, numbers);
  GraphPrinter printer(copy.server());
  for (api::Revision& revision : shown) {
    revision.parents = nearest.at(revision.number);
    printer.print(revision);
  }
}

void print_comment_log(WorkingCopy& copy, const api::Log& request,
                       const cli::Arguments& arguments) {
  if (arguments.has("graph") && !arguments.has("json")) {
    print_comment_graph(copy, request);
    return;
  }
  nymph::Array json;
  walk_comment_log(copy, request, [&](const api::Revision& revision, const auto& diffs) {
    if (diffs.empty()) {
      return;
    }
    if (arguments.has("json")) {
      json.emplace_back(json_with_diffs(revision, diffs));
    } else if (arguments.has("oneline")) {
      start_pager();
      say("{}", revision_line(revision));
    } else {
      print_with_diffs(revision, diffs);
    }
  });
  if (arguments.has("json")) {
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
    print_comment_log(copy, request, arguments);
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
              "that changed that, following a file through its renames. Where a merge took PATH "
              "whole from one parent, only that parent's changes are shown.",
          .options = {kRevisionOption,
                      {"limit", 'n', "N", "show at most N revisions"},
                      {"oneline", 0, "", "one line for each"},
                      {"graph", 0, "", "draw how branches part and merge"},
                      kCommentsOption,
                      {"all", 0, "", "of every branch"},
                      {"full-history", 0, "", "with PATH: also changes that merges dropped"},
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
