// The words in comments that name code, as opposed to plain prose.
#pragma once

#include <string>
#include <vector>

#include "lib/comments/source.h"

namespace flr::comments {

struct Mention {
  enum class Form {
    kParameter,  // "@param count", and the like.
    kListed,     // "count: ..." at the start of a line, which is code only if it names a parameter.
    kCode,       // snake_case, camelCase, `quoted` or called().
    kSubject,    // The first word of a comment in Go, which is code only if it names what follows.
    kCapitals,   // Which is code only if the file defines it.
  };

  const Comment* comment;
  std::string_view name;
  Form form;
  std::uint64_t context;  // A hash of the name and the words beside it, which rewrapping keeps.
  bool is_qualified;      // As in io.TextIOBase.
};

// In the order of the text. Leaves out lines of code, lines that speak of the past, and comments
// that say "flr:not-stale".
std::vector<Mention> find_mentions(const Source& source);

bool is_in_capitals(std::string_view word);

// Of its first lines.
std::uint64_t hash_of(const Comment& comment);

// FNV-1a. The same in every release, since dismissals are stored under it.
std::uint64_t lasting_hash(std::string_view bytes, std::uint64_t hash = 0xcbf29ce484222325);

}  // namespace flr::comments
