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

  // `refs` are all the refs that the stream will set at its end. Git must accept their names.
  StreamWriter(std::vector<api::WholeRef> refs, ReadFile read, Write write);

  // Whether this file's content has not been written yet, so that add() would read it.
  [[nodiscard]] bool lacks(const Entry& file) const { return !marks_.contains(file.id); }
  // Writes a revision and its new files. Throws kConflict unless its parents were added before it.
  void add(const api::WholeRevision& revision);
  // Writes the refs and the end of the stream.
  void finish();

 private:
  std::uint64_t mark_of(const Id& id) const;
  void add_blob(const Entry& file);
  std::string file_commands(const std::vector<Change>& changes);
  void add_tag(const api::Annotation& annotation, std::uint64_t& target);

  const std::vector<api::WholeRef> refs_;  // In byte order of their names.
  const ReadFile read_;
  const Write write_;
  std::unordered_map<Id, std::uint64_t> marks_;  // The stream's mark for each blob and commit.
  std::uint64_t last_mark_ = 0;
};

}  // namespace flr::git
