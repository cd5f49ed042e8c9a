// Reads a stream in git's fast-import format into revisions and refs, as `git fast-import` would.
#pragma once

#include <map>

#include "lib/api/migration_calls.h"
#include "lib/content/revision.h"
#include "lib/content/tree_edit.h"
#include "lib/git/stream_input.h"

namespace flr::git {

inline constexpr std::string_view kSignatureDropped = "changed: its signature is left out";

// Receives and keeps what is read from the stream. As a TreeSource, it must give back the listings
// that add_tree() was given.
class Sink : public TreeSource {
 public:
  // Takes a file's content, which comes before any path is known for it. Returns a number to pass
  // to use_blob().
  virtual std::size_t add_blob(std::uint64_t size, const ReadData& read) = 0;
  // Says that a blob is the content of `path`, and returns its id and size. `previous` is what the
  // path held before, as a base for a delta.
  virtual Piece use_blob(std::size_t blob, const std::string& path, const Id& previous) = 0;
  virtual void add_tree(const NewTree& tree) = 0;
  // `sources` maps the new path of each renamed file to its old path.
  virtual void add_revision(const RevisionContent& content,
                            const std::map<std::string, std::string>& sources) = 0;
  // Reports that a ref, path or person in the stream was left out or changed. `cause` says what
  // happened to `name`, and why.
  virtual void note_difference(const std::string& name, const std::string& cause) = 0;
  // These report the ids that a blob and a commit had in git. `git_id` is empty if the stream does
  // not give it.
  virtual void name_blob(std::size_t /*blob*/, const std::string& /*git_id*/) {}
  virtual void name_revision(const Id& /*revision*/, const std::string& /*git_id*/) {}
};

// What to do about a malformed author or committer, or a path that FLR cannot hold. In a stream
// from an unknown program, those may mean that the stream is garbled, so they are refused. Git's
// own export only repeats what old repositories really hold, so there they are repaired or left
// out.
enum class Flaws { kRefuse, kMend };

// Reads the whole stream into `sink`. Returns the refs as they are at its end, in byte order of
// their names. A failure throws an Error whose message gives the position in the stream.
std::vector<api::WholeRef> read_stream(ByteSource source, Sink& sink, Flaws flaws = Flaws::kRefuse);

}  // namespace flr::git
