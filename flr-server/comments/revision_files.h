// The source files of one revision, with what the index knows about them.
// Threads: one at a time.
#pragma once

#include <chrono>
#include <set>

#include "flr-server/comments/index_file.h"
#include "flr-server/store/collection_view.h"
#include "lib/base/lru_cache.h"

namespace flr::server {

// Scanned files, keyed by content and language. It pays because the version that one revision
// writes is the one that a later revision starts from.
using SourceCache = LruCache<std::string, comments::Source>;

class RevisionFiles : public comments::Surroundings {
 public:
  // `known_settings` are the revision's own, if the caller has them already.
  RevisionFiles(const CollectionView& collection, IndexFile& index, SourceCache& cache,
                std::uint64_t number,
                std::shared_ptr<const comments::Settings> known_settings = nullptr);

  const std::uint64_t revision;
  const Id tree;
  const Ancestry line;  // The revision and its first parents.
  const std::shared_ptr<const comments::Settings> settings;

  // look_up() ignores these paths, because the caller is reviewing newer versions of them.
  std::set<std::string, std::less<>> changed;
  // After this time, look_up() stops reading files, and reports the remaining names as used.
  std::chrono::steady_clock::time_point deadline = std::chrono::steady_clock::time_point::max();

  std::optional<Entry> entry(const std::string& path);
  // Returns the scanned file. Returns null if it is no source file, the settings exclude it, or its
  // content is damaged or purged.
  std::shared_ptr<const comments::Source> source(const std::string& path);
  // What the index has for this file. The revision must be indexed.
  comments::Findings stored_findings(const std::string& path) {
    return index_.findings(line, path);
  }

  // Returns the scanned file together with its stored findings, so its notes have their ids. The
  // revision must be indexed.
  comments::FileVersion read(const std::string& path) override;
  void look_up(std::vector<Name>& names) override;

 private:
  bool is_used(const Name& question);

  const CollectionView collection_;
  IndexFile& index_;
  SourceCache& cache_;
};

}  // namespace flr::server
