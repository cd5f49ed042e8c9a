// The only file that pays for CLI11's header.

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>

#include "lib/base/error.h"
#include "lib/base/text.h"
#include "lib/cli/command.h"

namespace flr::cli {
namespace {

void check_count(const Command& command, const std::vector<std::string>& words) {
  const auto expected = split(command.words, ' ');
  if (words.size() < expected.size() && !expected[words.size()].starts_with('[')) {
    throw Error(Code::kUsage, fmt::format("{} is missing", expected[words.size()]));
  }
  if (words.size() > expected.size() && command.words.find("...") == std::string::npos) {
    throw Error(Code::kUsage, quote(words[expected.size()]) + " is one argument too many");
  }
}

}  // namespace

Arguments parse(const Command& command, std::vector<std::string> words) {
  // CLI11 reads a positional such as "[a,b]" as a list, so words come from its leftovers instead.
  CLI::App parser;
  parser.set_help_flag("-h,--help")->disable_flag_override();
  parser.allow_extras();
  for (const Option& option : command.options) {
    const std::string names =
        (option.letter != 0 ? fmt::format("-{},--", option.letter) : "--") + option.name;
    if (option.value.empty()) {
      parser.add_flag(names)->disable_flag_override();
    } else {
      parser.add_option(names)->multi_option_policy(option.repeats ? CLI::MultiOptionPolicy::TakeAll
                                                                   : CLI::MultiOptionPolicy::Throw);
    }
  }

  Arguments arguments;
  try {
    std::ranges::reverse(words);
    parser.parse(words);
  } catch (const CLI::CallForHelp&) {
    arguments.options["help"];
    return arguments;
  } catch (const CLI::ParseError& error) {
    throw Error(Code::kUsage, printable(error.what()));
  }

  for (const Option& option : command.options) {
    const auto& given = parser.get_option("--" + option.name)->results();
    if (given.size() > 1 && !option.repeats && !option.value.empty()) {
      throw Error(Code::kUsage, fmt::format("--{} is given more than once", option.name));
    }
    if (!given.empty()) {
      arguments.options[option.name] = given;
    }
  }
  bool options_ended = false;
  for (std::string& word : parser.remaining()) {
    if (options_ended || word.size() < 2 || word[0] != '-') {
      arguments.words.push_back(std::move(word));
    } else if (word == "--") {
      options_ended = true;
    } else {
      throw Error(Code::kUsage, "there is no option " + quote(word),
                  "a name that starts with a dash must follow '--', or be written as ./NAME");
    }
  }
  check_count(command, arguments.words);
  return arguments;
}

}  // namespace flr::cli
