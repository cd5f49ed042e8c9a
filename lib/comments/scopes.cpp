#include "lib/comments/scopes.h"

#include "lib/base/text.h"

namespace flr::comments {
namespace {

// Whether the token is where a variable or constant gets its name.
bool declares(const Source& source, std::size_t token) {
  const TokenList& code = source.code();
  const std::string_view before = code[token - 1];
  const char after = code.mark(token + 1);
  if (source.language.style == Style::kTyped) {
    const bool follows_type = code.is_word(token - 1)
                                  ? !is_one_of(before, {"return", "else", "case", "goto", "throw",
                                                        "delete", "new", "struct", "enum"})
                                  : is_one_of(code.mark(token - 1), "*&>]") &&
                                        code.mark(token - 2) != '-' &&
                                        !code.starts_line(token - 1) && after != ',';
    return follows_type && is_one_of(after, "=;,[:{") && code.mark(token + 2) != after;
  }
  if (is_one_of(before, {"let", "var", "val", "const", "mut", "local", "for", "constant",
                         "variable", "signal"}) ||
      (after == ':' && code.mark(token + 2) == '=')) {
    return true;
  }
  const bool assignment_declares = source.language.style >= Style::kShell;
  return assignment_declares && code.starts_line(token) && after == '=' &&
         code.mark(token + 2) != '=';
}

// Whether a word in a parameter list is a parameter's name, and not a type or a default value.
bool names_parameter(const Source& source, std::size_t token) {
  const TokenList& code = source.code();
  const char before = code.mark(token - 1);
  const char after = code.mark(token + 1);
  if (source.language.style == Style::kTyped) {
    return is_one_of(after, ",)=[") && (code.is_word(token - 1) || is_one_of(before, "*&>].?"));
  }
  const bool is_qualified = after == '.' || (before == '.' && code.mark(token - 2) != '.');
  return !is_one_of(before, "=:<[|") && !is_qualified &&
         (!code.is_word(token - 1) || !is_one_of(after, ",)") ||
          source.language.style == Style::kVerilog || source.language.style == Style::kCMake);
}

}  // namespace

const Scopes::Names& Scopes::names_of(const Definition& function) {
  // A nested function is read again for each function around it, so limit the total work.
  constexpr std::size_t kMaxReadings = 16;
  const auto [found, is_new] = by_function_.try_emplace(&function);
  Names& names = found->second;
  const TokenList& code = source_.code();
  if (!is_new || tokens_read_ > kMaxReadings * code.size()) {
    return names;
  }
  const TokenRange whole{function.name_token, std::max(function.header_end, function.body.end)};
  tokens_read_ += whole.end - whole.begin;
  names.all = source_.words_in(whole);
  for (std::size_t i = function.parameters.begin; i < function.parameters.end; ++i) {
    names.takes_any_names |= is_one_of(code.mark(i), "*.") && code.mark(i + 1) == code.mark(i) &&
                             source_.language.style != Style::kTyped;
    if (code.is_word(i) && names_parameter(source_, i)) {
      names.parameters.merge(source_.words_in({i, i + 1}));
    }
  }
  for (std::size_t i = function.body.begin; i < function.body.end; ++i) {
    if (code.is_word(i) && declares(source_, i)) {
      names.variables.insert(source_.key(code[i]));
    }
  }
  return names;
}

// Returns the names that every function can see: the words outside all functions, the names of
// functions, and members such as `self.limit`.
const Source::Words& Scopes::shared_names() {
  if (shared_names_) {
    return *shared_names_;
  }
  Source::Words& names = shared_names_.emplace();
  const TokenList& code = source_.code();
  std::size_t outside = 0;
  for (const Definition& function : source_.definitions) {
    if (!function.is_type && function.name_token >= outside) {
      names.merge(source_.words_in({outside, function.name_token + 1}));
      outside = std::max(function.header_end, function.body.end);
    }
  }
  names.merge(source_.words_in({outside, code.size()}));
  for (std::size_t i = 1; i < code.size(); ++i) {
    if (code.is_word(i) &&
        (is_one_of(code.mark(i - 1), ".@") ||
         (code.mark(i - 1) == '>' && code.mark(i - 2) == '-') || code.mark(i + 1) == '(')) {
      names.merge(source_.words_in({i, i + 1}));
    }
  }
  return names;
}

bool Scopes::names_local(const Mention& mention) {
  const Names& names = names_of(*mention.comment->function);
  const std::string key = source_.key(mention.name);
  return names.parameters.contains(key) ||
         (mention.form == Mention::Form::kCode && names.variables.contains(key));
}

bool Scopes::lacks(const Mention& mention) {
  const Definition& function = *mention.comment->function;
  const Names& names = names_of(function);
  const std::string key = source_.key(mention.name);
  if (mention.form == Mention::Form::kCode) {
    return !names.all.empty() && !names.all.contains(key) && !shared_names().contains(key);
  }
  if (names.takes_any_names || !names.all.contains(key)) {
    return !names.takes_any_names && !names.all.empty();
  }
  // A documented parameter that has become a local variable also counts as gone.
  return mention.form == Mention::Form::kParameter && !names.parameters.contains(key) &&
         names.variables.contains(key);
}

bool Scopes::is_near(const Mention& mention) {
  constexpr std::size_t kReach = 60;
  const Comment& comment = *mention.comment;
  const std::string key = source_.key(mention.name);
  if (comment.function != nullptr) {
    return names_of(*comment.function).all.contains(key);
  }
  const std::size_t first =
      comment.next_token - (comment.follows_code ? std::min(comment.next_token, kReach) : 0);
  return source_.words_in({first, first + kReach}).contains(key);
}

std::unordered_set<std::string> declared_names(const Source& source) {
  std::unordered_set<std::string> names;
  const TokenList& code = source.code();
  for (std::size_t i = 0; i < code.size(); ++i) {
    const bool is_field = code.mark(i + 1) == ':' && code.mark(i + 2) != ':' && code.starts_line(i);
    const bool is_assigned =
        code.mark(i + 1) == '=' && code.mark(i + 2) != '=' && is_one_of(code.mark(i - 1), ".@");
    if (code.is_word(i) && (is_field || is_assigned || declares(source, i))) {
      names.insert(source.key(code[i]));
    }
  }
  return names;
}

std::unordered_set<std::string> defined_names(const Source& source) {
  std::unordered_set<std::string> names;
  for (const Definition& definition : source.definitions) {
    names.insert(source.key(definition.name));
  }
  const TokenList directives(source.text, source.lexed.directives);
  // Skip macros that are defined under a condition other than an include guard. They often only
  // stand in for a macro that some systems have.
  const int guards = directives[1] == "ifndef" && directives[2] == directives[5] ? 1 : 0;
  int conditions = 0;
  for (std::size_t i = 1; i < directives.size(); ++i) {
    const std::string_view word = directives.starts_line(i - 1) ? directives[i] : "";
    conditions += int{word.starts_with("if")} - int{word == "endif"};
    if (word == "define" && conditions <= guards) {
      names.emplace(directives[i + 1]);
    }
  }

  // Variables outside all functions count too, if their names are in capitals like a constant's.
  const TokenList& code = source.code();
  auto function = source.definitions.begin();
  for (std::size_t i = 0; i < code.size(); ++i) {
    for (; function != source.definitions.end() && function->name_token <= i; ++function) {
      i = function->is_type ? i : std::max({i, function->header_end, function->body.end});
    }
    if (code.is_word(i) && is_in_capitals(code[i]) && declares(source, i)) {
      names.insert(source.key(code[i]));
    }
  }
  return names;
}

}  // namespace flr::comments
