// Reads a stream in git's fast-import format into revisions and refs, as `git fast-import` would.
#pragma once

#include <map>

#include "lib/api/migration_calls.h"
#include "lib/content/revision.h"
#include "lib/content/tree_edit.h"
#include "lib/git/stream_input.h"

namespace flr::git {

inline constexpr std::string_view kSignatureDropped = "changed: its signature is left out";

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
  // A ref, path or person of the stream was left out or changed. `cause` is a sentence about
  // `name`.
  virtual void note_difference(const std::string& name, const std::string& cause) = 0;
  // What the stream says were the ids in git, if it does.
  virtual void name_blob(std::size_t /*blob*/, const std::string& /*git_id*/) {}
  virtual void name_revision(const Id& /*revision*/, const std::string& /*git_id*/) {}
};

// A malformed person, or a path that FLR cannot hold, in a stream from an unknown program may mean
// that it is garbled. Git's own only repeats what old repositories really hold.
enum class Flaws { kRefuse, kMend };

// Returns the refs as the stream leaves them, in byte order of their names. Any failure is an Error
// whose message has the position.
std::vector<api::WholeRef> read_stream(ByteSource source, Sink& sink, Flaws flaws = Flaws::kRefuse);

}  // namespace flr::git
