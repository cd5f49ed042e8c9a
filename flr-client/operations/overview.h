// All that a front end shows of a working copy at once: its own changes, and what others have done.
// It changes nothing, and works without the server.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "flr-client/operations/status.h"
#include "flr-client/workcopy/context.h"
#include "lib/api/lock_calls.h"
#include "lib/api/preview_calls.h"
#include "lib/base/error.h"
#include "lib/content/entry.h"
#include "lib/os/disk_file.h"

namespace flr::client::operations {

struct Overview {
  StatusResult status;
  // Why the server could not be asked. All that follows is then unknown.
  std::optional<Error> server_failure;
  std::string user;
  bool may_write = true;
  bool has_new_sight = false;  // An update would remove or fetch files, as rights have changed.
  std::uint64_t head = 0;      // The newest revision of the branch.
  // The files in view of which the head has another version, in byte order. A rename is two.
  std::vector<Change> newer;
  std::vector<api::BrokenLock> broken_locks;
  std::vector<api::Converter> converters;

  // These three return null if there is none for that path.
  [[nodiscard]] const ChangedFile* change_of(std::string_view path) const;
  [[nodiscard]] const ListedLock* lock_of(std::string_view path) const;
  [[nodiscard]] const Change* newer_of(std::string_view path) const;
};

Overview overview(const Context& context);

// Changes whenever an operation, in any process, has recorded something in the working copy. It
// takes no lock, and is cheap enough to ask for twice a second.
Stamp index_stamp(const LocalPath& root);

}  // namespace flr::client::operations
