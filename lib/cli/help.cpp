#include <fmt/core.h>

#include <algorithm>

#include <utility>
#include "lib/base/text.h"
#include "lib/cli/command.h"

namespace flr::cli {
namespace {

using Table = std::vector<std::pair<std::string, std::string>>;

std::string two_columns(const Table& rows) {
  std::size_t width = 0;
  for (const auto& [left, right] : rows) {
    width = std::max(width, left.size());
  }
  std::string text;
  for (const auto& [left, right] : rows) {
    text += fmt::format("  {:{}}  {}\n", left, width, right);
  }
  return text;
}

std::string wrapped(std::string_view paragraph) {
  constexpr std::size_t kWidth = 80;
  std::string text;
  std::size_t line_start = 0;
  for (const std::string_view word : split(paragraph, ' ')) {
    if (text.size() - line_start + word.size() >= kWidth) {
      text += '\n';
      line_start = text.size();
    } else if (!text.empty()) {
      text += ' ';
    }
    text += word;
  }
  return text + '\n';
}

}  // namespace

std::string program_help(const Program& program) {
  std::string list;
  Table rows;
  for (auto command = program.commands.begin(); command != program.commands.end(); ++command) {
    rows.emplace_back(command->name, command->summary);
    if (command + 1 == program.commands.end() || command[1].group != command->group) {
      list += fmt::format("{}:\n{}\n", command->group, two_columns(std::exchange(rows, {})));
    }
  }
  return fmt::format(
      "{1}\n\nusage: {0} COMMAND [OPTIONS]\n\n{2}"
      "'{0} COMMAND --help' explains a command, with an example.\n",
      program.name, program.summary, list);
}

std::string usage_line(const Program& program, const Command& command) {
  std::string usage = program.name;
  const std::string options = command.options.empty() ? "" : "[OPTIONS]";
  for (const std::string& part : {command.name, options, command.words}) {
    usage += part.empty() ? "" : ' ' + part;
  }
  return usage;
}

std::string option_usage(const Option& option) {
  const std::string letter = option.letter != 0 ? fmt::format("-{},", option.letter) : "";
  return fmt::format("{:3} --{} {}", letter, option.name, option.value);
}

std::string command_help(const Program& program, const Command& command) {
  std::string text =
      fmt::format("{}\n\nusage: {}\n", command.summary, usage_line(program, command));
  if (!command.details.empty()) {
    text += '\n' + wrapped(command.details);
  }

  Table rows;
  for (const Option& option : command.options) {
    rows.emplace_back(option_usage(option), option.help);
  }
  if (!rows.empty()) {
    text += "\noptions:\n" + two_columns(rows);
  }
  text += command.examples.size() == 1 ? "\nexample:\n" : "\nexamples:\n";
  for (const std::string& example : command.examples) {
    text += fmt::format("  {}\n", example);
  }
  return text;
}

}  // namespace flr::cli
