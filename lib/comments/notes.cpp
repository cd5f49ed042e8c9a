#include "lib/comments/notes.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "lib/base/text.h"
#include "lib/comments/comment_text.h"

namespace flr::comments {
namespace {

constexpr std::size_t kMaxNoteBytes = 1000;

// Removes a colon, and the blanks around it, from the start of `text`. Returns whether it had one.
bool take_colon(std::string_view& text) {
  for (const std::string_view colon : {":", "："}) {
    if (trim(text).starts_with(colon) && !trim(text).starts_with("::")) {
      text = trim(trim(text).substr(colon.size()));
      return true;
    }
  }
  return false;
}

// Removes the owner from `rest`, which follows a tag, and returns it.
std::optional<std::string_view> take_owner(std::string_view& rest, bool is_surely_tag) {
  const std::string_view text = trim(rest);
  if (is_surely_tag && text.size() > 1 && text[0] == '@' && is_name_byte(text[1])) {
    const std::string_view name = text.substr(0, text.find_first_of(" \t:"));
    rest = text.substr(name.size());
    return name;
  }
  const bool has_brackets = text.starts_with('(') || text.starts_with('[');
  const std::size_t end = has_brackets ? text.find(text[0] == '(' ? ')' : ']') : 0;
  if (!has_brackets || end == std::string_view::npos) {
    return std::nullopt;
  }
  const std::string_view owner = trim(text.substr(1, end - 1));

  // "TODO(ana)" is beyond doubt. "TODO (maybe) retry" and "Bug (see below): x" name nobody.
  std::string_view after = text.substr(end + 1);
  const auto is_one_word = [](const std::string& name) { return name.find(' ') > name.size(); };
  const bool is_plain = rest.starts_with('(') || owner.starts_with('@');
  if (!is_plain && !(take_colon(after) &&
                     (is_surely_tag || std::ranges::all_of(owners_in(owner), is_one_word)))) {
    return std::nullopt;
  }
  rest = text.substr(end + 1);
  return owner;
}

// Fills in the tag, the owner and the first line, if the line starts a note.
std::optional<Note> parse_note(std::string_view line, const Tags& tags) {
  const std::string plain = line.find('\xa0') < line.size() ? with_plain_spaces(line) : "";
  line = undecorated(plain.empty() ? line : plain);
  const bool is_command = line.starts_with('@') || line.starts_with('\\');
  line.remove_prefix(is_command ? 1 : 0);

  // Non-ASCII punctuation, such as a full-width colon, also ends the word.
  const auto is_letter = [&](char byte) {
    return is_name_byte(byte) && static_cast<unsigned char>(byte) < 0xe2;
  };
  const std::string_view word(line.begin(), std::ranges::find_if_not(line, is_letter));
  Note note{.tag = ascii_upper(word)};
  if (!tags.contains(note.tag)) {
    return std::nullopt;
  }
  line.remove_prefix(word.size());
  const bool is_surely_tag = word == note.tag || is_command;
  const std::optional<std::string_view> owner = take_owner(line, is_surely_tag);
  if (!take_colon(line) && !is_surely_tag && !owner) {
    return std::nullopt;
  }
  note.owner = shortened(owner.value_or(""), kMaxNoteBytes);
  note.first_line = shortened(trim(line), kMaxNoteBytes);
  return note;
}

// Whether the line is another note, a remark such as "NOTE: ...", a documentation command, code
// that is commented out, or has no words.
bool ends_note(std::string_view line, const Tags& tags) {
  const std::string_view words = trim(line);
  const bool is_command = words.size() > 1 && is_one_of(words[0], "@\\") && is_name_byte(words[1]);
  const bool is_field = words.starts_with(":param") || words.starts_with(":return") ||
                        words.starts_with(":raise") || words.starts_with("</");
  const std::size_t capitals = words.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ");
  const bool is_remark =
      capitals > 2 && capitals < words.size() && words.substr(capitals, 2) == ": ";
  const bool is_code = words.ends_with('{') || words.ends_with(");") ||
                       (words.ends_with(';') && words.find(" = ") != std::string_view::npos);
  return is_command || is_field || is_remark || is_code ||
         std::ranges::none_of(words, is_name_byte) || parse_note(words, tags);
}

// Joins the note that starts on `lines[0]` with the lines that continue it.
std::string text_of_note(const Note& note, std::span<const CommentLine> lines, const Tags& tags) {
  std::string text = note.first_line;
  std::size_t next = 1;
  // "TODO:" may be the heading of the next paragraph.
  if (text.empty() && lines[0].text.ends_with(':') && lines.size() > 1 && lines[1].text.empty()) {
    ++next;
  }
  // If the note's further lines are indented, it ends with the last of those.
  std::size_t min_indent = indent_of(lines[0].text);
  min_indent += next < lines.size() && indent_of(lines[next].text) > min_indent ? 1 : 0;
  for (; next < lines.size() && text.size() <= kMaxNoteBytes; ++next) {
    if (indent_of(lines[next].text) < min_indent || ends_note(lines[next].text, tags)) {
      break;
    }
    text += text.empty() ? "" : " ";
    text += trim(lines[next].text).substr(0, 2 * kMaxNoteBytes);
  }
  return shortened(text, kMaxNoteBytes);
}

// A block that follows line comments is another comment, and so is the reverse. Returns the index
// of the first line after `first` at which that happens.
std::optional<std::size_t> end_of_style(const Source& source, const Comment& comment,
                                        std::size_t first) {
  const char own = marker_before(source, comment.lines[first]);
  for (std::size_t i = first + 1; i < comment.lines.size(); ++i) {
    if (const char marker = marker_before(source, comment.lines[i]);
        marker != own && marker != '\n') {
      return i;
    }
  }
  return std::nullopt;
}

// Whether `below` goes on with a comment that follows code, on the next line and in its column.
bool is_aligned_below(const Source& source, const Comment& comment, const Comment& below) {
  if (!comment.follows_code || below.follows_code ||
      below.line != comment.lines.back().number + 1) {
    return false;
  }
  const auto column = [&](const Comment& each) {
    return each.begin - (source.text.rfind('\n', each.begin) + 1);
  };
  return column(comment) == column(below);
}

// Hashes the line of token `i`. Only its tokens are hashed, so that white space does not count.
std::size_t line_hash(const TokenList& code, std::size_t i) {
  constexpr std::size_t kMaxTokens = 40;
  if (i >= code.size()) {
    return 0;
  }
  for (std::size_t back = 0; back < kMaxTokens && i > 0 && !code.starts_line(i); ++back) {
    --i;
  }
  std::size_t hash = 0;
  for (std::size_t count = 0; count < kMaxTokens && (count == 0 || !code.starts_line(i));
       ++count, ++i) {
    hash = hash * 31 + std::hash<std::string_view>()(code[i].substr(0, kMaxNoteBytes));
  }
  return hash;
}

void add_surroundings(const Source& source, const Comment& comment, Note& note) {
  const TokenList& code = source.code();
  const std::size_t below = comment.next_token - (comment.follows_code ? 1 : 0);
  note.function =
      comment.function != nullptr ? shortened(comment.function->name, kMaxNoteBytes) : "";
  note.code_above = line_hash(code, comment.next_token - 1);
  note.code_below = line_hash(code, below);
  note.code_line = below < code.size() ? source.line_of(code.offset(below)) : 0;
}

}  // namespace

std::string NoteId::text() const {
  return fmt::format("{}.{}", revision, ordinal);
}

std::optional<NoteId> NoteId::parse(std::string_view text) {
  const auto parts = split(text, '.');
  if (parts.size() != 2 || !parse_number(parts[0]) || !parse_number(parts[1])) {
    return std::nullopt;
  }
  return NoteId{*parse_number(parts[0]), *parse_number(parts[1])};
}

std::vector<Note> find_notes(const Source& source, const std::string& path, const Tags& tags) {
  const auto starts_note = [&](const CommentLine& line) {
    return parse_note(line.text, tags).has_value();
  };
  std::vector<Note> notes;
  for (auto comment = source.comments.begin(); comment != source.comments.end(); ++comment) {
    if (std::ranges::none_of(comment->lines, starts_note)) {
      continue;
    }
    std::vector<CommentLine> lines = written_lines(source, *comment);
    if (comment + 1 != source.comments.end() && is_aligned_below(source, *comment, comment[1])) {
      std::ranges::copy(written_lines(source, comment[1]), std::back_inserter(lines));
    }
    for (std::size_t i = 0, end = 0; i < comment->lines.size(); ++i) {
      end = i < end ? end : end_of_style(source, *comment, i).value_or(lines.size());
      if (std::optional<Note> note = parse_note(lines[i].text, tags)) {
        note->path = path;
        note->line = lines[i].number;
        note->text = text_of_note(*note, std::span(lines).subspan(i, end - i), tags);
        add_surroundings(source, *comment, *note);
        notes.push_back(std::move(*note));
      }
    }
  }
  return notes;
}

std::vector<std::string> owners_in(std::string_view owner) {
  // A '/' also separates names, but not in a link or a ticket such as b/1234.
  const bool has_link = owner.find_first_of(":0123456789") != std::string_view::npos;
  std::string list(owner);
  std::ranges::replace_if(
      list, [&](char byte) { return is_one_of(byte, has_link ? ",;" : ",;&/|"); }, ',');
  for (const std::string_view separator : {" and ", " + ", " @"}) {
    for (std::size_t at = 0; (at = list.find(separator, at)) != std::string::npos;) {
      list.replace(at, separator.size(), separator.size(), ',');
    }
  }
  std::vector<std::string> names;
  for (std::string_view name : split(list, ',')) {
    name = trim(name);
    name.remove_prefix(name.starts_with('@') ? 1 : 0);
    if (!name.empty()) {
      names.emplace_back(name);
    }
  }
  return names;
}

}  // namespace flr::comments
