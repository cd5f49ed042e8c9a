#include "lib/comments/markdown.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "lib/base/text.h"
#include "lib/comments/plans.h"

namespace flr::comments {
namespace {

std::string code_span(std::string_view text) {
  std::string span;
  for (const char byte : text) {
    const bool is_blank = is_one_of(byte, " \t\r\n");
    if (!is_blank || (!span.empty() && !is_one_of(span.back(), " ("))) {
      span += is_blank ? ' ' : (byte == '`' ? '\'' : byte);
    }
  }
  return fmt::format("`{}`", trim(span));
}

// Escapes what Markdown would take for HTML, a link or a heading, except inside `code`.
std::string markdown_escaped(std::string_view line) {
  std::string text;
  const bool has_code =
      std::ranges::count(line, '`') % 2 == 0 && line.find("``") == std::string_view::npos;
  bool in_code = false;
  for (const char byte : line) {
    in_code = byte == '`' && has_code ? !in_code : in_code;
    const bool is_markup = is_one_of(byte, "<[\\") || (byte == '`' && !has_code) ||
                           (is_one_of(byte, "#~=") && trim(text).empty());
    text += is_markup && !in_code ? std::string{'\\', byte} : std::string(1, byte);
  }
  return text;
}

// Turns a documentation command such as "@param x words" into Markdown, usually an item of a list.
std::string from_command(std::string_view line) {
  const std::size_t blank = std::min(line.find_first_of(" \t"), line.size());
  const std::string_view command = line.substr(1, std::min(blank, line.find_first_of("[:", 1)) - 1);
  const std::string_view rest = trim(line.substr(blank));
  if (is_one_of(command, {"brief", "file", "details"})) {
    return markdown_escaped(rest);
  }
  if (is_one_of(command, {"return", "returns"})) {
    return "- Returns " + markdown_escaped(rest);
  }
  if (!is_one_of(command, {"param", "tparam"}) || rest.empty() || is_one_of(rest[0], "{[")) {
    return "- " + markdown_escaped(line);
  }
  const std::size_t name_end =
      std::min(rest.find_first_of(line[0] == ':' ? ":" : " \t"), rest.size());
  return fmt::format("- {}: {}", code_span(rest.substr(0, name_end)),
                     markdown_escaped(trim(rest.substr(std::min(name_end + 1, rest.size())))));
}

// Removes the XML tags of C#'s documentation comments, or turns them into commands.
std::string without_doc_tags(std::string_view line) {
  std::string text(line);
  for (const auto& [tag, word] :
       std::initializer_list<std::pair<std::string_view, std::string_view>>{
           {"<summary>", ""},
           {"</summary>", ""},
           {"<remarks>", ""},
           {"</remarks>", ""},
           {"</param>", ""},
           {"</returns>", ""},
           {"<returns>", "@return "},
           {"<param name=\"", "@param "}}) {
    if (const std::size_t at = text.find(tag); at != std::string::npos) {
      text.replace(at, tag.size(), word);
    }
  }
  if (const std::size_t at = text.find("\">");
      text.starts_with("@param ") && at != std::string::npos) {
    text.replace(at, 2, " ");
  }
  return text;
}

std::string paragraphs(const Comment& comment) {
  std::string text;
  for (const CommentLine& line : comment.lines) {
    // undecorated() also strips the dash of a list item, so look at what it removed.
    const std::string_view bare = undecorated(line.text);
    const std::string_view lead =
        line.text.substr(0, bare.empty() ? 0 : bare.data() - line.text.data());
    // It strips the "<" or "</" of a tag too, which must be put back.
    const std::size_t tag_start = lead.ends_with("</") ? 2 : std::size_t{lead.ends_with('<')};
    const std::string words =
        without_doc_tags(std::string(lead.substr(lead.size() - tag_start)).append(bare));
    const bool is_command =
        words.size() > 1 && is_one_of(words[0], "@\\:") && is_name_byte(words[1]);
    if (!words.empty() || !text.ends_with("\n\n")) {
      text += (lead.ends_with(" - ") ? "- " : "") +
              (is_command ? from_command(words) : markdown_escaped(words)) + '\n';
    }
  }
  return trim(text).empty() ? "" : std::string(trim(text)) + "\n\n";
}

bool is_licence(const Source& source, const Comment& comment) {
  const std::string text = ascii_lower(source.text_of(comment));
  return text.find("copyright") != std::string::npos ||
         text.find("spdx-license") != std::string::npos || text.find("-*-") != std::string::npos;
}

std::string heading(const Source& source, const Definition& definition) {
  constexpr std::size_t kMaxLeadTokens = 20;
  constexpr std::size_t kMaxBytes = 300;
  const TokenList& code = source.code();
  std::size_t first = definition.name_token;
  while (first > 0 && first + kMaxLeadTokens > definition.name_token && !code.starts_line(first) &&
         !is_one_of(code.mark(first - 1), ";{}")) {
    --first;
  }
  std::string signature;
  for (std::size_t i = first; i < definition.header_end && signature.size() < kMaxBytes; ++i) {
    signature += i > first && code.end_offset(i - 1) < code.offset(i) ? " " : "";
    signature += code[i];
  }
  return fmt::format("### {}\n\n", code_span(signature));
}

}  // namespace

std::string markdown_of(const Source& source, const std::string& path) {
  const std::vector<const Definition*> planned = planned_functions(source);
  std::string text;
  std::map<const Definition*, std::string> sections;
  for (const Comment& comment : source.comments) {
    const bool is_at_top =
        comment.next_token == 0 || source.code().kind(comment.next_token - 1) == Kind::kDocstring;
    const bool is_plan =
        comment.documents == nullptr && std::ranges::binary_search(planned, comment.function);
    if (comment.documents != nullptr || is_plan) {
      sections[is_plan ? comment.function : comment.documents] += paragraphs(comment);
    } else if (is_at_top && text.empty() && !comment.follows_code && !is_licence(source, comment)) {
      text = paragraphs(comment);
    }
  }
  for (const auto& [definition, section] : sections) {
    text += heading(source, *definition);
    text += (std::ranges::binary_search(planned, definition) ? "*Planned, and not yet written.*\n\n"
                                                             : "") +
            section;
  }
  return text.empty() ? "" : fmt::format("## {}\n\n{}", code_span(printable(path)), text);
}

}  // namespace flr::comments
