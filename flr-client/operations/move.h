// Moves or renames a file or folder, or records that the user has done so.
#pragma once

#include <string>

#include "flr-client/workcopy/context.h"

namespace flr::client::operations {

struct MoveRequest {
  std::string from;
  std::string to;               // If a folder is there, `from` goes into it.
  bool is_to_a_folder = false;  // The same, even if that folder does not exist yet.
};

struct MoveResult {
  std::string from;
  std::string to;
};

MoveResult move(const Context& context, const MoveRequest& request);

}  // namespace flr::client::operations
