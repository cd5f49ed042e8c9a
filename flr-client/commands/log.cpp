#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "flr-client/commands/commands.h"
#include "flr-client/operations/log.h"
#include "flr-client/terminal/diff_view.h"
#include "flr-client/terminal/graph_view.h"
#include "flr-client/terminal/here.h"
#include "flr-client/terminal/output.h"
#include "flr-client/terminal/printing.h"
#include "lib/api/history_calls.h"
#include "lib/base/error.h"
#include "lib/base/text.h"
#include "lib/cli/command.h"
#include "lib/content/lanes.h"
#include "lib/content/patch.h"
#include "lib/json/json.h"
#include "lib/nymph/value.h"

namespace flr::client {
namespace {

api::Log log_filters(const cli::Arguments& arguments) {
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
void print_log(const operations::LogRequest& request, bool one_line_each) {
  bool is_first = true;
  operations::log(here(), request, [&](const api::Revision& revision) {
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

void print_log_json(const operations::LogRequest& request) {
  bool is_first = true;
  operations::log(here(), request, [&](const api::Revision& revision) {
    write_out((is_first ? "[" : ",") + to_json(json_of(revision)));
    is_first = false;
  });
  say("{}", is_first ? "[]" : "]");
}

// Prints revisions as the rows of a graph, with the names of their branches and tags.
class GraphPrinter {
 public:
  GraphPrinter() {
    for (const auto& [revision, names] : operations::ref_names(here())) {
      for (const std::string& name : names) {
        names_[revision] += fmt::format(" [{}]", printable(name));
      }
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

void print_graph(const operations::LogRequest& request) {
  GraphPrinter printer;
  operations::log(here(), request, [&](const api::Revision& revision) { printer.print(revision); });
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

// How the revisions that are shown connect is known only once those between them have been read.
void print_comment_graph(const operations::LogRequest& request) {
  std::vector<api::Revision> shown;
  std::set<std::uint64_t> numbers;
  Parents parents;
  operations::log_comments(here(), request, [&](const api::Revision& revision, const auto& diffs) {
    parents[revision.number] = revision.parents;
    if (!diffs.empty()) {
      shown.push_back(revision);
      numbers.insert(revision.number);
    }
  });
  const Parents nearest = nearest_shown_ancestors(parents, numbers);
  GraphPrinter printer;
  for (api::Revision& revision : shown) {
    revision.parents = nearest.at(revision.number);
    printer.print(revision);
  }
}

void print_comment_log(const operations::LogRequest& request, const cli::Arguments& arguments) {
  if (arguments.has("graph") && !arguments.has("json")) {
    print_comment_graph(request);
    return;
  }
  nymph::Array json;
  operations::log_comments(here(), request, [&](const api::Revision& revision, const auto& diffs) {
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
  operations::LogRequest request{arguments.value("revision"), log_filters(arguments)};
  if (!arguments.words.empty()) {
    request.filters.path = path_of(arguments.word(0));
  }
  if (arguments.has("comments")) {
    print_comment_log(request, arguments);
  } else if (arguments.has("json")) {
    print_log_json(request);
  } else if (arguments.has("graph")) {
    print_graph(request);
  } else {
    print_log(request, arguments.has("oneline"));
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
