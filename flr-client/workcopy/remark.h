// One thing that a change does to a note, a planned function or a comment.
#pragma once

#include <string>
#include <vector>

#include "lib/base/named_enum.h"

namespace flr::client {

FLR_NAMED_ENUM(RemarkKind, kOpened, kClosed, kPlanned, kWritten, kStale)

struct Remark {
  RemarkKind kind;
  std::string path;
  std::size_t line = 0;
  std::string text;  // These three are set for a note.
  std::string tag;
  std::string owner;
  std::vector<std::string> names;  // The function's name, or the names that make the comment stale.
  std::string full_name;           // The function's name with its class.
};

}  // namespace flr::client
