// Thumbnails, and the results of the admin's converters.
#include <fmt/format.h>

#include "flr-server/service/service.h"
#include "flr-server/store/visible.h"
#include "lib/base/text.h"
#include "lib/remote/fetching.h"

namespace flr::server {
namespace {

api::ListConverters::Reply list_converters(const Caller& caller, api::ListConverters& /*call*/) {
  const std::vector<ConverterSettings>& converters = caller.previews().settings().converters;
  return {{converters.begin(), converters.end()}};
}

// Throws as a download of that content would.
void require_readable(Store& store, const Entry& file) {
  require_visible_object(store, file.id);
  store.objects.get_unpurged(file.id);
}

std::string audience_of(const Caller& caller) {
  return caller.catalog_entry().file + ' ' + caller.sight_key();
}

api::GetPreview::Reply get_preview(const Caller& caller, const remote::Session& session,
                                   api::GetPreview& call) {
  const Entry& file = call.file.entry;
  const auto recipe = caller.previews().recipe(call.file, call.kind, audience_of(caller));
  if (!recipe) {
    throw Error(Code::kInvalid, quote(call.file.path) + " has no such preview",
                "the server makes none for that kind of file", "download the file");
  }
  caller.collection().read([&](Store& store) { require_readable(store, file); });
  if (file.size > api::kMaxPreviewedBytes) {
    return {.problem = fmt::format("This file has no preview, since it is larger than {}.",
                                   human_bytes(api::kMaxPreviewedBytes))};
  }
  return caller.previews().get(*recipe, [&](const File& input) {
    remote::stream_file(session, file, [&](std::string_view bytes) { input.write(bytes); });
  });
}

api::FindThumbnails::Reply find_thumbnails(const Caller& caller, api::FindThumbnails& call) {
  if (call.files.size() > api::FindThumbnails::kMaxFiles) {
    throw Error(Code::kTooLarge,
                fmt::format("one call finds at most {} thumbnails", api::FindThumbnails::kMaxFiles),
                "", "split it into several");
  }

  // An empty key finds nothing.
  const std::string audience = audience_of(caller);
  std::vector<std::string> keys;
  caller.collection().read([&](Store& store) {
    for (const api::FileVersion& file : call.files) {
      const auto recipe = caller.previews().recipe(file, api::PreviewKind::kThumbnail, audience);
      const bool is_readable = recipe && is_visible_object(store, file.entry.id) &&
                               store.objects.find_unpurged(file.entry.id);
      keys.push_back(is_readable ? recipe->key : "");
    }
  });
  api::FindThumbnails::Reply reply;
  for (std::optional<std::string>& thumbnail : caller.previews().find(keys)) {
    reply.thumbnails.push_back(std::move(thumbnail).value_or(""));
  }
  return reply;
}

}  // namespace

void add_preview_methods(Service& service) {
  service.add(list_converters);
  service.add(get_preview);
  service.add(find_thumbnails);
}

}  // namespace flr::server
