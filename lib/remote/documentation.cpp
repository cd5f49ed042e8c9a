#include "lib/remote/documentation.h"

#include "lib/api/lock_calls.h"
#include "lib/comments/markdown.h"
#include "lib/comments/settings.h"
#include "lib/content/chunker.h"
#include "lib/remote/fetching.h"
#include "lib/remote/reading.h"
#include "lib/remote/url.h"

namespace flr::remote {

comments::Settings settings_of(const std::vector<api::RuleFile>& files) {
  comments::Settings settings;
  for (const api::RuleFile& file : files) {
    settings.add_file(file.path, file.text);
  }
  return settings;
}

std::vector<Change> source_files(const Session& session, std::uint64_t revision,
                                 const std::vector<std::string>& paths, std::size_t enough) {
  const comments::Settings settings =
      settings_of(session.call(api::RuleFiles{.revision = revision}).files);
  std::vector<Change> files;
  walk_changes(session,
               {.to = revision, .paths = paths, .limit = std::min(enough, api::kPageItems / 4) * 4},
               [&](Change& file) {
                 if (settings.covers(file.path) &&
                     comments::is_worth_scanning(file.path, file.after.value())) {
                   files.push_back(std::move(file));
                 }
                 return files.size() < enough;
               });
  return files;
}

void read_documentation(const Session& session, std::span<const Change> files,
                        const std::function<void(const Change&, comments::FileDocs)>& take) {
  const auto take_next = [&](std::string_view bytes) {
    const Change& file = files.front();
    files = files.subspan(1);
    const auto source = comments::Source::scan(file.path, bytes);
    take(file, source ? comments::docs_of(*source, file.path) : comments::FileDocs());
  };
  // Runs of small files share their round trips.
  while (!files.empty()) {
    std::vector<Id> ids;
    while (ids.size() < files.size() && files[ids.size()].after->size <= kSmallFileBytes) {
      ids.push_back(files[ids.size()].after->id);
    }
    fetch_objects(session, ids,
                  [&](api::Object& /*object*/, std::string_view bytes) { take_next(bytes); });
    if (!files.empty()) {
      take_next(read_file(session, *files.front().after));
    }
  }
}

std::string markdown_section(const comments::FileDocs& docs) {
  return comments::markdown_of(docs, url_escape_path(docs.path));
}

}  // namespace flr::remote
