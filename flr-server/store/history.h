// A collection's revisions, and the branches and tags that name them.
// Threads: one at a time, like the connection that it borrows.
#pragma once

#include "flr-server/store/graph.h"
#include "lib/api/history_calls.h"
#include "lib/api/migration_calls.h"

namespace flr::server {

// Part of the storage format.
enum class RefKind { kBranch = 0, kTag = 1, kOther = 2 };

// "refs/tags/v1" is the tag "v1". A ref that is neither a branch nor a tag keeps its full name.
std::pair<std::string, RefKind> split_ref_name(std::string_view full_name);
std::string full_ref_name(std::string_view name, RefKind kind);

struct Branch {
  std::string name;
  std::uint64_t head;
  bool exempt;
};

class History {
 public:
  History(sqlite::Database& database, Graph& graph) : database_(database), graph_(graph) {}

  // The highest revision number.
  std::uint64_t count();
  // These throw kNotFound. Revision 0 exists, and is empty.
  api::Revision revision(std::uint64_t number);  // With its message in UTF-8.
  Id id(std::uint64_t number);
  Id tree(std::uint64_t number);
  Ancestry ancestry(std::uint64_t number) { return ancestry(std::vector{number}); }
  Ancestry ancestry(const std::vector<std::uint64_t>& tips);
  Ancestry first_parents(std::uint64_t number);
  Mainline mainline(std::uint64_t number);
  std::vector<std::uint64_t> parents(std::uint64_t number);
  std::vector<std::uint64_t> merge_bases(const std::vector<std::uint64_t>& mine,
                                         const std::vector<std::uint64_t>& theirs);
  // A revision with only the start of its message, for lists.
  api::Revision summary(std::uint64_t number);

  // Exactly as its id covers it.
  RevisionContent content(std::uint64_t number);
  std::optional<std::uint64_t> number(const Id& id);

  std::string default_branch();
  std::vector<api::Annotation> annotations(std::string_view tag);
  std::vector<Branch> branches();

  std::optional<std::uint64_t> ref(std::string_view name, RefKind kind);
  // Throws kNotFound. The default branch always exists, at first with revision 0.
  std::uint64_t head(std::string_view branch);
  api::Resolve::Reply resolve(std::string_view rev);
  api::Resolve::Reply resolve_branch(std::string_view name);
  // What resolve() takes for this branch or tag, which must exist: its name, or its full name if
  // the other could mean something else, or its revision's number if both are taken.
  std::string unambiguous_name(const std::string& name, RefKind kind);

  // Stores a revision, unless one with its id exists, and returns its number.
  std::uint64_t add(const RevisionContent& content, const std::vector<std::uint64_t>& parents,
                    std::string_view branch, std::string_view account);
  void set_ref(std::string_view name, RefKind kind, std::uint64_t revision);
  void set_annotations(std::string_view tag, const std::vector<api::Annotation>& annotations);
  void set_default_branch(std::string_view name);

 private:
  std::optional<std::pair<std::string, RefKind>> find_ref(std::string_view rev);
  std::optional<std::uint64_t> find_by_id(std::string_view prefix);
  void require(const std::vector<std::uint64_t>& numbers);
  Error unknown_revision(std::string_view rev);

  sqlite::Database& database_;
  Graph& graph_;
};

}  // namespace flr::server
