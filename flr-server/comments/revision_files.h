// The source files of one revision, with what the index knows about them.
// Threads: one at a time.
#pragma once

#include <chrono>
#include <set>

#include "flr-server/comments/index_file.h"
#include "flr-server/store/collection.h"
#include "lib/base/lru_cache.h"

namespace flr::server {

// Scanned files by content and language, since a revision's new version is the next one's old.
using SourceCache = LruCache<std::string, comments::Source>;

class RevisionFiles : public comments::Surroundings {
 public:
  // `known_settings` are the revision's own, if the caller has them already.
  RevisionFiles(Collection& collection, IndexFile& index, SourceCache& cache, std::uint64_t number,
                std::shared_ptr<const comments::Settings> known_settings = nullptr);

  const std::uint64_t revision;
  const Id tree;
  const Ancestry line;
  const std::shared_ptr<const comments::Settings> settings;

  // What look_up() passes over, and when it gives up.
  std::set<std::string, std::less<>> changed;
  std::chrono::steady_clock::time_point deadline = std::chrono::steady_clock::time_point::max();

  std::optional<Entry> entry(const std::string& path);
  // Null unless it is a source file that the settings cover, and its content can be had.
  std::shared_ptr<const comments::Source> source(const std::string& path);
  comments::Findings stored_findings(const std::string& path) {
    return index_.findings(line, path);
  }

  // With its history. The revision must be indexed.
  comments::FileVersion read(const std::string& path) override;
  void look_up(std::vector<Name>& names) override;

 private:
  bool is_used(const std::string& name);

  Collection& collection_;
  IndexFile& index_;
  SourceCache& cache_;
};

}  // namespace flr::server
