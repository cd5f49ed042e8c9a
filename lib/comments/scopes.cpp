#include "lib/comments/scopes.h"

#include "lib/base/text.h"
#include "lib/comments/declarations.h"
#include "lib/comments/markup.h"

namespace flr::comments {
namespace {

using Claim = NameUse::Claim;

bool is_member(const TokenList& code, std::size_t i) {
  const char before = code.mark(i - 1);
  const char earlier = code.mark(i - 2);
  return (before == '.' && earlier != '.') || before == '@' || (before == '>' && earlier == '-') ||
         (before == ':' && earlier == ':');
}

// Whether the word names an argument or a key, as `size` does in f(size=1) and {size: 1}.
bool is_label(const TokenList& code, std::size_t i) {
  return is_one_of(code.mark(i - 1), "({,") && is_one_of(code.mark(i + 1), ":=") &&
         code.mark(i + 2) != code.mark(i + 1);
}

Claim claim_of(const Mention& mention, const Routine& routine) {
  if (mention.form == Mention::Form::kParameter) {
    return Claim::kParameter;
  }
  if (!routine.is_documented || mention.is_qualified || mention.is_called) {
    return Claim::kLoose;
  }
  return mention.is_quoted || mention.form == Mention::Form::kListed ? Claim::kQuoted
                                                                     : Claim::kBare;
}

// Whether callers can still pass the value, although no parameter has its name.
bool is_still_accepted(const NameUse& was, const NameUse& now) {
  const bool is_removed = now.parameters < was.parameters;
  return now.catch_alls > was.catch_alls ||
         (now.takes_keywords && (now.keys > was.keys || (is_removed && now.passes_keywords_on)));
}

}  // namespace

bool is_missing(const NameUse& now) {
  if (now.claim == Claim::kLoose) {
    return !now.is_parameter && !now.is_anywhere && !now.is_shared;
  }
  return !now.is_parameter && (now.claim == Claim::kParameter || !now.is_in_code);
}

bool is_lost(const NameUse& was, const NameUse& now) {
  if (!is_missing(now)) {
    return false;
  }
  if (!was.is_parameter) {
    return was.is_variable && now.claim != Claim::kParameter && !now.is_anywhere && !now.is_shared;
  }
  if (is_still_accepted(was, now)) {
    return false;
  }
  // Prose may go on to mean a field that has the parameter's name, above all one that took its
  // place.
  switch (now.claim) {
    case Claim::kQuoted:
      return now.members <= was.members &&
             (now.parameters >= was.parameters || !now.is_outer_variable);
    case Claim::kBare:
      return now.members == 0 && !now.is_outer_variable;
    default:
      return true;
  }
}

const Routine* Scopes::routine_of(const Mention& mention) {
  if (!mention.may_be_local()) {
    return nullptr;
  }
  const bool has_tags = mention.form == Mention::Form::kParameter;
  const auto [found, is_new] = routines_.try_emplace({mention.comment, has_tags});
  if (is_new) {
    found->second = comments::routine_of(source_, *mention.comment, has_tags);
  }
  return found->second ? &*found->second : nullptr;
}

Scopes::Function& Scopes::function_of(const Routine& routine) {
  const auto [found, is_new] =
      functions_.try_emplace({routine.code, routine.parameters.begin, routine.body.begin});
  Function& function = found->second;
  if (is_new) {
    function.list = parameters_of(routine, source_);
    for (const std::string_view name : function.list.names) {
      function.parameters.insert(source_.key_in_text(name));
    }
  }
  return function;
}

void Scopes::read_body(const Routine& routine, Function& function) {
  // A nested function is read again for each function around it, so limit the total work.
  constexpr std::size_t kMaxReadings = 16;
  const TokenList& code = *routine.code;
  if (function.is_body_read || tokens_read_ > kMaxReadings * source_.code().size()) {
    return;
  }
  function.is_body_read = true;
  tokens_read_ += routine.body.end - routine.body.begin;
  for (std::size_t i = routine.body.begin; i < std::min(routine.body.end, code.size()); ++i) {
    const std::string_view text = source_.key_in_text(code[i]);
    if (code.kind(i) == Kind::kString) {
      for_each_word(text, [&](std::string_view word) {
        function.body[word].keys += word.size() + 2 == text.size() ? 1 : 0;
      });
    } else if (code.is_word(i)) {
      NameUse& use = function.body[text];
      use.members += is_member(code, i) ? 1 : 0;
      use.is_variable |= declares(source_, i) && !is_label(code, i);
      use.is_in_code |= !is_member(code, i) && !is_label(code, i);
      function.passes_keywords_on |= code[i] == function.list.keywords &&
                                     is_one_of(code.mark(i - 1), "*(,") && code.mark(i + 1) != '.';
    }
  }
}

// The names that every function can see are the words outside all functions, the names of
// functions, members such as `self.limit`, and keys in quotes.
void Scopes::read_outer_names() {
  if (shared_names_) {
    return;
  }
  Source::Words& names = shared_names_.emplace();
  const TokenList& code = source_.code();
  for (const TokenRange range : outside_functions(source_)) {
    names.merge(source_.words_in(range));
    for (std::size_t i = range.begin; i < range.end; ++i) {
      if (code.is_word(i) && declares(source_, i)) {
        outer_variables_.insert(source_.key_in_text(code[i]));
      }
    }
  }
  for (std::size_t i = 1; i < code.size(); ++i) {
    if (code.is_word(i) && (is_member(code, i) || code.mark(i + 1) == '(')) {
      names.try_emplace(source_.key_in_text(code[i]), Source::Place::kCode);
    } else if (code.kind(i) == Kind::kString && code[i].size() > 2) {
      names.try_emplace(source_.key_in_text(code[i].substr(1, code[i].size() - 2)),
                        Source::Place::kString);
    }
  }
}

bool Scopes::names_parameter(const Mention& mention) {
  return function_of(*routine_of(mention)).parameters.contains(source_.key_in_text(mention.name));
}

NameUse Scopes::use_of(const Mention& mention) {
  const Routine& routine = *routine_of(mention);
  Function& function = function_of(routine);
  read_body(routine, function);
  read_outer_names();

  const std::string_view key = source_.key_in_text(mention.name);
  const auto found = function.body.find(key);
  NameUse use = found == function.body.end() ? NameUse() : found->second;
  use.claim = claim_of(mention, routine);
  use.is_parameter = function.parameters.contains(key);
  // A body that could not be read may have any name.
  use.is_anywhere = found != function.body.end() || !function.is_body_read;
  use.is_in_code |= !function.is_body_read;
  // Documentation is about what callers see, so a plain word in it hardly means a variable.
  use.is_variable &= mention.form == Mention::Form::kCode &&
                     (!routine.is_documented || has_code_shape(mention.name));
  use.is_shared = shared_names_->contains(key);
  use.is_outer_variable = outer_variables_.contains(key);
  use.parameters = function.list.count;
  // JavaScript's `arguments` takes any values too.
  const bool reads_arguments =
      source_.language.style == Style::kScript && function.body.contains("arguments");
  use.catch_alls = function.list.catch_alls + (reads_arguments ? 1 : 0);
  use.takes_keywords = reads_arguments || !function.list.keywords.empty();
  use.passes_keywords_on = reads_arguments || function.passes_keywords_on;
  return use;
}

bool Scopes::is_near(const Mention& mention) {
  constexpr std::size_t kReach = 60;
  const Comment& comment = *mention.comment;
  if (comment.function != nullptr && routine_of(mention) != nullptr) {
    const NameUse use = use_of(mention);
    return use.is_anywhere || use.is_parameter;
  }
  const std::size_t first =
      comment.next_token - (comment.follows_code ? std::min(comment.next_token, kReach) : 0);
  return source_.words_in({first, first + kReach}).contains(source_.key_in_text(mention.name));
}

}  // namespace flr::comments
