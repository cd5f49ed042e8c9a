// The mark on a stale comment.
#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace flr::comments {

// Hashes by which a comment is found again after a change.
struct Likeness {
  std::uint64_t text = 0;   // Of its words.
  std::uint64_t owner = 0;  // Of the name of the definition that it documents, or is inside.
  std::uint64_t code = 0;   // Of the start of the code that it describes.

  auto operator<=>(const Likeness&) const = default;
};

// Marks a comment as stale: it mentions a name that is gone from the code.
struct Flag {
  std::string path;
  std::size_t line = 0;  // The first line of the comment.
  std::string name;
  std::uint64_t since = 0;  // The revision that removed the name.
  // origin_at() of where the comment was when it was flagged. Together with `name` and `since`,
  // this identifies the flag wherever the comment moves.
  std::uint64_t origin = 0;
  bool is_local = false;  // The name was a parameter or variable of the comment's function.
  Likeness likeness;
};

// Hashes a place. It must stay the same in every release, because dismissals are stored under it.
std::uint64_t origin_at(std::string_view path, std::size_t line);

// Sorts by path, line and name. Of flags that agree in all three, only the oldest is kept.
void sort_flags(std::vector<Flag>& flags);

}  // namespace flr::comments
