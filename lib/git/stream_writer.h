// Writes revisions and refs in git's fast-import format.
#pragma once

#include <functional>
#include <unordered_map>

#include "lib/api/migration_calls.h"

namespace flr::git {

class StreamWriter {
 public:
  using Write = std::function<void(std::string_view)>;
  // Hands all of a file's bytes to `write`.
  using ReadFile = std::function<void(const Entry& file, const Write& write)>;

  // `refs` are all that the stream will end with, under names that git accepts.
  StreamWriter(std::vector<api::WholeRef> refs, ReadFile read, Write write);

  // Whether add() would read this file.
  [[nodiscard]] bool lacks(const Entry& file) const { return !marks_.contains(file.id); }
  // Each after its parents; throws kConflict otherwise.
  void add(const api::WholeRevision& revision);
  void finish();

 private:
  std::uint64_t mark_of(const Id& id) const;
  void add_blob(const Entry& file);
  std::string file_commands(const std::vector<Change>& changes);
  void add_tag(const api::Annotation& annotation, std::uint64_t& target);

  const std::vector<api::WholeRef> refs_;  // In byte order of their names.
  const ReadFile read_;
  const Write write_;
  std::unordered_map<Id, std::uint64_t> marks_;  // Of blobs and commits.
  std::uint64_t last_mark_ = 0;
};

}  // namespace flr::git
