// Merges the content of files that both sides changed. Threads: one at a time.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lib/content/attributes.h"
#include "lib/content/entry.h"
#include "lib/merge/merge_sides.h"
#include "lib/merge/text_merge.h"
#include "lib/remote/contents.h"

namespace flr {

// Stands for the base of a file when the true one is not known. No content has this id.
inline const Entry kUnknownBase;

class LineMerger {
 public:
  // A file is not merged by lines if the rules of any of `revisions` say that it needs a lock. They
  // are fetched when they are first needed.
  LineMerger(remote::Contents contents, std::vector<std::uint64_t> revisions)
      : contents_(std::move(contents)), revisions_(std::move(revisions)) {}

  remote::Contents& contents() { return contents_; }

  // Whether a merge by lines is allowed: the file needs no lock under any of its names, and all of
  // its versions are regular files that are small enough.
  bool may_merge(const std::string& path, const Merged& file);
  // Returns nullopt if a version is not lines of text, or if its content is gone from the server.
  std::optional<MergedText> merge(const Sides& sides, std::string_view my_text,
                                  const std::string& their_label);
  // Calls may_merge() and merge(), for a file whose own version too can be read from contents().
  std::optional<MergedText> merge_committed(const std::string& path, const Merged& file);
  // Returns nullopt if the content is gone from the server.
  std::optional<std::string> read(const Entry& entry);

 private:
  bool needs_lock(const std::string& path);

  remote::Contents contents_;
  std::vector<std::uint64_t> revisions_;  // Those whose rules have yet to be fetched.
  std::vector<Attributes> rules_;
};

}  // namespace flr
