// Follows files from one revision to another, through the renames that were recorded on the way.
//
// The cost follows the paths that are asked about, however many others were renamed.
// Threads: one at a time, like the store that it borrows.
#pragma once

#include <functional>
#include <set>

#include "flr-server/store/store.h"

namespace flr::server {

struct EarlierName {
  std::string path;
  // True if one of the renames was guessed from similar content, and changed both the file's
  // content and its base name.
  bool is_doubtful = false;
};

class RenameTrail {
 public:
  // Either revision may be the older one, and they may be on different branches.
  RenameTrail(Store& store, std::uint64_t from, std::uint64_t to)
      : store_(store), from_(from), to_(to) {}

  // Returns the path in `from` of the file that `to` has at `path`. Returns nullopt if the file has
  // the same path in both, or is missing from either. Either path may belong to an unrelated file
  // in the other revision.
  std::optional<EarlierName> earlier_name(const std::string& path);
  // Like earlier_name(), but returns `path` itself in place of nullopt.
  std::string name_in_from(const std::string& path);

 private:
  // A walk back along one side, up to the history that both sides share.
  struct Search {
    const Ancestry& other_side;
    // Called with each name that the file may have had in the shared history. Returning true ends
    // the search.
    std::function<bool(const std::string&)> accept;
    bool is_doubtful = false;
    std::set<std::pair<std::uint64_t, std::string>> tried;
  };

  bool trace_back(Search& search, std::uint64_t tip, const std::string& name);
  bool trace_through(Search& search, const Rename& rename);
  std::optional<EarlierName> follow_into_from(const std::string& shared_name);
  bool has_given_up_name(const Rename& rename, std::uint64_t tip);
  std::optional<Entry> file(std::uint64_t revision, const std::string& path);
  const Ancestry& ancestry(std::uint64_t revision);

  Store& store_;
  const std::uint64_t from_;
  const std::uint64_t to_;
  std::map<std::uint64_t, Ancestry> ancestries_;
};

}  // namespace flr::server
