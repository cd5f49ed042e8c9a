#include "lib/content/entry.h"

#include <array>
#include "lib/base/error.h"
#include "lib/content/chunker.h"

namespace flr {

std::string_view mode_name(Mode mode) {
  switch (mode) {
    case Mode::kFile:
      return "file";
    case Mode::kExecutable:
      return "executable";
    case Mode::kSymlink:
      return "symlink";
    case Mode::kFolder:
      return "folder";
    case Mode::kSubmodule:
      return "submodule";
  }
  return "unknown";
}

std::string Entry::bytes() const {
  std::string out(1, static_cast<char>(mode));
  out += id.bytes();
  put_varint(out, size);
  return out;
}

Entry Entry::read(ByteReader& in) {
  const Entry entry{static_cast<Mode>(in.byte()), Id::from_bytes(in.take(Id::kSize)), in.varint()};
  entry.check();
  return entry;
}

std::optional<Entry> Entry::from_bytes(std::string_view bytes) {
  ByteReader in(bytes);
  return in.at_end() ? std::nullopt : std::optional(read(in));
}

void Entry::check() const {
  bool fits = false;
  if (is_regular()) {
    fits = id.kind() == (size > kSmallFileBytes ? ObjectKind::kList : ObjectKind::kChunk);
  } else if (mode == Mode::kSymlink || is_submodule()) {
    fits = id.kind() == ObjectKind::kChunk && size > 0 && size <= kMaxTargetBytes;
  } else if (is_folder()) {
    fits = id.kind() == ObjectKind::kTree;
  }
  if (!fits) {
    throw Error(Code::kCorrupt, "an entry's mode, id and size do not fit each other");
  }
}

Entry entry_for(Mode mode, std::string_view content) {
  if (content.size() <= kSmallFileBytes) {
    return {mode, Id::of(ObjectKind::kChunk, content), content.size()};
  }
  ChunkList chunks = cut_chunks(content, true);
  hash_chunks(content, chunks);
  return {mode, build_lists(std::move(chunks)).back().back().piece.id, content.size()};
}

std::string_view git_mode(Mode mode) {
  constexpr std::array<std::string_view, 5> kModes = {"100644", "100755", "120000", "040000",
                                                      "160000"};
  return kModes.at(static_cast<std::size_t>(mode) - 1);
}

Renames renames_in(std::span<const Change> changes) {
  Renames renames;
  for (const Change& change : changes) {
    if (!change.from.empty()) {
      renames.emplace(change.from, change.path);
    }
  }
  return renames;
}

}  // namespace flr
