#include "lib/comments/file_docs.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "lib/base/text.h"
#include "lib/comments/comment_text.h"
#include "lib/comments/function_names.h"
#include "lib/comments/plans.h"

namespace flr::comments {
namespace {

// Removes the XML tags of C#'s documentation comments, or turns them into commands. Only a tag that
// starts or ends its line counts, so that a sentence may mention one.
std::string without_doc_tags(std::string_view line) {
  for (const std::string_view tag : {"</summary>", "</remarks>", "</param>", "</returns>"}) {
    line.remove_suffix(line.ends_with(tag) ? tag.size() : 0);
  }
  std::string text(line);
  for (const auto& [tag, command] :
       std::initializer_list<std::pair<std::string_view, std::string_view>>{
           {"<summary>", ""}, {"<remarks>", ""}, {"<returns>", "@return "}}) {
    if (text.starts_with(tag)) {
      return std::string(command).append(trim(line.substr(tag.size())));
    }
  }
  constexpr std::string_view kParameter = "<param name=\"";
  const std::size_t end = text.starts_with(kParameter) ? text.find("\">") : std::string::npos;
  if (end != std::string::npos && end >= kParameter.size()) {
    text.replace(end, 2, " ").replace(0, kParameter.size(), "@param ");
  }
  return text;
}

// A line such as "@param[in] size in bytes", "\return 0" or ":param size: in bytes".
struct DocCommand {
  explicit DocCommand(std::string_view line) {
    if (line.size() < 2 || !is_one_of(line[0], "@\\:") || !is_name_byte(line[1])) {
      return;
    }
    const std::size_t blank = std::min(line.find_first_of(" \t"), line.size());
    const std::size_t name_end = std::min(blank, line.find_first_of("[:", 1));
    name = line.substr(1, name_end - 1);
    direction =
        line.substr(name_end).starts_with('[') ? line.substr(name_end, blank - name_end) : "";
    rest = trim(line.substr(std::min(name_end + 1 + direction.size(), line.size())));
    is_field = line[0] == ':';
  }

  // The text of its item in a list, or nothing if it describes no parameter or result.
  [[nodiscard]] std::string item() const {
    if (is_one_of(name, {"return", "returns"})) {
      return fmt::format("Returns {}", rest);
    }
    if (!is_one_of(name, {"param", "tparam"}) || rest.empty() || is_one_of(rest[0], "{[`")) {
      return "";
    }
    const std::size_t end = std::min(rest.find_first_of(is_field ? ":" : " \t"), rest.size());
    const std::string_view parameter = rest.substr(0, end);
    return fmt::format("`{}`{}{}: {}", parameter.substr(0, parameter.find_last_not_of(':') + 1),
                       direction.empty() ? "" : " ", direction,
                       trim(rest.substr(std::min(end + 1, rest.size()))));
  }

  std::string_view name;  // Empty if the line is no command.
  std::string_view direction;
  std::string_view rest;
  bool is_field = false;
};

// Whether the line would lose something in a proportional font, or without its blanks.
bool needs_its_layout(std::string_view line) {
  return indent_of(line) > 0 || line.starts_with(">>>") || line.starts_with("$ ") ||
         line.find("   ") != std::string_view::npos || line.find('\t') != std::string_view::npos;
}

// If the line starts an example, returns the line that ends it.
std::string_view closing_fence(std::string_view line) {
  if (line.starts_with("```") && line.find('`', 3) == std::string_view::npos) {
    return "```";
  }
  if (is_one_of(line, {"@code", "\\code"})) {
    return line[0] == '@' ? "@endcode" : "\\endcode";
  }
  return line == "<pre>" ? "</pre>" : "";
}

// Sorts the lines of one comment into blocks.
class BlockWriter {
 public:
  explicit BlockWriter(std::vector<DocBlock>& blocks) : blocks_(blocks) {}

  void add(std::string_view written) {
    if (!fence_.empty()) {
      add_to_example(written);
      return;
    }
    const std::string line = without_doc_tags(written);
    const DocCommand command(trim(line));
    fence_ = closing_fence(trim(line));
    if (trim(line).empty() || !fence_.empty()) {
      is_open_ = false;
    } else if (const std::string item = command.item(); !item.empty()) {
      is_open_ = false;
      append(DocBlock::Kind::kItem, trim(item));
    } else if (is_one_of(command.name, {"brief", "file", "details"})) {
      is_open_ = false;
      add_to_paragraph(command.rest);
    } else if (is_open_ && blocks_.back().kind == DocBlock::Kind::kItem) {
      is_open_ = command.name.empty();
      is_open_ ? append(DocBlock::Kind::kItem, trim(line)) : add_to_paragraph(line);
    } else {
      add_to_paragraph(line);
    }
  }

 private:
  // Continues the last block if it is open, and otherwise starts one of this kind.
  void append(DocBlock::Kind kind, std::string_view line) {
    if (is_open_) {
      blocks_.back().text.append("\n").append(line);
    } else if (!line.empty()) {
      blocks_.push_back({kind, std::string(line)});
      is_open_ = true;
    }
  }

  void add_to_paragraph(std::string_view line) {
    append(DocBlock::Kind::kProse, line);
    if (needs_its_layout(line)) {
      blocks_.back().kind = DocBlock::Kind::kVerbatim;
    }
  }

  void add_to_example(std::string_view line) {
    if (trim(line) == fence_) {
      fence_ = "";
      is_open_ = false;
    } else {
      append(DocBlock::Kind::kVerbatim, line);
    }
  }

  std::vector<DocBlock>& blocks_;
  bool is_open_ = false;
  std::string_view fence_;  // Inside an example, the line that ends it.
};

void add_blocks(const Source& source, const Comment& comment, std::vector<DocBlock>& blocks) {
  const std::string_view whole = source.text_of(comment);
  if (std::ranges::none_of(whole, is_name_byte)) {
    return;
  }
  const bool names_interpreter = comment.begin == 0 && whole.starts_with("#!");
  BlockWriter writer(blocks);
  for (const CommentLine& line : written_lines(source, comment)) {
    if (line.number > 1 || !names_interpreter) {
      writer.add(line.text);
    }
  }
}

bool is_licence(const Source& source, const Comment& comment) {
  const std::string text = ascii_lower(source.text_of(comment));
  return text.find("copyright") != std::string::npos ||
         text.find("spdx-license") != std::string::npos || text.find("-*-") != std::string::npos;
}

// The definition's header, on one line.
std::string signature_of(const Source& source, const Definition& definition) {
  constexpr std::size_t kMaxLeadTokens = 20;
  constexpr std::size_t kMaxBytes = 300;
  const TokenList& code = source.code();
  std::size_t first = definition.name_token;
  while (first > 0 && first + kMaxLeadTokens > definition.name_token && !code.starts_line(first) &&
         !is_one_of(code.mark(first - 1), ";{}")) {
    --first;
  }
  std::string signature;
  for (std::size_t i = first; i < definition.header_end && signature.size() <= kMaxBytes; ++i) {
    const bool follows_blank = i > first && code.end_offset(i - 1) < code.offset(i);
    signature += follows_blank && code.mark(i - 1) != '(' && code.mark(i) != ')' ? " " : "";
    signature += code[i].substr(0, 2 * kMaxBytes);
  }
  std::ranges::replace_if(
      signature, [](char byte) { return is_one_of(byte, "\r\n"); }, ' ');
  return shortened(signature, kMaxBytes);
}

}  // namespace

FileDocs docs_of(const Source& source, const std::string& path) {
  std::vector<bool> is_planned;
  is_planned.reserve(source.definitions.size());
  for (const Definition& definition : source.definitions) {
    is_planned.push_back(state_of(source, definition) == PlanState::kPlanned);
  }
  const auto index_of = [&](const Definition* definition) {
    return static_cast<std::size_t>(definition - source.definitions.data());
  };

  FileDocs docs{.path = path};
  std::map<std::size_t, std::vector<DocBlock>> by_definition;
  for (const Comment& comment : source.comments) {
    const bool is_at_top =
        comment.next_token == 0 || source.code().kind(comment.next_token - 1) == Kind::kDocstring;
    if (comment.documents != nullptr) {
      add_blocks(source, comment, by_definition[index_of(comment.documents)]);
    } else if (comment.function != nullptr && is_planned[index_of(comment.function)]) {
      add_blocks(source, comment, by_definition[index_of(comment.function)]);
    } else if (is_at_top && docs.introduction.empty() && !comment.follows_code &&
               !is_licence(source, comment)) {
      add_blocks(source, comment, docs.introduction);
    }
  }

  std::vector<std::string> names = full_names(source);
  for (auto& [i, blocks] : by_definition) {
    const Definition& definition = source.definitions[i];
    if (!blocks.empty() || is_planned[i]) {
      docs.sections.push_back({.signature = signature_of(source, definition),
                               .full_name = names[i],
                               .is_member = names[i] != definition.name,
                               .line = source.line_of(source.code().offset(definition.name_token)),
                               .is_planned = is_planned[i],
                               .blocks = std::move(blocks)});
    }
  }
  return docs;
}

std::vector<ProsePiece> pieces_of(std::string_view line) {
  constexpr std::size_t kMaxCodeBytes = 200;
  std::vector<ProsePiece> pieces;
  std::size_t plain_from = 0;
  for (std::size_t at = line.find('`'); at < line.size(); at = line.find('`', at)) {
    const std::size_t begin = std::min(line.find_first_not_of('`', at), line.size());
    const std::string_view ticks = line.substr(at, begin - at);
    const std::string_view ahead = line.substr(begin, kMaxCodeBytes);
    const std::string_view code = ahead.substr(0, ahead.find('`'));
    const std::size_t end = begin + code.size() + ticks.size();
    const bool is_closed =
        line.substr(begin + code.size()).starts_with(ticks) && !line.substr(end).starts_with('`');
    // Blanks at its ends show that this is the gap between two `quoted' `words'.
    if (is_closed && trim(code) == code) {
      pieces.push_back({line.substr(plain_from, at - plain_from)});
      pieces.push_back({code, true});
      at = plain_from = end;
    } else {
      at = begin;
    }
  }
  pieces.push_back({line.substr(plain_from)});
  return pieces;
}

}  // namespace flr::comments
