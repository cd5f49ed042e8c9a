// The ignore rules in force in one folder: its own, then those of the folders above it.
// In one folder, .flrignore has the last word over .gitignore. Threads: any.
#pragma once

#include <memory>

#include "flr-client/os/disk.h"
#include "lib/content/glob.h"

namespace flr::client {

class Ignores {
 public:
  // The rules in force inside `folder`, where this holds for the folder above it.
  [[nodiscard]] Ignores inside(Disk& disk, const std::string& folder) const;
  // The rules in force for `path`: those inside the folder that holds it.
  static Ignores around(Disk& disk, std::string_view path);

  // `path` lies directly in this folder. Nothing in an ignored folder can be taken back.
  [[nodiscard]] bool ignores(std::string_view path, bool is_folder) const;

 private:
  struct Level {
    std::string folder;
    IgnoreRules rules;
    std::shared_ptr<const Level> above;
  };

  std::shared_ptr<const Level> innermost_;
  bool everything_ = false;
};

}  // namespace flr::client
