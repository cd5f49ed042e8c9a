// The dashboard's side of viewers and thumbnails: their addresses, and the data of their templates.
#pragma once

#include "fcgi/visit.h"
#include "lib/web/viewer.h"

namespace flr::web {

Viewing viewing_of(Visit& visit, const std::string& path, const std::optional<Entry>& version);

ShownVersion shown_version(Visit& visit, const std::string& path,
                           const std::optional<Entry>& version, std::uint64_t revision,
                           std::string label);

// Fills parts/thumbnail.html for each of the items of the visit's folder.
std::vector<Data> folder_tiles(Visit& visit, const std::vector<api::Item>& items);

// Fills parts/strip.html with the newest versions of the visit's path. It is empty unless that is a
// file with a thumbnail.
nymph::Array version_strip(Visit& visit);

}  // namespace flr::web
