// A file's exact bytes, and a folder as a zip archive. Both are streamed.
#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <optional>
#include <unordered_set>

#include "fcgi/api/api.h"
#include "fcgi/http/zip_writer.h"
#include "fcgi/pages/pages.h"
#include "lib/base/text.h"
#include "lib/content/chunker.h"
#include "lib/content/media.h"
#include "lib/content/path.h"
#include "lib/content/tree.h"
#include "lib/remote/fetching.h"
#include "lib/remote/reading.h"
#include "lib/web/file_reply.h"

namespace flr::web {
namespace {

// The headers of a download. The browser may save the content or show it as a picture, but can
// never run it as a page of this site.
Response download(std::string_view name, std::string_view type) {
  return {.type = std::string(type),
          .headers = {{"Content-Security-Policy", std::string(kSandboxPolicy)},
                      {"Content-Disposition",
                       "attachment; filename*=UTF-8''" + url_escape(escape_invalid(name))}}};
}

// The bytes from `first` up to, but not including, `end`. If `first` is not below `end`, the file
// has none of the bytes that were asked for.
struct ByteRange {
  std::uint64_t first = 0;
  std::uint64_t end = 0;
};

// Reads a Range header for a file of `size` bytes. Returns nullopt if the header is to be ignored,
// because it is malformed or names several ranges.
std::optional<ByteRange> parse_range(std::string_view header, std::uint64_t size) {
  constexpr std::string_view kUnit = "bytes=";
  const auto ends = split(header.starts_with(kUnit) ? header.substr(kUnit.size()) : "", '-');
  if (ends.size() != 2) {
    return std::nullopt;
  }
  const std::optional<std::uint64_t> first = parse_number(ends[0]);
  const std::optional<std::uint64_t> last = parse_number(ends[1]);

  // "-N" asks for the last N bytes, and "N-" for everything from byte N on.
  if (ends[0].empty() && last) {
    return ByteRange{size - std::min(*last, size), size};
  }
  if (first && ends[1].empty()) {
    return ByteRange{*first, size};
  }
  if (first && last && *first <= *last) {
    return ByteRange{*first, *last < size ? *last + 1 : size};
  }
  return std::nullopt;
}

// Those of these files' ids whose content is purged.
std::unordered_set<Id> purged_among(const remote::Session& session,
                                    const std::vector<Change>& files) {
  std::vector<Id> ids;
  ids.reserve(files.size());
  for (const Change& file : files) {
    ids.push_back(file.after->id);
  }
  return remote::find_gone(session, ids);
}

// A purged file is left out, and named in a notice beside the archive's folder. The
// status has been sent by then, so an error could only cut the archive short.
void write_archive(const remote::Session& session, std::uint64_t revision,
                   const std::string& folder, const std::string& name, ZipWriter& zip) {
  const std::vector<Change> files = remote::compare_all(session, 0, revision, {folder});
  const std::unordered_set<Id> purged = purged_among(session, files);
  remote::Contents contents(session);
  for (const Change& file : files) {
    if (!purged.contains(file.after->id)) {
      contents.expect(*file.after);
    }
  }
  std::string left_out;
  for (const Change& file : files) {
    const std::string path =
        join_path(name, file.path == folder ? base_name(folder) : path_below(folder, file.path));
    if (purged.contains(file.after->id)) {
      left_out += printable(path) + '\n';
      continue;
    }
    const bool is_small = file.after->size <= kSmallFileBytes;
    const std::string bytes = is_small ? contents.read(*file.after) : "";
    zip.start_file(path, *file.after, bytes);
    if (!is_small) {
      remote::stream_file(session, *file.after, [&](std::string_view piece) { zip.add(piece); });
    } else if (file.after->is_regular()) {
      zip.add(bytes);
    }
  }
  for (const api::FolderChange& empty : remote::compare_folders(session, 0, revision, {folder})) {
    zip.start_file(empty.path == folder ? name : join_path(name, path_below(folder, empty.path)),
                   empty_folder(), "");
  }
  if (!left_out.empty()) {
    const std::string notice =
        "These files are not in this archive, because their content was purged:\n\n" + left_out;
    zip.start_file("PURGED-FILES.txt", entry_for(Mode::kFile, notice), "");
    zip.add(notice);
  }
}

// An archive of a tag is named after it. A branch moves, so its archive has the revision's number.
std::string archive_name(Visit& visit) {
  const std::string folder = visit.path();
  const std::uint64_t number = visit.revision();
  std::string version = std::to_string(number);
  for (const api::RefInfo& ref : visit.call(api::ChooseRefs{.revisions = {number}}).refs) {
    if (ref.is_tag && ref.rev == visit.trimmed("rev")) {
      version = ref.name;
      std::ranges::replace(version, '/', '-');
    }
  }
  return fmt::format("{}-{}", folder.empty() ? visit.collection() : base_name(folder), version);
}

// Returns what to call just before the last bytes go out: a download that broke off gives the
// visitor nothing to edit. Nor does a picture or a sound that a page shows.
std::function<void()> download_recorder(Visit& visit) {
  if (visit.request.method != "GET" || visit.flag("preview")) {
    return [] {};
  }
  return fetch_recorder(visit, {visit.path(), visit.revision()});
}

}  // namespace

Response raw_file(Visit& visit) {
  const Entry file = requested_file(visit);
  // Otherwise, reading the file tells that in time.
  const bool may_go_unread = file.size > kSmallFileBytes || !visit.request.if_none_match.empty();
  if (may_go_unread && !remote::find_gone(visit.session(), {&file.id, 1}).empty()) {
    throw Error(Code::kPurged, "cannot download this version of " + quote(visit.path()),
                "its content was purged", "pick another version from the file's history");
  }
  const Media media = media_of(visit.path());
  Response response = download(base_name(visit.path()), media.content_type);
  if (visit.flag("text") && file.size <= kMaxTableBytes) {
    response.body = table_text(remote::read_file(visit.session(), file));
    return response;
  }
  if (visit.flag("preview") && media.kind == MediaKind::kPdf) {
    response.headers["Content-Disposition"].replace(0, std::strlen("attachment"), "inline");
  }
  const std::string tag = '"' + file.id.hex() + '"';
  response.headers.insert({{"Cache-Control", "private, no-cache"},
                           {"Vary", "Cookie, Authorization"},
                           {"ETag", tag},
                           {"Accept-Ranges", "bytes"}});
  if (visit.request.has_cached(tag)) {
    download_recorder(visit)();
    response.status = 304;
    return response;
  }

  // With If-Range, the browser wants a part only if the file is still the one that it started on.
  std::optional<ByteRange> range;
  if (visit.request.if_range.empty() || visit.request.if_range == tag) {
    range = parse_range(visit.request.range, file.size);
  }
  const auto [first, end] = range.value_or(ByteRange{0, file.size});
  if (range) {
    response.status = first < end ? 206 : 416;
    response.headers["Content-Range"] =
        first < end ? fmt::format("bytes {}-{}/{}", first, end - 1, file.size)
                    : fmt::format("bytes */{}", file.size);
  }

  // A small file is read before the headers are sent, so that damage gives an error page.
  const std::uint64_t length = end - std::min(first, end);
  const bool reaches_end = end == file.size && response.status != 416;
  const auto record = reaches_end ? download_recorder(visit) : std::function<void()>([] {});
  if (length <= kSmallFileBytes) {
    remote::stream_file(
        visit.session(), file, [&](std::string_view bytes) { response.body += bytes; }, first,
        length);
    record();
    return response;
  }
  response.length = length;
  response.stream = [=, first = first, session = visit.session(),
                     slot = visit.transfer_slot()](const Writer& write) {
    std::uint64_t left = length;
    const auto pass_on = [&](std::string_view bytes) {
      left -= bytes.size();
      if (left == 0) {
        record();
      }
      write(bytes);
    };
    remote::stream_file(session, file, pass_on, first, length);
  };
  return response;
}

Response folder_archive(Visit& visit) {
  const std::string folder = visit.path();
  const api::Revision revision = visit.resolved().revision;
  remote::require_path(visit.session(), revision.number, folder);
  const std::string name = archive_name(visit);
  Response response = download(name + ".zip", "application/zip");
  response.stream = [=, session = visit.session(), record = download_recorder(visit),
                     slot = visit.transfer_slot()](const Writer& write) {
    ZipWriter zip(write, revision.committer.time);
    write_archive(session, revision.number, folder, name, zip);
    record();
    zip.finish();
  };
  return response;
}

}  // namespace flr::web
