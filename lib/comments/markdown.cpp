#include "lib/comments/markdown.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "lib/base/text.h"

namespace flr::comments {
namespace {

// Returns more backticks than the text has in a row, and at least `fewest`.
std::string fence_for(std::string_view text, std::size_t fewest) {
  std::size_t run = 0;
  for (const char byte : text) {
    run = byte == '`' ? run + 1 : 0;
    fewest = std::max(fewest, run + 1);
  }
  std::string fence(fewest, '`');
  return fence;
}

std::string code_span(std::string_view text) {
  const std::string fence = fence_for(text, 1);
  return fmt::format("{0}{1}{2}{1}{0}", fence, fence.size() > 1 ? " " : "", text);
}

bool is_letter_or_digit(char byte) {
  return byte != '_' && is_name_byte(byte) && is_ascii({&byte, 1});
}

// The text is also read in terminals, so a character is escaped only where it could be markup.
std::string escaped_text(std::string_view text) {
  std::string escaped;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char before = i > 0 ? text[i - 1] : '\0';
    const char after = i + 1 < text.size() ? text[i + 1] : '\0';
    const bool is_harmless =
        (text[i] == '_' && is_letter_or_digit(before) && is_letter_or_digit(after)) ||
        (is_one_of(text[i], "*<&") && before == ' ' && after == ' ');
    escaped += is_one_of(text[i], "\\`*_<[]~|&") && !is_harmless ? "\\" : "";
    escaped += text[i];
  }
  return escaped;
}

// Escapes what would start a heading, a quotation, a list, a rule or a table.
std::string with_start_escaped(std::string line) {
  const auto ends_marker = [&](std::size_t at) { return at >= line.size() || line[at] == ' '; };
  const std::size_t digits = line.find_first_not_of("0123456789");
  if (digits > 0 && digits < line.size() && is_one_of(line[digits], ".)") &&
      ends_marker(digits + 1)) {
    return line.insert(digits, "\\");
  }
  const std::size_t signs = line.find_first_not_of("#=+-:");
  const bool is_marker = line.starts_with('>') || (signs > 0 && ends_marker(signs));
  return is_marker && !line.empty() ? '\\' + line : line;
}

// Two spaces at the end of a line keep its line break.
std::string prose_markdown(std::string_view text, std::string_view indent) {
  std::string markdown;
  for (const std::string_view line : split(text, '\n')) {
    std::string escaped;
    for (const ProsePiece& piece : pieces_of(line)) {
      escaped += piece.is_code ? code_span(piece.text) : escaped_text(piece.text);
    }
    markdown += markdown.empty() ? "" : fmt::format("  \n{}", indent);
    markdown += with_start_escaped(std::move(escaped));
  }
  return markdown;
}

std::string blocks_markdown(const std::vector<DocBlock>& blocks) {
  using enum DocBlock::Kind;
  std::string markdown;
  for (auto block = blocks.begin(); block != blocks.end(); ++block) {
    // Markdown would take a lone CR for the end of a line, and what follows it for markup.
    const std::string text = printable_lines(block->text);
    if (block->kind == kVerbatim) {
      markdown += fmt::format("{0}\n{1}\n{0}", fence_for(text, 3), text);
    } else if (block->kind == kItem) {
      markdown += "- " + prose_markdown(text, "  ");
    } else {
      markdown += prose_markdown(text, "");
    }
    markdown += block + 1 != blocks.end() && block[1].kind == kItem ? "\n" : "\n\n";
  }
  return markdown;
}

}  // namespace

std::string markdown_of(const FileDocs& docs, std::string_view address) {
  const std::string path = printable(docs.path);
  std::string markdown = fmt::format("## {}\n\n[Source]({})\n\n", code_span(path), address);
  markdown += blocks_markdown(docs.introduction);
  for (const DocSection& section : docs.sections) {
    markdown += fmt::format("### {}\n\n", code_span(printable(section.signature)));
    markdown += section.is_member ? code_span(printable(section.full_name)) + ", " : "";
    markdown += fmt::format("[line {0}]({1}#L{0})\n\n", section.line, address);
    markdown += section.is_planned ? "*Planned, and not yet written.*\n\n" : "";
    markdown += blocks_markdown(section.blocks);
  }
  return markdown;
}

std::string markdown_contents(const std::vector<std::string>& paths) {
  std::string markdown;
  std::map<std::string, std::size_t> uses;
  for (const std::string& path : paths) {
    std::string id = folded(printable(path));
    std::ranges::replace(id, ' ', '-');
    std::erase_if(id, [](char byte) { return byte != '-' && !is_name_byte(byte); });
    if (const std::size_t earlier = uses[id]++; earlier > 0) {
      id += fmt::format("-{}", earlier);
    }
    markdown += fmt::format("- [{}](#{})\n", code_span(printable(path)), id);
  }
  return markdown + '\n';
}

}  // namespace flr::comments
