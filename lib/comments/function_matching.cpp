#include "lib/comments/function_matching.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "lib/base/text.h"
#include "lib/comments/function_names.h"

namespace flr::comments {
namespace {

// Functions may be nested, so reading all of each would take quadratic time.
constexpr std::size_t kMaxTokensRead = 400;
constexpr std::size_t kMaxCommentLinesRead = 24;

std::size_t mixed(std::size_t hash, std::string_view text) {
  constexpr std::size_t kMaxBytes = 300;
  return hash * 1'000'003 + std::hash<std::string_view>()(text.substr(0, kMaxBytes));
}

std::size_t hash_of_tokens(const TokenList& code, TokenRange range) {
  std::size_t hash = 0;
  for (std::size_t i = range.begin; i < std::min(range.end, range.begin + kMaxTokensRead); ++i) {
    hash = code.kind(i) == Kind::kDocstring ? hash : mixed(hash, code[i]);
  }
  return hash;
}

// A function that is defined by an expression has no body, so take the rest of the line.
TokenRange code_of_function(const TokenList& code, const Definition& function) {
  if (function.has_body) {
    return function.body;
  }
  std::size_t end = function.header_end + 1;
  while (!code.starts_line(end) && end < function.header_end + kMaxTokensRead) {
    ++end;
  }
  return {function.header_end, end};
}

// A line such as "}" or "return 0;" is too common to recognize a function by.
void add_code_lines(const TokenList& code, TokenRange body, std::vector<std::size_t>& lines) {
  constexpr std::size_t kMinTokens = 4;
  const std::size_t end = std::min(body.end, body.begin + kMaxTokensRead);
  for (std::size_t first = body.begin, next = 0; first < end; first = next) {
    next = first + 1;
    while (next < end && !code.starts_line(next)) {
      ++next;
    }
    if (next - first >= kMinTokens) {
      lines.push_back(hash_of_tokens(code, {first, next}));
    }
  }
}

// Returns the hashes of the first comment lines of each of the file's definitions.
std::vector<std::vector<std::size_t>> comment_lines_by_definition(const Source& source) {
  std::vector<std::vector<std::size_t>> all(source.definitions.size());
  for (const Comment& comment : source.comments) {
    if (comment.function == nullptr) {
      continue;
    }
    std::vector<std::size_t>& lines = all[comment.function - source.definitions.data()];
    for (const CommentLine& line : comment.lines) {
      const std::string_view words = undecorated(line.text);
      if (!words.empty() && lines.size() < kMaxCommentLinesRead) {
        lines.push_back(mixed(0, words));
      }
    }
  }
  return all;
}

// The traits that one pass requires to be equal.
enum Sameness : unsigned {
  kSameFile = 1,
  kSameName = 2,
  kSameFullName = 4,
  kSameParameters = 8,
  kSameContent = 16
};

class FunctionMatcher {
 public:
  FunctionMatcher(std::span<const FunctionTraits> before, std::span<const FunctionTraits> after)
      : matches(before.size()), before_(before), after_(after), is_taken_(after.size()) {}

  void pair_equal(unsigned sameness) {
    if (paired_ == std::min(before_.size(), after_.size())) {
      return;
    }
    std::multimap<std::size_t, std::size_t> free;
    for (std::size_t now = 0; now < after_.size(); ++now) {
      if (!is_taken_[now]) {
        free.emplace(key(after_[now], sameness), now);
      }
    }
    for (std::size_t old = 0; old < before_.size(); ++old) {
      const std::size_t wanted = key(before_[old], sameness);
      const auto found = free.lower_bound(wanted);
      // Without its name, a function that has no line of its own cannot be told from any other.
      const bool is_telling =
          (sameness & (kSameName | kSameFullName | kSameFile)) != 0 || !before_[old].lines.empty();
      if (!matches[old] && is_telling && found != free.end() && found->first == wanted) {
        pair(old, free.extract(found).mapped());
      }
    }
  }

  // Comparing every pair takes quadratic time, so a file with very many pairs is skipped.
  void pair_similar_in_each_file() {
    constexpr std::size_t kMaxPairs = 100'000;
    std::map<std::string_view, std::pair<std::vector<std::size_t>, std::vector<std::size_t>>> files;
    for (std::size_t old = 0; old < before_.size(); ++old) {
      if (!matches[old]) {
        files[before_[old].plan.path].first.push_back(old);
      }
    }
    for (std::size_t now = 0; now < after_.size(); ++now) {
      if (!is_taken_[now]) {
        files[after_[now].plan.path].second.push_back(now);
      }
    }
    for (const auto& [path, free] : files) {
      if (free.first.size() * free.second.size() <= kMaxPairs) {
        pair_most_similar(free.first, free.second);
      }
    }
  }

  FunctionMatches matches;

 private:
  static std::size_t key(const FunctionTraits& function, unsigned sameness) {
    const std::hash<std::string> hash;
    const Plan& plan = function.plan;
    std::size_t key = 0;
    for (const auto& [trait, value] :
         {std::pair(kSameFile, hash(plan.path)), std::pair(kSameName, hash(plan.name)),
          std::pair(kSameFullName, hash(plan.full_name)),
          std::pair(kSameParameters, std::size_t{plan.parameters}),
          std::pair(kSameContent, std::size_t{plan.content})}) {
      key = key * 1'000'003 + ((sameness & trait) != 0 ? value : 0);
    }
    return key;
  }

  void pair(std::size_t old, std::size_t now) {
    matches[old] = now;
    is_taken_[now] = true;
    ++paired_;
  }

  void pair_most_similar(const std::vector<std::size_t>& old_indexes,
                         const std::vector<std::size_t>& new_indexes) {
    std::vector<std::tuple<double, std::size_t, std::size_t>> pairs;
    std::vector<std::size_t> shared;
    for (const std::size_t old : old_indexes) {
      for (const std::size_t now : new_indexes) {
        const std::vector<std::size_t>& lines = before_[old].lines;
        shared.clear();
        std::ranges::set_intersection(lines, after_[now].lines, std::back_inserter(shared));
        if (!shared.empty() && 2 * shared.size() >= lines.size()) {
          const auto lost = static_cast<double>(lines.size() - shared.size());
          pairs.emplace_back(lost / static_cast<double>(lines.size()), old, now);
        }
      }
    }
    std::ranges::sort(pairs);
    for (const auto& [lost, old, now] : pairs) {
      if (!matches[old] && !is_taken_[now]) {
        pair(old, now);
      }
    }
  }

  const std::span<const FunctionTraits> before_;
  const std::span<const FunctionTraits> after_;
  std::vector<bool> is_taken_;
  std::size_t paired_ = 0;
};

}  // namespace

std::vector<FunctionTraits> traits_of_functions(const Source& source, const std::string& path) {
  const TokenList& code = source.code();
  std::vector<std::string> names = full_names(source);
  std::vector<std::vector<std::size_t>> comment_lines = comment_lines_by_definition(source);
  std::vector<FunctionTraits> functions;
  for (std::size_t i = 0; i < source.definitions.size(); ++i) {
    const Definition& definition = source.definitions[i];
    const PlanState state = state_of(source, definition);
    if (state == PlanState::kAbsent) {
      continue;
    }
    const TokenRange body = code_of_function(code, definition);
    FunctionTraits function{.plan = plan_of(source, definition, path, std::move(names[i])),
                            .lines = std::move(comment_lines[i])};
    function.plan.state = state;
    function.plan.content = hash_of_tokens(code, body);
    function.plan.parameters = hash_of_tokens(code, definition.parameters);
    for (const std::size_t line : function.lines) {
      function.plan.content = function.plan.content * 31 + line;
    }
    add_code_lines(code, body, function.lines);
    std::ranges::sort(function.lines);
    functions.push_back(std::move(function));
  }
  return functions;
}

FunctionMatches match_by_name(std::span<const FunctionTraits> before,
                              std::span<const FunctionTraits> after) {
  FunctionMatcher matcher(before, after);
  for (const unsigned also :
       {kSameParameters | kSameContent, unsigned{kSameParameters}, unsigned{kSameContent}, 0U}) {
    matcher.pair_equal(kSameFullName | also);
  }
  return std::move(matcher.matches);
}

FunctionMatches match_moved_or_renamed(std::span<const FunctionTraits> before,
                                       std::span<const FunctionTraits> after) {
  FunctionMatcher matcher(before, after);
  for (const unsigned sameness : {
           kSameFullName | kSameParameters | kSameContent,  // It was moved.
           kSameName | kSameContent,                        // Its class changed.
           kSameFile | kSameParameters | kSameContent,      // It was renamed.
           kSameFullName | kSameParameters,                 // It was moved and edited.
           unsigned{kSameFullName},                         // Its parameters changed too.
           kSameParameters | kSameContent,                  // It was moved and renamed.
       }) {
    matcher.pair_equal(sameness);
  }
  matcher.pair_similar_in_each_file();
  return std::move(matcher.matches);
}

}  // namespace flr::comments
