#include "lib/comments/comment_text.h"

#include <algorithm>
#include <span>

#include "lib/base/text.h"

namespace flr::comments {
namespace {

std::size_t run_length(std::string_view text, char byte) {
  return std::min(text.find_first_not_of(byte), text.size());
}

bool ends_or_is_blank_at(std::string_view text, std::size_t offset) {
  return offset >= text.size() || is_one_of(text[offset], " \t");
}

std::string_view without_final_blanks(std::string_view text) {
  return text.substr(0, text.find_last_not_of(" \t\r") + 1);
}

// `text` follows a marker whose last byte is `marker`. Removes what lengthens that marker.
std::string_view without_longer_marker(std::string_view text, char marker) {
  if (!is_one_of(marker, "/*#-")) {
    return text;
  }
  text.remove_prefix(run_length(text, marker));

  // Documentation tools add these. Directly before a word they are text, as in "//!busy".
  for (const std::string_view sign : {"!<", "!", "<", ":"}) {
    if (text.starts_with(sign) && ends_or_is_blank_at(text, sign.size())) {
      return text.substr(sign.size());
    }
  }
  return text;
}

// Removes the stars that start the lines of a block, if most of its lines have them.
void remove_stars(std::span<CommentLine> lines) {
  std::size_t filled = 0;
  std::size_t starred = 0;
  std::size_t width = SIZE_MAX;
  for (const CommentLine& line : lines) {
    const std::string_view text = trim(line.text);
    const std::size_t stars = run_length(text, '*');
    filled += text.empty() ? 0 : 1;
    if (stars > 0 && ends_or_is_blank_at(text, stars)) {
      ++starred;
      width = std::min(width, stars);
    }
  }
  if (2 * starred <= filled) {
    return;
  }
  for (CommentLine& line : lines) {
    line.text = trim(line.text);
    const std::size_t stars = run_length(line.text, '*');
    line.text.remove_prefix(stars == line.text.size() ? stars : std::min(stars, width));
    line.text.remove_prefix(line.text.starts_with(' ') ? 1 : 0);
  }
}

// A final backslash continues a line comment on the next line, which usually has a marker anyway.
void remove_markers(std::span<CommentLine> lines, std::string_view marker) {
  for (CommentLine& line : lines) {
    if (trim(line.text).starts_with(marker)) {
      line.text = without_longer_marker(trim(line.text).substr(marker.size()), marker.back());
    }
  }
}

void remove_shared_indent(std::span<CommentLine> lines) {
  std::size_t shared = SIZE_MAX;
  for (const CommentLine& line : lines) {
    shared = line.text.empty() ? shared : std::min(shared, indent_of(line.text));
  }
  for (CommentLine& line : lines) {
    line.text.remove_prefix(std::min(shared, line.text.size()));
  }
}

// Removes the stars that lengthen the end of a block, as in "done **/".
void remove_closing_stars(CommentLine& line) {
  const std::string_view rest = line.text.substr(0, line.text.find_last_not_of('*') + 1);
  if (rest.empty() || is_one_of(rest.back(), " \t")) {
    line.text = without_final_blanks(rest);
  }
}

}  // namespace

char marker_before(const Source& source, const CommentLine& line) {
  const std::size_t offset = line.text.data() - source.text.data();
  return offset == 0 ? '\n' : source.text[offset - 1];
}

std::vector<CommentLine> written_lines(const Source& source, const Comment& comment) {
  std::vector<CommentLine> lines = comment.lines;
  for (CommentLine& line : lines) {
    line.text = without_final_blanks(line.text);
  }

  // Each marker starts a piece: a line comment, or a block with all of its lines.
  for (auto first = lines.begin(); first != lines.end();) {
    const auto end = std::find_if(first + 1, lines.end(), [&](const CommentLine& line) {
      return marker_before(source, line) != '\n';
    });
    const std::span further(first + 1, end);
    const char marker = marker_before(source, *first);
    first->text = without_longer_marker(first->text, marker);
    first->text.remove_prefix(first->text.starts_with(' ') ? 1 : 0);
    if (marker == '*') {
      remove_closing_stars(*(end - 1));
      remove_stars(further);
    } else if (source.language.splices_lines) {
      remove_markers(further, source.language.line_comment);
    }
    if (!further.empty()) {
      // The indentation of a block's first line cannot be compared with that of the others.
      first->text = trim(first->text);
      remove_shared_indent(further);
    }
    first = end;
  }
  remove_shared_indent(lines);
  return lines;
}

std::string with_plain_spaces(std::string_view text) {
  constexpr std::string_view kNoBreakSpace = "\u00a0";
  std::string plain;
  for (std::size_t at = 0; (at = text.find(kNoBreakSpace)) != std::string_view::npos;) {
    plain.append(text.substr(0, at)).push_back(' ');
    text.remove_prefix(at + kNoBreakSpace.size());
  }
  return plain.append(text);
}

std::size_t indent_of(std::string_view line) {
  return std::min(line.find_first_not_of(" \t"), line.size());
}

std::size_t character_start(std::string_view text, std::size_t offset) {
  offset = std::min(offset, text.size());
  while (offset > 0 && offset < text.size() && (text[offset] & 0xc0) == 0x80) {
    --offset;
  }
  return offset;
}

std::string shortened(std::string_view text, std::size_t max_bytes) {
  constexpr std::size_t kMaxWordBytes = 20;
  if (text.size() <= max_bytes) {
    return std::string(text);
  }
  max_bytes -= std::min(max_bytes, std::string_view("…").size());
  const std::size_t blank = text.rfind(' ', max_bytes);
  const bool is_near = blank != std::string_view::npos && blank + kMaxWordBytes >= max_bytes;
  return std::string(text.substr(0, is_near ? blank : character_start(text, max_bytes))) + "…";
}

}  // namespace flr::comments
