// Decides whether a comment names a parameter or variable that its function has lost.
#pragma once

#include <map>
#include <string>
#include <unordered_map>
#include <unordered_set>

#include "lib/comments/mentions.h"
#include "lib/comments/routines.h"

namespace flr::comments {

// What one version of a function does with a name that its comment mentions. It holds no reference
// to the file, so versions in different files can be compared.
struct NameUse {
  // How the comment writes the name.
  enum class Claim : std::uint8_t {
    kParameter,  // It says that this is a parameter, as @param does.
    kQuoted,     // The function's documentation has it in backticks or the like.
    kBare,       // The function's documentation has it without any markup.
    kLoose,      // It is inside the function, or qualified, so it could well mean something else.
  };
  Claim claim = Claim::kLoose;

  bool is_parameter = false;
  bool is_variable = false;
  bool is_in_code = false;         // As a name of its own, and not as a member or a label.
  bool is_anywhere = false;        // In any way, even inside a string.
  std::uint32_t members = 0;       // How often it follows a '.' or the like.
  std::uint32_t keys = 0;          // How often it is a whole string.
  bool is_shared = false;          // The file has it where every function can see it.
  bool is_outer_variable = false;  // The file declares it outside all functions.

  // These are about the function's whole list of parameters, as in ParameterList.
  std::uint32_t parameters = 0;
  std::uint32_t catch_alls = 0;
  bool takes_keywords = false;
  bool passes_keywords_on = false;
};

// Whether the function has nothing left that the mention could mean. Stale flags stay while it
// holds.
bool is_missing(const NameUse& now);
// Whether the mention meant a parameter or variable, which the change from `was` to `now` took
// away.
bool is_lost(const NameUse& was, const NameUse& now);

// Answers questions about the mentions of one file. `source` must outlive it.
class Scopes {
 public:
  explicit Scopes(const Source& source) : source_(source) {}

  // Returns null if the mention cannot mean a parameter or variable.
  const Routine* routine_of(const Mention& mention);
  // These two need a mention that has a routine. The first is much the quicker.
  bool names_parameter(const Mention& mention);
  NameUse use_of(const Mention& mention);

  // Whether the code that the mention's comment describes contains the name.
  bool is_near(const Mention& mention);

 private:
  struct Function {
    ParameterList list;
    std::unordered_set<std::string_view> parameters;
    bool is_body_read = false;
    std::unordered_map<std::string_view, NameUse> body;
    bool passes_keywords_on = false;
  };

  Function& function_of(const Routine& routine);
  void read_body(const Routine& routine, Function& function);
  void read_outer_names();

  const Source& source_;
  std::map<std::pair<const Comment*, bool>, std::optional<Routine>> routines_;
  std::map<std::tuple<const TokenList*, std::size_t, std::size_t>, Function> functions_;
  std::size_t tokens_read_ = 0;
  std::optional<Source::Words> shared_names_;
  std::unordered_set<std::string_view> outer_variables_;
};

}  // namespace flr::comments
