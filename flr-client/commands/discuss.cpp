#include "flr-client/commands/commands.h"
#include "flr-client/commands/typed.h"
#include "flr-client/ui/output.h"
#include "flr-client/workcopy/working_copy.h"
#include "lib/base/text.h"
#include "lib/cli/waiting.h"
#include "lib/json/json.h"
#include "lib/os/clock.h"

namespace flr::client {
namespace {

const cli::Option kTextOption{"message", 'm', "TEXT", "what to say"};

void print_discussion(const WorkingCopy& copy, const api::Discussion& discussion) {
  say("{} {}:{} of revision {}{}",
      paint(Colour::kYellow, fmt::format("discussion {}", discussion.number)),
      copy.shown(discussion.path), discussion.line, discussion.revision,
      discussion.resolver.empty() ? "" : ", resolved by " + printable(discussion.resolver));
  for (const api::Post& post : discussion.posts) {
    say("  {}, {}:", printable(post.user), age(post.time));
    for (const std::string_view line : typed_lines(post.text)) {
      say("    {}", printable_lines(line));
    }
  }
}

int show_result(const WorkingCopy& copy, const cli::Arguments& arguments,
                const api::Discussion& discussion) {
  arguments.has("json") ? print_json(json_of(discussion)) : print_discussion(copy, discussion);
  return 0;
}

std::uint64_t discussion_number(const cli::Arguments& arguments) {
  const auto number = parse_number(arguments.word(0));
  if (!number) {
    throw Error(Code::kUsage, quote(arguments.word(0)) + " is not a discussion's number", "",
                "'flr discuss' lists them");
  }
  return *number;
}

int run_discuss(const cli::Arguments& arguments) {
  WorkingCopy copy(WorkingCopy::Use::kRead);
  const auto rev = arguments.value("revision");
  const api::ListDiscussions request{rev ? named_or_own_revision(copy, rev) : 0,
                                     !arguments.has("all")};
  const auto discussions = cli::all_pages(copy.server().session(), request).items;
  copy.unlock();
  if (arguments.has("json")) {
    print_json(json_of(discussions));
    return 0;
  }
  start_pager();
  for (const api::Discussion& discussion : discussions) {
    print_discussion(copy, discussion);
  }
  if (discussions.empty()) {
    say("There are no discussions to show.");
  }
  return 0;
}

int run_discuss_add(const cli::Arguments& arguments) {
  WorkingCopy copy(WorkingCopy::Use::kRead);
  const auto [path, line] = place_of(copy, arguments.word(0));
  const api::StartDiscussion request{
      .revision = named_or_own_revision(copy, arguments.value("revision")),
      .path = path,
      .line = line,
      .text = arguments.required("message")};
  return show_result(copy, arguments, copy.server().call(request));
}

int run_discuss_reply(const cli::Arguments& arguments) {
  WorkingCopy copy(WorkingCopy::Use::kRead);
  return show_result(copy, arguments,
                     copy.server().call(api::AddPost{discussion_number(arguments),
                                                     arguments.required("message")}));
}

int run_discuss_resolve(const cli::Arguments& arguments) {
  WorkingCopy copy(WorkingCopy::Use::kRead);
  return show_result(copy, arguments,
                     copy.server().call(api::ResolveDiscussion{discussion_number(arguments),
                                                               !arguments.has("reopen")}));
}

}  // namespace

std::vector<cli::Command> discuss_commands() {
  return {
      {.name = "discuss",
       .summary = "List the open discussions, newest first",
       .options = {{"all", 0, "", "the resolved ones too"}, kRevisionOption, kJsonOption},
       .examples = {"flr discuss -r 12"},
       .run = run_discuss},
      {.name = "discuss add",
       .words = "PATH:LINE",
       .summary = "Start one on a line of a revision",
       .details = "Without REV, of the one that this working copy is at.",
       .options = {kTextOption, kRevisionOption, kJsonOption},
       .examples = {"flr discuss add src/motor.c:40 -r 12 -m 'Can this overflow?'"},
       .run = run_discuss_add},
      {.name = "discuss reply",
       .words = "NUMBER",
       .summary = "Reply to one",
       .options = {kTextOption, kJsonOption},
       .examples = {"flr discuss reply 3 -m 'Not below 4000 rpm'"},
       .run = run_discuss_reply},
      {.name = "discuss resolve",
       .words = "NUMBER",
       .summary = "Mark one as settled",
       .options = {{"reopen", 0, "", "take that back"}, kJsonOption},
       .examples = {"flr discuss resolve 3"},
       .run = run_discuss_resolve},
  };
}

}  // namespace flr::client
