#include "lib/comments/search.h"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <unordered_set>

#include "lib/base/error.h"
#include "lib/base/text.h"
#include "lib/comments/comment_text.h"

namespace flr::comments {
namespace {

enum class Letter { kNone, kSmall, kCapital, kDigit, kUnderscore, kUnspaced };

// Whether the character is of a script whose words are written together. Korean is included, since
// it joins nouns and particles.
bool is_unspaced(utf8proc_int32_t point) {
  const auto within = [point](int first, int last) { return point >= first && point <= last; };
  return within(0x0e00, 0x0eff) ||  // Thai and Lao
         within(0x1000, 0x109f) ||  // Myanmar
         within(0x1100, 0x11ff) ||  // The letters of Hangul
         within(0x1780, 0x17ff) ||  // Khmer
         within(0x3005, 0x9fff) ||  // Kana and Han
         within(0xac00, 0xd7ff) ||  // The syllables of Hangul
         within(0xf900, 0xfaff) || within(0xff66, 0xff9f) || within(0x20000, 0x3ffff);
}

Letter letter_of(utf8proc_int32_t point) {
  const utf8proc_category_t category = utf8proc_category(point);
  if (point == '_') {
    return Letter::kUnderscore;
  }
  if (category < UTF8PROC_CATEGORY_LU || category > UTF8PROC_CATEGORY_NO) {
    return Letter::kNone;
  }
  if (is_unspaced(point)) {
    return Letter::kUnspaced;
  }
  if (category >= UTF8PROC_CATEGORY_ND) {
    return Letter::kDigit;
  }
  return category == UTF8PROC_CATEGORY_LU ? Letter::kCapital : Letter::kSmall;
}

// Reads what a reader takes for one character: a code point, with its accents. Returns its length.
std::size_t read_character(std::string_view text, Letter& letter) {
  constexpr std::size_t kMaxBytes = 32;
  const auto read = [&](std::size_t offset, utf8proc_int32_t& point) {
    const auto* bytes = reinterpret_cast<const utf8proc_uint8_t*>(text.data() + offset);
    return std::max<utf8proc_ssize_t>(
        utf8proc_iterate(bytes, std::ssize(text.substr(offset)), &point), 1);
  };
  utf8proc_int32_t point = 0;
  std::size_t length = read(0, point);
  letter = letter_of(point);
  while (letter != Letter::kNone && length < std::min(text.size(), kMaxBytes) &&
         !is_ascii(text.substr(length, 1))) {
    utf8proc_int32_t next = 0;
    const std::size_t more = read(length, next);
    if (letter_of(next) == Letter::kNone || utf8proc_grapheme_break(point, next)) {
      break;
    }
    length += more;
    point = next;
  }
  return length;
}

// A run of letters, digits and '_'.
struct SearchWord {
  struct Character {
    TextRange range;        // In the text that the word was read from.
    std::size_t folded_at;  // Its offset in `folded`.
    Letter letter;
  };

  [[nodiscard]] bool starts_part(std::size_t i) const {
    const Letter own = characters[i].letter;
    if (i == 0 || own == Letter::kUnspaced) {
      return true;
    }
    const Letter before = characters[i - 1].letter;
    if (before == Letter::kCapital && own == Letter::kCapital) {
      // The S in HTTPServer.
      return i + 1 < characters.size() && characters[i + 1].letter == Letter::kSmall;
    }
    return before != own && (before != Letter::kCapital || own != Letter::kSmall);
  }

  [[nodiscard]] std::string_view from(std::size_t i) const {
    return std::string_view(folded).substr(characters[i].folded_at);
  }

  // The offset in the text after the characters that hold `length` folded bytes from character `i`.
  [[nodiscard]] std::size_t end_of(std::size_t i, std::size_t length) const {
    const std::size_t end = characters[i].folded_at + length;
    while (i + 1 < characters.size() && characters[i + 1].folded_at < end) {
      ++i;
    }
    return characters[i].range.end;
  }

  std::string folded;
  std::vector<Character> characters;
};

// Calls `take` with each word, until it returns false. A very long one comes in several pieces.
template <typename Take>
void read_words(std::string_view text, Take take) {
  constexpr std::size_t kMaxCharacters = 10'000;
  SearchWord word;
  for (std::size_t at = 0; at < text.size();) {
    Letter letter{};
    const std::string_view bytes = text.substr(at, read_character(text.substr(at), letter));
    if (letter != Letter::kNone) {
      word.characters.push_back({{at, at + bytes.size()}, word.folded.size(), letter});
      word.folded += bytes.size() == 1 ? ascii_lower(bytes) : folded(bytes);
    }
    at += bytes.size();
    const bool ends =
        letter == Letter::kNone || at == text.size() || word.characters.size() == kMaxCharacters;
    if (ends && !word.characters.empty()) {
      if (!take(word)) {
        return;
      }
      word.characters.clear();
      word.folded.clear();
    }
  }
}

// Calls `take` with the index of a term and the place of each match, until it returns false.
template <typename Take>
void find_terms(std::string_view text, const std::vector<std::string>& terms, Take take) {
  read_words(text, [&](const SearchWord& word) {
    for (std::size_t i = 0; i < word.characters.size(); ++i) {
      for (std::size_t term = 0; term < terms.size() && word.starts_part(i); ++term) {
        if (word.from(i).starts_with(terms[term]) &&
            !take(term,
                  TextRange{word.characters[i].range.begin, word.end_of(i, terms[term].size())})) {
          return false;
        }
      }
    }
    return true;
  });
}

// A key is the start of a part, behind a sign that no word has. Its length is limited, or a long
// word with many parts would make the index grow with the square.
std::string part_key(std::string_view part) {
  constexpr std::size_t kMaxBytes = 8;
  return "·" + std::string(part.substr(0, character_start(part, kMaxBytes)));
}

}  // namespace

Search::Search(std::string_view query) {
  constexpr std::size_t kMaxTerms = 20;
  constexpr std::size_t kMaxBytes = 500;
  read_words(query.size() <= kMaxBytes ? query : "", [&](const SearchWord& word) {
    terms_.push_back(word.folded);
    return true;
  });
  if (terms_.empty() || terms_.size() > kMaxTerms) {
    throw Error(Code::kInvalid, "cannot search for that",
                "a search has 1 to 20 words, in at most 500 bytes", "give a few words");
  }
}

bool Search::has_all_terms(std::string_view text) const {
  std::vector<bool> is_found(terms_.size());
  std::size_t missing = terms_.size();
  find_terms(text, terms_, [&](std::size_t term, TextRange /*range*/) {
    missing -= is_found[term] ? 0 : 1;
    is_found[term] = true;
    return missing > 0;
  });
  return missing == 0;
}

MatchingLine Search::excerpt(const CommentLine& line, std::size_t first_match) const {
  constexpr std::size_t kMaxBytes = 300;
  constexpr std::size_t kBytesBefore = 80;
  const bool is_far = line.text.size() > kMaxBytes && first_match > kBytesBefore;
  const std::size_t begin =
      is_far ? character_start(line.text, first_match - kBytesBefore) : indent_of(line.text);
  const std::size_t end = character_start(line.text, begin + kMaxBytes);

  MatchingLine shown{.number = line.number, .text = is_far ? "…" : ""};
  const std::size_t lead = shown.text.size();
  shown.text += line.text.substr(begin, end - begin);
  shown.text += end < line.text.size() ? "…" : "";
  find_terms(line.text, terms_, [&](std::size_t /*term*/, TextRange range) {
    if (range.begin >= begin && range.begin < end) {
      const TextRange mark{lead + range.begin - begin, lead + std::min(range.end, end) - begin};
      if (shown.marks.empty() || shown.marks.back().end < mark.begin) {
        shown.marks.push_back(mark);
      }
      shown.marks.back().end = std::max(shown.marks.back().end, mark.end);
    }
    return range.begin < end;
  });
  return shown;
}

std::optional<MatchingLine> Search::match(const Source& source, const Comment& comment) const {
  if (!has_all_terms(source.text_of(comment))) {
    return std::nullopt;
  }
  for (const CommentLine& line : written_lines(source, comment)) {
    std::optional<std::size_t> first_match;
    find_terms(line.text, terms_, [&](std::size_t term, TextRange range) {
      first_match = term == 0 ? std::optional(range.begin) : std::nullopt;
      return !first_match;
    });
    if (first_match) {
      return excerpt(line, *first_match);
    }
  }
  return std::nullopt;
}

std::string Search::index_query() const {
  std::vector<std::string> conditions;
  conditions.reserve(terms_.size());
  for (const std::string& term : terms_) {
    conditions.push_back(fmt::format(R"(("{}"* OR "{}"*))", term, part_key(term)));
  }
  return fmt::format("{}", fmt::join(conditions, " AND "));
}

std::string indexed_words(std::string_view comments) {
  // Skipping repeated keys only saves time, so the set may forget them.
  constexpr std::size_t kMaxRememberedKeys = 10'000;
  std::string words = is_ascii(comments) ? std::string(comments) : search_words(comments);
  std::unordered_set<std::string> keys;
  read_words(comments, [&](const SearchWord& word) {
    for (std::size_t i = 1; i < word.characters.size(); ++i) {
      if (word.starts_part(i) && keys.insert(part_key(word.from(i))).second) {
        words += ' ' + part_key(word.from(i));
      }
    }
    if (keys.size() > kMaxRememberedKeys) {
      keys.clear();
    }
    return true;
  });
  return words;
}

}  // namespace flr::comments
