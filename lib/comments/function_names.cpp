#include "lib/comments/function_names.h"

#include <algorithm>

#include "lib/base/text.h"
#include "lib/comments/comment_text.h"

namespace flr::comments {
namespace {

constexpr std::size_t kMaxOwners = 3;
constexpr std::size_t kMaxOwnerTokens = 60;

// A range of tokens whose definitions belong to `name`.
struct OwnerScope {
  TokenRange tokens;
  std::string_view name;
};

// Reads the header of Rust's `impl<T> Trait for a::Motor<T> {` or Swift's `extension Motor: P {`.
std::optional<OwnerScope> extension_at(const TokenList& code, std::size_t keyword) {
  std::string_view name;
  bool is_settled = false;
  int depth = 0;
  for (std::size_t i = keyword + 1; i < keyword + kMaxOwnerTokens && code.mark(i) != ';';
       i = code.partner(i) + 1) {
    const char mark = code.mark(i);
    if (mark == '{') {
      return OwnerScope{{i, code.partner(i)}, name};
    }
    depth += int{mark == '<'} - int{mark == '>' && code.mark(i - 1) != '-'};
    const bool is_lone_colon = mark == ':' && code.mark(i - 1) != ':' && code.mark(i + 1) != ':';
    is_settled |= depth == 0 && (code[i] == "where" || is_lone_colon);
    name = depth == 0 && !is_settled && code.is_word(i) ? code[i] : name;
  }
  return std::nullopt;
}

// Returns the bodies of definitions and of extensions, in the order in which they start.
std::vector<OwnerScope> owner_scopes(const Source& source) {
  const TokenList& code = source.code();
  std::vector<OwnerScope> scopes;
  for (const Definition& definition : source.definitions) {
    if (definition.has_body) {
      scopes.push_back({definition.body, definition.name});
    }
  }
  if (is_one_of(source.language.name, {"rust", "swift"})) {
    for (std::size_t i = 0; i < code.size(); ++i) {
      const bool starts_item =
          code.starts_line(i) || is_one_of(code[i - 1], {"unsafe", "public", "private"});
      const auto scope = starts_item && is_one_of(code[i], {"impl", "extension"})
                             ? extension_at(code, i)
                             : std::nullopt;
      if (scope && !scope->name.empty()) {
        scopes.push_back(*scope);
      }
    }
  }
  std::ranges::stable_sort(scopes, {}, [](const OwnerScope& scope) { return scope.tokens.begin; });
  return scopes;
}

// If token `i` closes brackets or a "<...>", returns the token before those. Otherwise returns `i`.
std::size_t before_brackets(const TokenList& code, std::size_t i) {
  int depth = 0;
  for (std::size_t back = 0; is_one_of(code.mark(i), ">]") && back < kMaxOwnerTokens; ++back) {
    const char mark = code.mark(i - back);
    depth += int{is_one_of(mark, ">]")} - int{is_one_of(mark, "<[")};
    if (depth == 0) {
      return i - back - 1;
    }
  }
  return i;
}

// The owners that the definition itself names, innermost first, as in `Motor::run`, `motor.run` and
// Go's `func (m *Motor) run`.
std::vector<std::string_view> named_owners(const Source& source, std::size_t name) {
  const TokenList& code = source.code();
  if (source.language.name == "go" && code.mark(name - 1) == ')') {
    return {code[before_brackets(code, name - 2)]};
  }
  std::vector<std::string_view> owners;
  while (owners.size() < kMaxOwners && is_one_of(code.mark(name - 1), ".:") &&
         code.touches_next(name - 1)) {
    const bool is_doubled = code.mark(name - 1) == ':' && code.mark(name - 2) == ':';
    const bool is_label =
        code.mark(name - 1) == ':' && !is_doubled && source.language.style != Style::kLua;
    name = before_brackets(code, name - (is_doubled ? 3 : 2));
    if (is_label || !code.is_word(name)) {
      break;
    }
    if (!is_one_of(code[name], {"self", "this", "prototype"})) {
      owners.push_back(code[name]);
    }
  }
  return owners;
}

}  // namespace

std::vector<std::string> full_names(const Source& source) {
  constexpr std::size_t kMaxOwnerBytes = 100;
  constexpr std::size_t kMaxNameBytes = 300;
  const char* separator = is_one_of(source.language.name, {"c", "cpp", "rust"}) ? "::" : ".";
  const std::vector<OwnerScope> scopes = owner_scopes(source);
  auto next = scopes.begin();
  std::vector<OwnerScope> around;  // Innermost last.
  std::vector<std::string> names;
  for (const Definition& definition : source.definitions) {
    for (; next != scopes.end() && next->tokens.begin <= definition.name_token; ++next) {
      while (!around.empty() && around.back().tokens.end <= next->tokens.begin) {
        around.pop_back();
      }
      around.push_back(*next);
    }
    while (!around.empty() && around.back().tokens.end <= definition.name_token) {
      around.pop_back();
    }

    const bool is_destructor = source.code().mark(definition.name_token - 1) == '~';
    auto owners = named_owners(source, definition.name_token - (is_destructor ? 1 : 0));
    for (auto scope = around.rbegin(); scope != around.rend() && owners.size() < kMaxOwners;
         ++scope) {
      owners.push_back(scope->name);
    }
    std::string name = (is_destructor ? "~" : "") + shortened(definition.name, kMaxNameBytes);
    for (const std::string_view owner : owners) {
      name.insert(0, shortened(owner, kMaxOwnerBytes) + separator);
    }
    names.push_back(std::move(name));
  }
  return names;
}

}  // namespace flr::comments
