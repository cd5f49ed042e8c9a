#include "fcgi/views/previews.h"

#include <fmt/core.h>
#include <sodium/utils.h>

#include "lib/api/branch_calls.h"
#include "lib/base/text.h"
#include "lib/content/path.h"
#include "lib/os/clock.h"

namespace flr::web {
namespace {

std::string data_address(std::string_view thumbnail) {
  constexpr int kVariant = sodium_base64_VARIANT_ORIGINAL;
  std::string text(sodium_base64_encoded_len(thumbnail.size(), kVariant), '\0');
  sodium_bin2base64(text.data(), text.size(),
                    reinterpret_cast<const unsigned char*>(thumbnail.data()), thumbnail.size(),
                    kVariant);
  text.pop_back();
  return fmt::format("data:image/{};base64,{}", api::kThumbnailFormat, text);
}

// The thumbnails that are made already go inside the page, which saves a request for each.
std::vector<Data> tiles_of(Visit& visit, const std::vector<api::Version>& versions) {
  api::FindThumbnails request;
  for (const api::Version& version : versions) {
    request.files.push_back({version.path, version.entry});
  }
  const std::vector<std::string> made = visit.call(std::move(request)).thumbnails;

  std::vector<Data> tiles;
  for (std::size_t i = 0; i < versions.size(); ++i) {
    const auto& [revision, path, entry] = versions[i];
    Data& tile = tiles.emplace_back(
        Data{{"format", format_of(path)}, {"face", entry.is_folder() ? "of-folder" : ""}});
    if (!made.at(i).empty()) {
      tile.set("thumbnail", data_address(made[i]));
      tile.set("is_inline", true);
    } else if (viewing_of(visit, path, entry).media.has_thumbnail()) {
      tile.set("thumbnail", visit.link("thumb/" + path, {{"rev", std::to_string(revision)}}));
      visit.is_incomplete = true;
    }
  }
  return tiles;
}

}  // namespace

Viewing viewing_of(Visit& visit, const std::string& path, const std::optional<Entry>& version) {
  return {path, version, visit.converters()};
}

ShownVersion shown_version(Visit& visit, const std::string& path,
                           const std::optional<Entry>& version, std::uint64_t revision,
                           std::string label) {
  const Viewing viewing = viewing_of(visit, path, version);
  if (!viewing.has_viewer()) {
    return {};
  }
  const std::string rev = std::to_string(revision);
  return {viewing, std::move(label),
          viewing.is_converted ? visit.link("converted/" + path, {{"rev", rev}})
                               : visit.link("raw/" + path, {{"rev", rev}, {"preview", "1"}}),
          visit.link("raw/" + path, {{"rev", rev}}), version->size};
}

std::vector<Data> folder_tiles(Visit& visit, const std::vector<api::Item>& items) {
  std::vector<api::Version> versions;
  versions.reserve(items.size());
  for (const api::Item& item : items) {
    versions.push_back({visit.revision(), join_path(visit.path(), item.name), item.entry});
  }
  std::vector<Data> tiles = tiles_of(visit, versions);
  for (std::size_t i = 0; i < items.size(); ++i) {
    tiles[i].set("link", visit.link_at_revision("files/" + versions[i].path));
    tiles[i].set("caption", printable(items[i].name));
  }
  return tiles;
}

nymph::Array version_strip(Visit& visit) {
  constexpr std::uint64_t kVersionsShown = 50;
  if (visit.path().empty() || !viewing_of(visit, visit.path(), Entry()).media.has_thumbnail()) {
    return {};
  }
  // A later page of the history goes on from where the one before it ended.
  const std::uint64_t before = visit.number("before");
  const auto newest = visit.call(
      api::Log{.revision = visit.revision(), .path = visit.path(), .before = before, .limit = 1});
  std::vector<api::VersionInfo> found;
  try {
    for (const api::Revision& revision : newest.revisions) {
      found = visit.call(api::FileVersions{revision.number, visit.path(), kVersionsShown}).versions;
    }
  } catch (const Error& error) {
    // The file is deleted there, or has another name.
    if (error.code() != Code::kNotFound) {
      throw;
    }
  }

  std::vector<api::Version> versions;
  std::ranges::transform(found, std::back_inserter(versions), &api::VersionInfo::version);
  nymph::Array strip;
  for (Data& tile : tiles_of(visit, versions)) {
    const api::VersionInfo& info = found[strip.size()];
    const std::uint64_t number = info.revision.number;
    tile.set("link", visit.link(fmt::format("rev/{}", number), {{"file", info.version.path}}));
    tile.set("caption", fmt::format("#{} · {}", number, age(info.revision.author.time)));
    strip.emplace_back(std::move(tile));
  }
  return strip;
}

}  // namespace flr::web
