// A history as it comes out of a stream. File content goes to the server at once. Revisions and
// listings wait here, so that a stream that turns out to be bad adds no revision.
#pragma once

#include <deque>
#include <unordered_map>
#include <unordered_set>

#include "flr-client/migrate/lfs_store.h"
#include "flr-client/migrate/spool.h"
#include "lib/api/sending.h"
#include "lib/base/lru_cache.h"
#include "lib/git/stream_reader.h"

namespace flr::client {

class ImportedHistory : public git::Sink {
 public:
  // With `lfs`, its content takes the place of pointers.
  ImportedHistory(const api::Session& session, LfsStore* lfs) : uploader_(session), lfs_(lfs) {}

  std::size_t add_blob(std::uint64_t size, const git::ReadData& read) override;
  Piece use_blob(std::size_t blob, const std::string& path, const Id& previous) override;
  void add_tree(const NewTree& tree) override;
  void add_revision(const RevisionContent& content,
                    const std::map<std::string, std::string>& sources) override;
  void warn(const std::string& text) override { warnings.push_back(text); }

  // Returns once the server has all content.
  void finish_content() { uploader_.finish(); }

  struct Commit {
    Id tree;
    std::vector<Id> parents;
    Spool::Place rest;
  };
  std::unordered_map<Id, Commit> commits;
  std::vector<Id> order;  // Each after its parents.
  std::vector<std::string> warnings;

  // With its changes, and no branch.
  api::WholeRevision revision(const Id& id);

 private:
  std::shared_ptr<const Tree> load_tree(const Id& id) override;

  struct Blob {
    Piece piece;  // Once it is sent.
    Spool::Place waiting;
  };
  api::Uploader uploader_;
  LfsStore* lfs_;
  std::deque<Blob> blobs_;
  std::size_t waiting_blobs_ = 0;
  Spool blob_spool_;

  Spool spool_;
  std::unordered_map<Id, Spool::Place> trees_;
  LruCache<Id, Tree> tree_cache_{32 << 20};
};

}  // namespace flr::client
