// A collection's revisions and their parents. Owns the tables `revisions` and `parents`.
//
// Revisions are numbered from 1 in the order in which they were stored, so a parent always has a
// lower number than its children. They are never changed or deleted. Revision 0 is the empty start.
// A function that is given a revision number throws kNotFound if there is no such revision.
// Threads: one at a time, like the connection that it borrows.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "flr-server/store/graph.h"
#include "flr-server/store/lens.h"
#include "lib/api/history_calls.h"
#include "lib/base/error.h"
#include "lib/sqlite/database.h"

namespace flr::server {

class History {
 public:
  // `graph` is shared by all connections to the same file.
  History(sqlite::Database& database, Graph& graph, TreeSource& trees, Lens* const& lens)
      : database_(database), graph_(graph), trees_(trees), lens_(lens) {}

  // The highest revision number.
  std::uint64_t count();

  // A revision for display: its message and names are converted to UTF-8. Through a lens, all but
  // its number and id is its stand-in's, and its parents are given by their stand-ins.
  api::Revision revision(std::uint64_t number);
  // The same with only the first line of the message, for lists.
  api::Revision summary(std::uint64_t number);
  // A revision exactly as its id covers it, with nothing converted. `number` must not be 0.
  // Through a lens, it must be visible, and its tree and parents are what the lens shows.
  RevisionContent content(std::uint64_t number);
  Id id(std::uint64_t number);
  // The id of the revision's root folder, as far as that is visible.
  Id tree(std::uint64_t number);
  // The same, whatever the lens.
  Id stored_tree(std::uint64_t number);
  // The revision itself if it changes something visible against its first parent, and otherwise
  // that parent's stand-in. Without a lens, every revision is its own.
  std::uint64_t stand_in(std::uint64_t number);
  bool is_visible(std::uint64_t number) { return stand_in(number) == number; }

  // The user who sent the revision. It must exist.
  std::string account(std::uint64_t number);

  // Returns the number of the revision with this id, or nullopt if it is not stored.
  std::optional<std::uint64_t> number(const Id& id);
  // The same for the first hex digits of an id. Throws kInvalid if several ids start with them.
  std::optional<std::uint64_t> find_by_id_prefix(std::string_view prefix);
  // The kNotFound error for a text that names no revision.
  Error unknown_revision(std::string_view rev);

  // Questions about ancestry, which graph.h explains. Their answers are cached for all connections,
  // so they must not be asked about a revision whose transaction has yet to commit.
  Ancestry ancestry(std::uint64_t number) { return ancestry(std::vector{number}); }
  Ancestry ancestry(const std::vector<std::uint64_t>& tips);
  Ancestry first_parents(std::uint64_t number);
  Mainline mainline(std::uint64_t number);
  std::vector<std::uint64_t> parents(std::uint64_t number);
  std::vector<std::uint64_t> merge_bases(const std::vector<std::uint64_t>& mine,
                                         const std::vector<std::uint64_t>& theirs);

  // Rows of (merge, merged parent) for the merges from `first` to `last`, newest first. A merged
  // parent is any parent but the first.
  sqlite::TypedRows<std::uint64_t, std::uint64_t> merges_between(std::uint64_t first,
                                                                 std::uint64_t last);

  // Stores a revision, unless one with its id exists, and returns its number. `branch` is the one
  // that it is committed to, and `account` the user who sent it.
  std::uint64_t add(const RevisionContent& content, const std::vector<std::uint64_t>& parents,
                    std::string_view branch, std::string_view account);

 private:
  // A row of `revisions`, with its texts in the encoding that they were stored in.
  struct StoredRevision {
    api::Revision revision;
    std::string encoding;  // Empty for UTF-8.
  };

  StoredRevision read_stored(std::uint64_t number);
  // The stand-ins of these revisions, each once, and without 0.
  std::vector<std::uint64_t> visible_parents(std::vector<std::uint64_t> parents);
  // Checks that these revisions exist, and makes sure that the graph has them.
  void load_graph(const std::vector<std::uint64_t>& numbers);

  sqlite::Database& database_;
  Graph& graph_;
  TreeSource& trees_;
  Lens* const& lens_;
};

}  // namespace flr::server
