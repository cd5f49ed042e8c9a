// The ignore rules in force in one folder: its own, then those of the folders above it.
// In one folder, .flrignore has the last word over .gitignore. All that lies in another repository
// counts as ignored too. Threads: any.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "flr-client/workcopy/index.h"
#include "lib/content/glob.h"
#include "lib/os/disk.h"

namespace flr::client {

class Ignores {
 public:
  // The rules above the root: none. It also carries the ignore files that lie outside the view.
  explicit Ignores(Index& index);

  // The rules in force inside `folder`, where this holds for the folder above it. A caller that has
  // listed it may know that the disk has none there.
  [[nodiscard]] Ignores inside(Disk& disk, const std::string& folder,
                               bool may_have_rules = true) const;
  // The rules in force for `path`: those inside the folder that holds it. This holds above the
  // root.
  [[nodiscard]] Ignores around(Disk& disk, std::string_view path) const;

  // `path` lies directly in this folder. Nothing in an ignored folder can be taken back.
  [[nodiscard]] bool ignores(std::string_view path, bool is_folder) const;
  // The git clone or working copy that this folder is, or lies in. Empty if there is none.
  [[nodiscard]] const std::string& repository() const { return repository_; }

 private:
  struct Level {
    std::string folder;
    IgnoreRules rules;
    std::shared_ptr<const Level> above;
  };

  std::shared_ptr<const std::map<std::string, std::string>> outside_view_;  // Text by path.
  std::shared_ptr<const Level> innermost_;
  bool everything_ = false;
  std::string repository_;
};

// Why an untracked file or folder is left out, as in "an ignore rule matches it". Nothing if it is
// not, or is not on the disk.
std::optional<std::string> why_ignored(Index& index, Disk& disk, const std::string& path);

}  // namespace flr::client
