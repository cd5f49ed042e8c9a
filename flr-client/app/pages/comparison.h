// A list of changed files, with the two versions of the one that the field "file" chooses.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "flr-client/app/visit.h"
#include "flr-client/operations/versions.h"
#include "flr-client/workcopy/tracked.h"
#include "lib/web/viewer.h"

namespace flr::client::app {

struct ChangeRow {
  std::string path;   // That of an empty folder ends in '/'.
  std::string state;  // One or two words.
  std::string from;   // The old name of a renamed file.
  std::string obstacle;
};

// How a file's state is called in the app, where a new file needs no adding.
std::string state_in_words(FileStatus status);
ChangeRow row_of_change(const Change& change);

// Sets the variables of parts/change_list.html. Returns the chosen row, or null if there is none.
const ChangeRow* add_change_list(Visit& visit, const std::vector<ChangeRow>& rows, Data& data);

struct Side {
  operations::VersionRequest version;  // With an empty path, there is none.
  std::string label;
};
// Sets the variables of parts/comparison.html. If a version cannot be had, that says why.
void add_comparison(Visit& visit, const Side& before, const Side& after, Data& data);

// The address of a version's content, to show it or to save it.
std::string content_link(Visit& visit, const operations::VersionRequest& version,
                         const operations::VersionFacts& facts);
// For web::viewer_data(). A converter shows only what the server has.
web::ShownVersion shown_version(Visit& visit, const Side& side,
                                const operations::VersionFacts& facts);
// The address of a committed version's thumbnail, or an empty string if that kind of file has none.
std::string thumbnail_link(Visit& visit, const operations::VersionRequest& version);
std::string save_link(Visit& visit, const operations::VersionRequest& version);
// Throws kTooLarge past kMaxTextBytes.
std::string read_whole(Visit& visit, const operations::VersionRequest& version);

}  // namespace flr::client::app
