// The replies that are not pages: news for the open pages, files' content, styles and scripts.
#include <fmt/core.h>

#include "flr-client/app/pages/comparison.h"
#include "flr-client/app/pages/pages.h"
#include "flr-client/operations/versions.h"
#include "lib/base/embedded.h"
#include "lib/base/text.h"
#include "lib/content/media.h"
#include "lib/content/path.h"
#include "lib/web/file_reply.h"

namespace flr::client::app {

namespace {

// The server's thumbnail or conversion of a version, or a sentence for the viewer to show instead.
Response preview_reply(Visit& visit, const operations::VersionRequest& version) {
  api::GetPreview::Reply preview = operations::preview_version(
      visit.context(), version, parse_name<api::PreviewKind>(visit.field("preview")));
  if (!preview.problem.empty()) {
    return {422, "text/plain; charset=utf-8", preview.problem};
  }
  return {.type = std::string(media_of_format(preview.format).content_type),
          .body = std::move(preview.data),
          .headers = {{"Content-Security-Policy", std::string(web::kSandboxPolicy)}}};
}

}  // namespace

// Server-sent events. The first tells of both parts, since the page may have missed something.
Response event_stream(Visit& visit) {
  const auto stream = [&news = visit.app().news()](const Sink& sink) {
    const News::Presence presence(news);
    for (News::Counts seen; sink.is_open();) {
      const News::Counts now = news.wait(seen, std::chrono::seconds(1));
      const std::string events =
          fmt::format("{}{}", now.content != seen.content ? "data: content\n\n" : "",
                      now.activity != seen.activity ? "data: activity\n\n" : "");
      if (!sink.write(events)) {
        return;
      }
      seen = now;
    }
  };
  return {.type = "text/event-stream", .stream = stream};
}

Response file_content(Visit& visit) {
  const operations::VersionRequest version{visit.field("path"),
                                           parse_name<operations::VersionKind>(visit.field("kind")),
                                           visit.number("rev")};
  if (!visit.field("preview").empty()) {
    return preview_reply(visit, version);
  }
  const std::optional<Entry> file = operations::find_version(visit.context(), version).entry;
  if (!file) {
    throw Error(Code::kNotFound, "there is no such version of " + quote(version.path));
  }
  Response response{.type = std::string(media_of(version.path).content_type),
                    .headers = {{"Content-Security-Policy", std::string(web::kSandboxPolicy)}}};
  if (!visit.field("text").empty()) {
    response.body = web::table_text(read_whole(visit, version));
    return response;
  }
  if (!visit.field("save").empty()) {
    response.headers["Content-Disposition"] =
        "attachment; filename*=UTF-8''" + remote::url_escape(base_name(version.path));
  } else if (!visit.field("v").empty()) {
    // That field changes with the content.
    response.headers["Cache-Control"] = "private, max-age=3600";
  }
  response.stream = [root = visit.copy().known().root, version,
                     &news = visit.app().news()](const Sink& sink) {
    const News::Presence presence(news);
    Observer silent;
    operations::read_version({root, silent}, version, [&](std::string_view bytes) {
      if (!sink.write(bytes)) {
        throw Cancelled();
      }
    });
  };
  return response;
}

Response static_file(std::string_view name) {
  constexpr const char* kScript = "text/javascript; charset=utf-8";
  const auto own_script = embedded_files().find(fmt::format("flr-client/app/scripts/{}", name));
  Response response{.headers = {{"Cache-Control", "private, max-age=86400"}}};
  if (own_script != embedded_files().end()) {
    response.type = kScript;
    response.body = own_script->second;
  } else if (const auto module = app_assets().module(name)) {
    response.type = module->content_type;
    response.body = module->compressed;
    response.headers.insert(module->headers.begin(), module->headers.end());
  } else if (name == "shared.js") {
    response.type = kScript;
    response.body = app_assets().script({});
  } else if (name == "app.css") {
    response.type = "text/css; charset=utf-8";
    response.body = app_assets().style_sheet({"messages", "file_list", "workbench", "choosers"});
  } else if (name == "icon.svg") {
    response.type = "image/svg+xml";
    response.body = embedded_files().at("lib/web/static/icon.svg");
  } else {
    throw Error(Code::kNotFound, "there is no such file");
  }
  return response;
}

}  // namespace flr::client::app
