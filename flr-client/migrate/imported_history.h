// A history as it comes out of a stream. File content goes to the server at once. Revisions and
// listings wait here, so that a stream that turns out to be bad adds no revision.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "flr-client/migrate/differences.h"
#include "flr-client/migrate/lfs_store.h"
#include "flr-client/migrate/spool.h"
#include "lib/api/migration_calls.h"
#include "lib/base/lru_cache.h"
#include "lib/content/chunk_list.h"
#include "lib/content/id.h"
#include "lib/content/revision.h"
#include "lib/content/tree.h"
#include "lib/content/tree_edit.h"
#include "lib/git/stream_input.h"
#include "lib/git/stream_reader.h"
#include "lib/remote/sending.h"
#include "lib/remote/session.h"

namespace flr::client {

class ImportedHistory : public git::Sink {
 public:
  ImportedHistory(const remote::Session& session, LfsStore& lfs) : uploader_(session), lfs_(lfs) {}

  std::size_t add_blob(std::uint64_t size, const git::ReadData& read) override;
  Piece use_blob(std::size_t blob, const std::string& path, const Id& previous) override;
  void add_tree(const NewTree& tree) override;
  void add_revision(const RevisionContent& content,
                    const std::map<std::string, std::string>& sources) override;
  void note_difference(const std::string& name, const std::string& cause) override {
    differences[cause].insert(name);
  }
  void name_blob(std::size_t blob, const std::string& git_id) override;
  void name_revision(const Id& revision, const std::string& git_id) override;

  // Returns once the server has all content.
  void finish_content() { uploader_.finish(); }

  struct Commit {
    Id tree;
    std::vector<Id> parents;
    Spool::Place rest;
  };
  std::unordered_map<Id, Commit> commits;
  std::vector<Id> order;  // Each after its parents.
  std::unordered_map<std::string, Id> revisions_by_git_id;
  Differences differences;

  // Reads a revision back, with its changes. Its branch is empty.
  api::WholeRevision revision(const Id& id);
  // The same without the changes.
  api::WholeRevision description(const Id& id);
  // The content that a git blob became. Returns nullopt if the stream did not have it, or no commit
  // used it.
  [[nodiscard]] std::optional<Piece> content_of(const std::string& git_id) const;

 private:
  std::shared_ptr<const Tree> load_tree(const Id& id) override;
  api::WholeRevision read_commit(const Id& id, std::map<std::string, std::string>& sources);

  struct Blob {
    Piece piece;  // Once it is sent.
    Spool::Place waiting;
  };
  remote::Uploader uploader_;
  LfsStore& lfs_;
  std::unordered_map<std::string, std::size_t> blobs_by_git_id_;
  std::deque<Blob> blobs_;
  std::size_t waiting_blobs_ = 0;
  Spool blob_spool_;

  Spool spool_;
  std::unordered_map<Id, Spool::Place> trees_;
  LruCache<Id, Tree> tree_cache_{32 << 20};
};

}  // namespace flr::client
