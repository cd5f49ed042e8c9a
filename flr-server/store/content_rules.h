// Enforces the attributes forbidden, max-size and eol on one commit. Threads: one at a time.
//
// They bind only content that is newly written, so that older files can still be renamed, merged
// and brought back.
#pragma once

#include <map>
#include <unordered_set>

#include "flr-server/store/store.h"
#include "lib/content/attributes.h"

namespace flr::server {

// For each content and ending that has been looked at, whether it has another.
using WrongEndings = std::map<std::pair<Id, Ending>, bool>;

class ContentRules {
 public:
  // Both must outlive this object.
  ContentRules(const api::Commit& request, WrongEndings& known)
      : request_(request), wrong_endings_(known) {}

  // Does the reading that check() will need, so that no other writer has to wait for it.
  void read_ahead(Store& store, const Attributes& attributes);
  // Throws kInvalid or kTooLarge for the first file that breaks a rule. With `only_check` in the
  // request, it does not look at line endings, since the content has yet to arrive.
  void check(Store& store, const Attributes& attributes);

 private:
  bool has_wrong_ending(Store& store, const Entry& file, Ending ending);
  bool is_older_content(Store& store, const Change& change);
  // The merged revision's version of the file, under its old or its new name.
  std::optional<Entry> merged_version(Store& store, const Change& change) const;
  void check_file(Store& store, const Attributes& attributes, const Change& change);

  const api::Commit& request_;
  WrongEndings& wrong_endings_;
  std::unordered_set<Id> replaced_;  // What the changed paths held before.
};

}  // namespace flr::server
