#include "lib/comments/note_matching.h"

#include <algorithm>
#include <deque>
#include <map>
#include <set>
#include <unordered_map>

#include "lib/base/text.h"

namespace flr::comments {
namespace {

// Returns the words in lower case, with one space before and after each.
std::string plain_words(std::string_view text) {
  std::string words = " ";
  for_each_word(text, [&](std::string_view word) { words += ascii_lower(word) + ' '; });
  return words;
}

struct Wording {
  explicit Wording(std::string_view text) : words(plain_words(text)) {
    for (std::size_t i = 0; i + 3 <= words.size(); ++i) {
      triples.push_back(std::hash<std::string_view>()(std::string_view(words).substr(i, 3)));
    }
    std::ranges::sort(triples);
  }

  [[nodiscard]] std::size_t word_count() const { return std::ranges::count(words, ' ') - 1; }

  std::string words;
  // Hashes of each run of three bytes. Correcting a spelling changes only a few of them.
  std::vector<std::size_t> triples;
};

// Returns how similar two wordings are, from 0 to 1.
double similarity(const Wording& a, const Wording& b) {
  constexpr double kLengthened = 0.7;
  std::vector<std::size_t> shared;
  std::ranges::set_intersection(a.triples, b.triples, std::back_inserter(shared));
  const std::size_t total = a.triples.size() + b.triples.size();
  const double share =
      total == 0 ? 0 : 2.0 * static_cast<double>(shared.size()) / static_cast<double>(total);
  const Wording& shorter = a.words.size() < b.words.size() ? a : b;
  const bool is_contained = shared.size() == shorter.triples.size() && shorter.word_count() >= 2;
  return std::max(share, is_contained ? kLengthened : 0);
}

// The parts of a note that one pass requires to be equal.
enum Trait : unsigned {
  kPath = 1,
  kFunction = 2,
  kAbove = 4,
  kBelow = 8,
  kWholeText = 16,
  kFirstLine = 32
};

struct Candidate {
  explicit Candidate(const Note& of) : note(of), first_line(of.first_line), whole_text(of.text) {}

  [[nodiscard]] std::size_t key(unsigned parts) const {
    const std::hash<std::string> hash;
    std::size_t key = 0;
    for (const auto& [part, value] :
         {std::pair(kPath, hash(note.path)), std::pair(kFunction, hash(note.function)),
          std::pair(kAbove, note.code_above), std::pair(kBelow, note.code_below),
          std::pair(kWholeText, hash(whole_text.words)),
          std::pair(kFirstLine, hash(first_line.words))}) {
      key = key * 1'000'003 + ((parts & part) != 0 ? value : 0);
    }
    return key;
  }

  const Note& note;
  Wording first_line;
  Wording whole_text;
};

class Matcher {
 public:
  Matcher(std::span<const Note> before, std::span<const Note> after)
      : before_(before.begin(), before.end()),
        after_(after.begin(), after.end()),
        matches_(after.size()) {}

  std::vector<std::optional<std::size_t>> run() {
    constexpr unsigned kAround = kAbove | kBelow;
    for (const unsigned code : {kPath | kFunction | kAround, kPath | kFunction | kBelow,
                                kPath | kFunction | kAbove, kFunction | kAround, kPath | kAround,
                                kPath | kFunction, kFunction | kBelow, kPath | kBelow}) {
      pair_equal(code | kWholeText, 0);
      pair_equal(code | kFirstLine, 0);
    }

    // If none of the surrounding code agrees, a note needs at least two words to be recognized by.
    for (const unsigned code : {unsigned{kPath}, unsigned{kFunction}, 0U}) {
      pair_equal(code | kWholeText, 2);
      pair_equal(code | kFirstLine, 2);
    }
    pair_similar();
    return std::move(matches_);
  }

 private:
  [[nodiscard]] bool is_free(std::size_t old) const {
    return !continued_.contains(before_[old].note.id);
  }

  void pair(std::size_t old, std::size_t now) {
    matches_[now] = old;
    continued_.insert(before_[old].note.id);
  }

  void pair_equal(unsigned parts, std::size_t min_words) {
    if (continued_.size() == after_.size()) {
      return;
    }
    std::unordered_map<std::size_t, std::deque<std::size_t>> by_key;
    for (std::size_t old = 0; old < before_.size(); ++old) {
      const Wording& wording =
          (parts & kFirstLine) != 0 ? before_[old].first_line : before_[old].whole_text;
      // An empty first line says nothing about a note whose text starts on the next.
      const bool says_nothing = wording.triples.empty() && !before_[old].whole_text.triples.empty();
      if (is_free(old) && !says_nothing && wording.word_count() >= min_words) {
        by_key[before_[old].key(parts)].push_back(old);
      }
    }
    for (std::size_t now = 0; now < after_.size(); ++now) {
      const auto found = matches_[now] ? by_key.end() : by_key.find(after_[now].key(parts));
      for (; found != by_key.end() && !found->second.empty() && !matches_[now];
           found->second.pop_front()) {
        if (is_free(found->second.front())) {
          pair(found->second.front(), now);
        }
      }
    }
  }

  // Returns how far the notes' similarity exceeds what is needed. Above 0, they count as the same
  // note. The closer their places in the code are, the more their words may differ.
  [[nodiscard]] static double margin(const Candidate& old, const Candidate& now) {
    const bool same_file = old.note.path == now.note.path;
    const bool same_above = old.note.code_above == now.note.code_above;
    const bool same_below = old.note.code_below == now.note.code_below;
    if (old.whole_text.triples.empty() || now.whole_text.triples.empty()) {
      return same_file && same_above && same_below && old.note.tag == now.note.tag ? 0.01 : 0;
    }
    const bool same_function = !old.note.function.empty() && old.note.function == now.note.function;
    const bool is_near = same_function || same_above || same_below;
    const double needed = 0.8 - (is_near ? 0.15 : 0) - (same_file ? 0.1 : 0);
    const double alike = std::max(similarity(old.first_line, now.first_line),
                                  similarity(old.whole_text, now.whole_text));
    return old.whole_text.word_count() < 2 && !is_near ? 0 : alike - needed;
  }

  // Comparing every pair takes quadratic time. So if there are more than kMaxPairs, a note is
  // compared only with those at about the same position in the same file.
  void pair_similar() {
    constexpr std::size_t kMaxPairs = 100'000;
    std::map<std::string_view, std::pair<std::vector<std::size_t>, std::vector<std::size_t>>>
        groups;
    const bool are_few =
        (before_.size() - continued_.size()) * (after_.size() - continued_.size()) <= kMaxPairs;
    for (std::size_t old = 0; old < before_.size(); ++old) {
      if (is_free(old)) {
        groups[are_few ? "" : std::string_view(before_[old].note.path)].first.push_back(old);
      }
    }
    for (std::size_t now = 0; now < after_.size(); ++now) {
      if (!matches_[now]) {
        groups[are_few ? "" : std::string_view(after_[now].note.path)].second.push_back(now);
      }
    }
    for (const auto& [path, group] : groups) {
      constexpr std::size_t kNear = 10;
      pair_best(group.first, group.second, are_few ? kMaxPairs : kNear);
    }
  }

  void pair_best(const std::vector<std::size_t>& old_indexes,
                 const std::vector<std::size_t>& new_indexes, std::size_t reach) {
    std::vector<std::tuple<double, std::size_t, std::size_t>> pairs;
    for (std::size_t i = 0; i < old_indexes.size(); ++i) {
      for (std::size_t j = i - std::min(i, reach); j < std::min(new_indexes.size(), i + reach);
           ++j) {
        if (const double found = margin(before_[old_indexes[i]], after_[new_indexes[j]]);
            found > 0) {
          pairs.emplace_back(-found, old_indexes[i], new_indexes[j]);
        }
      }
    }
    std::ranges::sort(pairs);
    for (const auto& [order, old, now] : pairs) {
      if (is_free(old) && !matches_[now]) {
        pair(old, now);
      }
    }
  }

  const std::vector<Candidate> before_;
  const std::vector<Candidate> after_;
  std::vector<std::optional<std::size_t>> matches_;
  std::set<NoteId> continued_;
};

}  // namespace

std::vector<std::optional<std::size_t>> match_notes(std::span<const Note> before,
                                                    std::span<const Note> after) {
  if (before.empty() || after.empty()) {
    return std::vector<std::optional<std::size_t>>(after.size());
  }
  return Matcher(before, after).run();
}

}  // namespace flr::comments
