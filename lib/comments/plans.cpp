#include "lib/comments/plans.h"

#include <algorithm>
#include <span>

#include "lib/base/text.h"
#include "lib/comments/comment_text.h"
#include "lib/comments/function_names.h"

namespace flr::comments {
namespace {

// No placeholder is longer than this, so a longer body need not be read.
constexpr std::size_t kMaxPlaceholderTokens = 40;

bool is_constant(const TokenList& code, std::span<const std::size_t> tokens) {
  return std::ranges::all_of(tokens, [&](std::size_t i) {
    if (code.is_word(i)) {
      const bool is_string_prefix = code.kind(i + 1) == Kind::kString && code.touches_next(i);
      return is_string_prefix ||
             is_one_of(ascii_lower(code[i]),
                       {"true", "false", "null", "nil", "none", "nullptr", "undefined", "default",
                        "notimplemented", "std", "nullopt", "ok", "unit"});
    }
    if (code.kind(i) == Kind::kString) {
      return !is_one_of(code[i].back(), "{(") &&
             (code[i][0] != '"' || code[i].find('$') == std::string_view::npos);
    }
    const bool is_sign = code.mark(i) == '-' && code.kind(i - 1) != Kind::kNumber;
    return code.kind(i) == Kind::kNumber || is_sign || is_one_of(code.mark(i), ",.:()[]{}");
  });
}

bool says_not_implemented(const TokenList& code, std::span<const std::size_t> tokens) {
  std::string letters;
  bool has_message = false;
  for (const std::size_t i : tokens) {
    letters += ascii_lower(code[i].substr(0, 200));
    has_message |= code.kind(i) == Kind::kString;
  }
  std::erase_if(letters, [](char byte) { return byte < 'a' || byte > 'z'; });
  const auto says = [&](std::string_view words) {
    return letters.find(words) != std::string::npos;
  };
  return says("notimplemented") || says("unimplemented") || says("notyetimplemented") ||
         says("todo") || (says("unsupportedoperation") && !has_message);
}

// Returns the tokens of a body that is empty or one short statement, and nullopt for any other.
std::optional<std::vector<std::size_t>> only_statement(const TokenList& code,
                                                       const Definition& function) {
  if (function.body.end - function.body.begin > kMaxPlaceholderTokens) {
    return std::nullopt;
  }
  std::vector<std::size_t> tokens;
  bool has_ended = false;
  for (std::size_t i = function.body.begin, inside_until = 0; i < function.body.end; ++i) {
    if (code.kind(i) == Kind::kDocstring || code.mark(i) == ';' ||
        is_one_of(ascii_lower(code[i].substr(0, 6)), {"begin", "end"})) {
      has_ended = !tokens.empty();
      continue;
    }
    if (has_ended || (!tokens.empty() && i > inside_until && code.starts_line(i))) {
      return std::nullopt;
    }
    inside_until = std::max(inside_until, code.partner(i));
    tokens.push_back(i);
  }
  return tokens;
}

bool has_only_placeholder(const Source& source, const Definition& function) {
  const TokenList& code = source.code();
  const auto tokens = only_statement(code, function);
  if (!tokens || tokens->empty()) {
    return tokens.has_value();
  }
  const std::string first = ascii_lower(code[tokens->front()].substr(0, 20));
  if (first == "return") {
    return is_constant(code, std::span(*tokens).subspan(1));
  }
  if (is_one_of(first, {"throw", "raise", "panic", "todo", "unimplemented", "error", "fatalerror",
                        "assert", "fail", "report", "push_error", "preconditionfailure"})) {
    return says_not_implemented(code, *tokens);
  }
  // Where the last expression is the result, a constant needs no `return`.
  return (first == "pass" && tokens->size() == 1) || is_constant(code, *tokens);
}

bool marks_no_op(const CommentLine& line) {
  const std::string words = ascii_lower(undecorated(line.text));
  const std::size_t length = words.starts_with("no-op") ? 5 : 4;
  return (words.starts_with("no-op") || words.starts_with("noop")) &&
         (words.size() == length || !is_name_byte(trim(std::string_view(words).substr(length))[0]));
}

bool is_abstract(const TokenList& code, const Definition& function) {
  const std::size_t keyword =
      function.name_token - (code[function.name_token - 2] == "async" ? 2 : 1);
  return is_one_of(code[keyword - 1], {"abstractmethod", "overload"});
}

// Returns those of the tokens or comments in `all` that start inside the function's body.
template <typename Span>
auto inside_body(const std::vector<Span>& all, const Definition& function) {
  const auto starts_before = [](std::size_t offset) {
    return [offset](const Span& span) { return span.begin < offset; };
  };
  return std::span(std::ranges::partition_point(all, starts_before(function.body_begin)),
                   std::ranges::partition_point(all, starts_before(function.body_end)));
}

// Preprocessor lines are code too, although they are not among the body's tokens.
bool is_unwritten(const Source& source, const Definition& function) {
  return has_only_placeholder(source, function) &&
         inside_body(source.lexed.directives, function).empty();
}

// Whether a function without a body is defined by an expression, as in `fun f() = 1 + n`. In C and
// its relatives, only C#'s "=>" does that: "= 0" and "= default" are declarations.
bool is_expression(const Source& source, const Definition& function) {
  const TokenList& code = source.code();
  const std::size_t end = function.header_end;
  if (source.language.style == Style::kScript) {
    return code.mark(end - 1) == '>' && code.mark(end - 2) == '=';
  }
  return code.mark(end) == '=' &&
         (source.language.style != Style::kTyped || code.mark(end + 1) == '>');
}

}  // namespace

PlanState state_of(const Source& source, const Definition& definition) {
  if (definition.is_type) {
    return PlanState::kAbsent;
  }
  if (!definition.has_body) {
    return is_expression(source, definition) ? PlanState::kWritten : PlanState::kAbsent;
  }
  if (!is_unwritten(source, definition)) {
    return PlanState::kWritten;
  }
  const auto comments = inside_body(source.comments, definition);
  const auto is_marked = [](const Comment& comment) {
    return std::ranges::any_of(comment.lines, marks_no_op);
  };
  const bool stays_empty = comments.empty() || std::ranges::any_of(comments, is_marked) ||
                           is_abstract(source.code(), definition);
  return stays_empty ? PlanState::kEmpty : PlanState::kPlanned;
}

Plan plan_of(const Source& source, const Definition& function, const std::string& path,
             std::string full_name) {
  constexpr std::size_t kMaxNameBytes = 300;
  return {.path = path,
          .line = source.line_of(source.code().offset(function.name_token)),
          .name = shortened(function.name, kMaxNameBytes),
          .full_name = std::move(full_name)};
}

std::vector<Plan> find_plans(const Source& source, const std::string& path) {
  std::vector<Plan> plans;
  std::vector<std::string> names;  // Most files have no plan, and need none.
  for (std::size_t i = 0; i < source.definitions.size(); ++i) {
    if (state_of(source, source.definitions[i]) == PlanState::kPlanned) {
      if (names.empty()) {
        names = full_names(source);
      }
      plans.push_back(plan_of(source, source.definitions[i], path, names[i]));
    }
  }
  return plans;
}

}  // namespace flr::comments
