// Reads a stream in git's fast-import format into revisions and refs, as `git fast-import` would.
#pragma once

#include <map>

#include "lib/api/migration_calls.h"
#include "lib/content/revision.h"
#include "lib/content/tree_edit.h"
#include "lib/git/stream_input.h"

namespace flr::git {

// Keeps what the stream has brought so far. As a TreeSource, it gives back the listings.
class Sink : public TreeSource {
 public:
  // A blob comes before any path is known for it. Returns a number for use_blob().
  virtual std::size_t add_blob(std::uint64_t size, const ReadData& read) = 0;
  // `previous` is what the path held before.
  virtual Piece use_blob(std::size_t blob, const std::string& path, const Id& previous) = 0;
  virtual void add_tree(const NewTree& tree) = 0;
  // `sources` has the old path of each renamed file, by its new one.
  virtual void add_revision(const RevisionContent& content,
                            const std::map<std::string, std::string>& sources) = 0;
  // Something in the stream was left out.
  virtual void warn(const std::string& text) = 0;
};

// Returns the refs as the stream leaves them, in byte order of their names. Any failure is an Error
// whose message has the position.
std::vector<api::WholeRef> read_stream(ByteSource source, Sink& sink);

}  // namespace flr::git
