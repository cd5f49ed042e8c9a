// Copies one collection with its packs into a backup, or brings such a copy up to date.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "flr-server/maintenance/verification.h"

namespace flr::server {

// Returns nullopt if the collection's file is missing or unreadable.
std::optional<std::string> uuid_in(const std::filesystem::path& file,
                                   sqlite::Database::Access access);

struct CollectionCopy {
  std::filesystem::path original;
  Storage& original_storage;  // The caller must hold its packs.
  std::filesystem::path copy;
  Storage& copy_storage;

  // Whether there is a copy, and it was sound when it was made. Only such a one can be updated.
  [[nodiscard]] bool has_sound_copy() const;
  // The copy gets its name only once it is complete. All of it is checked. A damaged one replaces
  // no other.
  [[nodiscard]] VerifyResult make(const ReportProgress& progress) const;

  // Throws kConflict if the original is older than the copy, or has gone another way.
  void require_continuation() const;
  // Writes what is new, checks that, and commits it in one transaction if it is sound. Content that
  // the copy has is neither read nor replaced, so damage to the original does not spread to it.
  [[nodiscard]] VerifyResult update(const ReportProgress& progress) const;
};

}  // namespace flr::server
