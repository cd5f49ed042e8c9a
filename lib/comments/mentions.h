// Finds the words in comments that are names from the code, as opposed to plain prose.
#pragma once

#include <string>
#include <vector>

#include "lib/comments/source.h"

namespace flr::comments {

struct Mention {
  // Why the word looks like a name.
  enum class Form {
    kParameter,  // "@param count", and the like.
    kListed,     // "count: ..." starts a line. It counts only if it names a parameter.
    kCode,       // snake_case, camelCase, `quoted` or called().
    kSubject,    // The first word of a Go comment. It counts only if it names what follows.
    kCapitals,   // ALL_CAPITALS. It counts only if the file defines it.
  };

  const Comment* comment;
  std::string_view name;
  Form form;
  std::uint64_t context;  // A hash of the name and its neighbouring words. Rewrapping keeps it.
  bool is_qualified;      // It follows '.' or "::", as in io.TextIOBase.
};

// Returns the mentions in the order of the text. It skips commented-out code, lines that speak of
// the past, and comments that say "flr:not-stale".
std::vector<Mention> find_mentions(const Source& source);

bool is_in_capitals(std::string_view word);

// Hashes the first three lines of a comment.
std::uint64_t hash_of(const Comment& comment);

// The FNV-1a hash. It must stay the same in every release, because dismissals are stored under it.
std::uint64_t lasting_hash(std::string_view bytes, std::uint64_t hash = 0xcbf29ce484222325);

}  // namespace flr::comments
