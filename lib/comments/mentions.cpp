#include "lib/comments/mentions.h"

#include <algorithm>
#include <cctype>

#include "lib/base/text.h"

namespace flr::comments {
namespace {

using Form = Mention::Form;

bool is_upper(char byte) {
  return byte >= 'A' && byte <= 'Z';
}

bool is_lower(char byte) {
  return byte >= 'a' && byte <= 'z';
}

// A word of a comment, with the text before and after it on its line.
struct Word {
  std::string_view before;
  std::string_view text;
  std::string_view after;
};

// Whether the word is written like an identifier, as snake_case and camelCase are.
bool has_code_shape(std::string_view word) {
  // "_emphasis_" and "URLs" are prose.
  const std::string_view inner = word.substr(0, word.find_last_not_of('_') + 1);
  if (inner.find('_', inner.find_first_not_of('_')) != std::string_view::npos ||
      word.starts_with("__") || word.starts_with('_') != word.ends_with('_')) {
    return true;
  }
  const auto is_hump = [](char left, char right) { return is_lower(left) && is_upper(right); };
  const auto ends_acronym = [](char left, char right) { return is_upper(left) && is_lower(right); };
  return std::ranges::adjacent_find(word, is_hump) != word.end() ||
         (word.size() > 4 &&
          std::adjacent_find(word.begin() + 1, word.end() - 2, ends_acronym) != word.end() - 2);
}

// Whether the word is part of a URL or of a file's name.
bool is_in_url_or_file_name(const Word& word) {
  constexpr std::size_t kMaxNearBytes = 200;
  const std::string_view near =
      word.before.substr(word.before.size() - std::min(word.before.size(), kMaxNearBytes));
  const std::string_view lead = near.substr(near.find_last_of(" \t") + 1);
  const std::string_view rest =
      word.after.substr(0, std::min(word.after.find_first_of(" \t,;:)`'\""), kMaxNearBytes));
  const bool names_file =
      rest.starts_with('.') && language_of(rest.substr(0, rest.find('.', 1))) != nullptr;
  return lead.find("://") != std::string_view::npos || names_file;
}

bool is_parameter_command(std::string_view word) {
  return is_one_of(word, {"param", "arg", "argument", "parameter", "Parameter"});
}

// Whether the words before it on its line say that this is a parameter's name.
bool is_documented_parameter(const Word& word) {
  constexpr std::size_t kMaxLeadBytes = 120;
  if (word.before.size() > kMaxLeadBytes) {
    return false;
  }
  const std::string_view lead = trim(word.before);
  if (lead.ends_with("param name=\"") || lead.ends_with("paramref name=\"") ||
      (word.before.ends_with(' ') &&
       (lead.ends_with("\\p") || lead.ends_with("@p") || lead.ends_with("\\a")))) {
    return true;
  }
  const std::size_t command_end =
      std::ranges::find_if_not(lead.substr(std::min<std::size_t>(1, lead.size())), is_name_byte) -
      lead.begin();
  if (lead.starts_with(':')) {
    return is_parameter_command(lead.substr(1, command_end - 1)) && word.after.starts_with(':') &&
           lead.find(':', 1) == std::string_view::npos;
  }
  const std::size_t command = std::min(lead.rfind("@param"), lead.rfind("\\param"));
  if (command == std::string_view::npos) {
    return lead == "Parameter" || lead == "@arg";
  }

  // A direction or a type in brackets may stand between the command and the name.
  std::string_view between = trim(lead.substr(command + std::string_view("@param").size()));
  while (is_one_of(between.empty() ? ' ' : between[0], "[{") &&
         between.find_last_of("]}") != std::string_view::npos) {
    between = trim(between.substr(between.find_last_of("]}") + 1));
  }
  return between.find_first_not_of("[*&.`") == std::string_view::npos;
}

std::optional<Form> form_of(const Word& word, const Comment& comment, const Language& language) {
  const bool is_dunder_name = word.text.starts_with("__") && word.text.ends_with("__");
  if (std::isdigit(static_cast<unsigned char>(word.text[0])) != 0 || word.text.size() > 200 ||
      is_dunder_name) {
    return std::nullopt;
  }
  if (is_documented_parameter(word)) {
    return Form::kParameter;
  }
  const std::string_view rest = word.after.substr(0, 2);
  const bool starts_line = word.before.empty() || word.before == "@";
  const bool is_quoted = (word.before.ends_with('`') && word.after.starts_with('`')) ||
                         word.before.ends_with("{@code ") || word.before.ends_with("{@link ") ||
                         word.before.ends_with("{@link #") || word.before.ends_with("cref=\"");
  const bool is_subject = language.name == "go" && comment.documents != nullptr && starts_line &&
                          word.text.data() <= undecorated(comment.lines[0].text).data();
  if (word.text.size() > 1 && (is_quoted || rest == "()" || has_code_shape(word.text))) {
    return is_in_url_or_file_name(word) ? std::nullopt : std::optional(Form::kCode);
  }
  if (is_subject) {
    return Form::kSubject;
  }
  if (comment.documents != nullptr && starts_line &&
      (rest.starts_with(':') || rest == " :" || rest == " (" || rest == " -")) {
    return Form::kListed;
  }
  return is_in_capitals(word.text) ? std::optional(Form::kCapitals) : std::nullopt;
}

bool speaks_of_the_past(std::string_view line) {
  const std::string lower = ascii_lower(line);
  const auto says = [&](std::string_view words) { return lower.find(words) != std::string::npos; };
  const auto past = {"formerly",     "previously",     "was called",  "renamed",    "was removed",
                     "been removed", "removed in",     "no longer",   "used to be", "replaces the",
                     "deprecated",   "versionchanged", "versionadded"};
  return std::ranges::any_of(past, says);
}

// Commented-out code and examples have names of their own, which need not be in the file.
bool looks_like_code(std::string_view line) {
  if (line.empty() || line.starts_with('@') || line.starts_with('\\') ||
      line.find("{@") != std::string_view::npos) {
    return false;
  }
  const std::size_t first_end = std::min(line.find(' '), line.size());
  const bool is_statement =
      line.ends_with(';') && line.find_first_of("(=[*") != std::string_view::npos;
  return is_statement || is_one_of(line.back(), "{}") ||
         line.substr(first_end).starts_with(" = ") ||
         (is_one_of(line.substr(0, first_end), {">>>", "def", "class", "if", "for", "while"}) &&
          line.ends_with(':') && line.find('(') != std::string_view::npos) ||
         line.starts_with(">>>") || line.starts_with("if (") || line.starts_with("define ") ||
         line.starts_with("undef ");
}

bool is_mostly_code(const Comment& comment) {
  const auto count = std::ranges::count_if(comment.lines, [](const CommentLine& line) {
    return looks_like_code(undecorated(line.text));
  });
  return comment.documents == nullptr && count * 4 > std::ssize(comment.lines);
}

void add_mentions(const Source& source, const Comment& comment, std::vector<Mention>& mentions) {
  std::vector<std::pair<Word, bool>> words;  // The flag says whether the word may be a mention.
  bool in_history = false;
  for (const CommentLine& line : comment.lines) {
    const std::string_view text = undecorated(line.text);
    if (text.find("flr:not-stale") != std::string_view::npos) {
      return;
    }
    // A directive such as ".. versionchanged::" applies to its whole paragraph.
    in_history =
        !text.empty() && (in_history || (text.starts_with(".. ") && speaks_of_the_past(text)));
    const bool is_current = !in_history && !speaks_of_the_past(text) && !looks_like_code(text);
    for_each_word(text, [&](std::string_view word) {
      words.emplace_back(Word{{text.begin(), word.begin()}, word, {word.end(), text.end()}},
                         is_current);
    });
  }
  for (std::size_t i = 0; i < words.size(); ++i) {
    const auto& [word, is_current] = words[i];
    const std::optional<Form> form =
        is_current ? form_of(word, comment, source.language) : std::nullopt;
    if (!form) {
      continue;
    }
    // A parameter's description may be edited while its outdated name is overlooked, so for a
    // parameter the context is the name alone.
    std::uint64_t context = lasting_hash(word.text);
    if (form != Form::kParameter && form != Form::kListed) {
      context = lasting_hash(i > 0 ? words[i - 1].first.text : "", context);
      context = lasting_hash(i + 1 < words.size() ? words[i + 1].first.text : "", context);
    }
    mentions.push_back({&comment, word.text, *form, context,
                        word.before.ends_with('.') || word.before.ends_with("::")});
  }
}

}  // namespace

std::uint64_t lasting_hash(std::string_view bytes, std::uint64_t hash) {
  for (const unsigned char byte : bytes) {
    hash = (hash ^ byte) * 0x100000001b3;
  }
  return hash;
}

std::vector<Mention> find_mentions(const Source& source) {
  std::vector<Mention> mentions;
  for (const Comment& comment : source.comments) {
    if (!is_mostly_code(comment)) {
      add_mentions(source, comment, mentions);
    }
  }
  return mentions;
}

bool is_in_capitals(std::string_view word) {
  return word.size() > 2 && is_upper(word[0]) && std::ranges::none_of(word, is_lower);
}

std::uint64_t hash_of(const Comment& comment) {
  constexpr std::size_t kMaxLines = 3;
  std::uint64_t hash = lasting_hash("");
  for (std::size_t i = 0; i < std::min(comment.lines.size(), kMaxLines); ++i) {
    hash = lasting_hash(undecorated(comment.lines[i].text.substr(0, 200)), hash);
  }
  return hash;
}

}  // namespace flr::comments
