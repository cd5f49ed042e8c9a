// What a path holds in some revision, and a change of that.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "lib/base/bytes.h"
#include "lib/content/chunk_list.h"
#include "lib/content/id.h"

namespace flr {

// Part of the storage format. A symlink's content is its target, and a submodule's the id of a git
// commit, in hex.
enum class Mode : std::uint8_t {
  kFile = 1,
  kExecutable = 2,
  kSymlink = 3,
  kFolder = 4,
  kSubmodule = 5
};

// Submodules come only from git, and are kept to go back there. Most of FLR sees nothing in their
// place.
enum class Submodules { kHide, kShow };

// "file", "executable", "symlink", "folder", "submodule".
std::string_view mode_name(Mode mode);
// As git writes it: "100644".
std::string_view git_mode(Mode mode);

struct Entry {
  Mode mode = Mode::kFile;
  Id id;
  std::uint64_t size = 0;  // Of a folder: the sum over all files below it.

  [[nodiscard]] bool is_folder() const { return mode == Mode::kFolder; }
  [[nodiscard]] bool is_submodule() const { return mode == Mode::kSubmodule; }
  [[nodiscard]] bool is_regular() const { return mode == Mode::kFile || mode == Mode::kExecutable; }
  [[nodiscard]] Piece piece() const { return {id, size}; }

  // Mode, id and size, as folder listings and working copies store them.
  [[nodiscard]] std::string bytes() const;
  // Throws kCorrupt unless mode, kind of id and size fit each other.
  static Entry read(ByteReader& in);
  // The same for a whole string. Nothing if that is empty.
  static std::optional<Entry> from_bytes(std::string_view bytes);
  void check() const;

  bool operator==(const Entry&) const = default;
};

// The entry of a file with this content, of any size.
Entry entry_for(Mode mode, std::string_view content);

struct Change {
  std::string path;
  std::optional<Entry> before;
  std::optional<Entry> after;
  // Of an added file: the deleted path that it continues, if any. For merges, either name may also
  // be in use by another file.
  std::string from;
  bool is_guess = false;  // Nobody declared that rename. flr.compare says it only of doubtful ones.

  [[nodiscard]] const std::string& old_path() const { return from.empty() ? path : from; }
  bool operator==(const Change&) const = default;
};

// New path by old path.
using Renames = std::map<std::string, std::string>;
Renames renames_in(std::span<const Change> changes);

}  // namespace flr
