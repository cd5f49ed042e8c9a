// Works out what the files of a page's upload change, and refuses what would undo someone's work.
#pragma once

#include <string>
#include <vector>

#include "fcgi/visit.h"

namespace flr::web {

struct UploadedFile {
  std::string name;  // As the script gave it. That of an empty folder ends in '/'.
  std::string path;
  std::uint64_t size = 0;
  ChunkList chunks;
};

struct UploadPlan {
  std::vector<Change> changes;
  std::vector<std::string> left_out;  // Ignored, empty or reserved, by the script's names.
  std::size_t unchanged = 0;
  // Pairs of a file's name and its newest version, which the script passes on with that file's
  // chunks.
  nymph::Array replaced;
};

// With the field "only_check" the files have no chunks yet. The plan then has placeholders for
// those that are sure to have changed. The field "replace" accepts the very refusal that it came
// from.
UploadPlan plan_upload(Visit& visit, const std::string& branch, std::vector<UploadedFile> files);

// For example: "'a', 'b', 'c' and 4 more".
std::string some_names(const std::vector<std::string>& names, std::size_t at_most);

}  // namespace flr::web
