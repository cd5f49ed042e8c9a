// Folders and files, as pages and as exact bytes.
#include <fmt/core.h>

#include "fcgi/pages/pages.h"
#include "lib/api/reading.h"
#include "lib/base/text.h"
#include "lib/content/chunker.h"
#include "lib/content/path.h"

namespace flr::web {
namespace {

constexpr std::uint64_t kItemsAPage = 500;
constexpr std::size_t kMostLinesShown = 20'000;

nymph::Array breadcrumbs(const Visit& visit, std::string_view path) {
  nymph::Array crumbs;
  std::string so_far = "files";
  for (const std::string_view name : split(path, '/')) {
    so_far = join_path(so_far, name);
    crumbs.emplace_back(
        nymph::Struct{{"name", printable(name)}, {"link", visit.link_at_revision(so_far)}});
  }
  return crumbs;
}

void describe_file(Visit& visit, const std::string& path, const Entry& file, nymph::Struct& data) {
  data.set("size", human_bytes(file.size));
  data.set("kind", mode_name(file.mode));
  data.set("raw_link", visit.link_at_revision("raw/" + path));
  if (file.size > kSmallFileBytes) {
    data.set("remark", "This file is too large to show here.");
    return;
  }
  const std::optional<std::string> text = decode_text(api::read_file(visit.session(), file));
  if (!text) {
    data.set("remark", "This is a binary file.");
    return;
  }
  nymph::Array lines;
  for (const std::string_view line : typed_lines(*text)) {
    if (lines.size() == kMostLinesShown) {
      data.set("remark", fmt::format("Only the first {} lines are shown.", kMostLinesShown));
      break;
    }
    lines.emplace_back(nymph::Struct{{"number", lines.size() + 1}, {"text", line}});
  }
  data.set("lines", std::move(lines));
}

}  // namespace

nymph::Array folder_rows(Visit& visit, const std::string& folder,
                         const std::vector<api::Item>& items) {
  nymph::Array rows;
  for (const auto& [name, entry] : items) {
    rows.emplace_back(
        nymph::Struct{{"name", printable(name)},
                      {"link", visit.link_at_revision("files/" + join_path(folder, name))},
                      {"kind", mode_name(entry.mode)},
                      {"size", human_bytes(entry.size)}});
  }
  return rows;
}

Response files_page(Visit& visit) {
  const std::string path = visit.part("path");
  const std::uint64_t revision = visit.revision().number;
  const std::uint64_t offset = visit.number("offset");
  const auto found = visit.session().call(api::Browse{revision, path, offset, kItemsAPage});

  const std::string history =
      fmt::format("{}?rev={}&path={}", visit.link("log"), revision, url_escape(path));
  nymph::Struct data{{"crumbs", breadcrumbs(visit, path)},
                     {"revision", revision},
                     {"revision_link", visit.link(fmt::format("rev/{}", revision))},
                     {"history_link", history}};
  const std::string title = path.empty() ? "Files" : printable(path);
  if (found.file) {
    describe_file(visit, path, *found.file, data);
    return visit.page("file", title, std::move(data));
  }
  data.set("items", folder_rows(visit, path, found.items));
  if (!found.items.empty() && offset + found.items.size() < found.total) {
    data.set("next_link", fmt::format("{}?rev={}&offset={}", visit.link("files/" + path), revision,
                                      offset + found.items.size()));
  }
  return visit.page("folder", title, std::move(data));
}

Response raw_file(Visit& visit) {
  const std::string path = visit.part("path");
  const api::Session session = visit.session();
  const api::Browse call{.revision = visit.revision().number, .path = path, .limit = 1};
  const std::optional<Entry> file = session.call(call).file;
  if (!file) {
    throw Error(Code::kNotFound, quote(path) + " is a folder", "", "name a file in it");
  }

  // Whatever a file holds, the browser saves it and never runs it as a page of this site.
  const std::string tag = '"' + file->id.hex() + '"';
  Response response{
      .type = "application/octet-stream",
      .headers = {{"Cache-Control", "private, no-cache"},
                  {"Content-Security-Policy", "default-src 'none'; sandbox"},
                  {"Content-Disposition",
                   "attachment; filename*=UTF-8''" + url_escape(escape_invalid(base_name(path)))},
                  {"ETag", tag}}};
  if (visit.request.if_none_match == tag) {
    response.status = 304;
    return response;
  }
  // A small file is read before the head goes out, so that damage gives a proper error.
  if (file->size <= kSmallFileBytes) {
    response.body = api::read_file(session, *file);
    return response;
  }
  response.length = file->size;
  response.stream = [=](const Writer& write) { api::stream_file(session, *file, write); };
  return response;
}

}  // namespace flr::web
