#include "lib/remote/url.h"

#include <uriparser/Uri.h>

#include <memory>
#include <utility>

#include "lib/api/call.h"
#include "lib/base/text.h"
#include "lib/content/path.h"

namespace flr::remote {
namespace {

std::string_view view_of(const UriTextRangeA& range) {
  return {range.first, range.afterLast};
}

}  // namespace

Url Url::parse(std::string_view text) {
  const auto refuse = [text](const char* cause) {
    return Error(Code::kUsage, quote(text) + " is not an FLR address", cause,
                 "write it as flr://HOST[:PORT]/COLLECTION");
  };
  UriUriA uri;
  if (text.empty() ||
      uriParseSingleUriExA(&uri, text.begin(), text.end(), nullptr) != URI_SUCCESS) {
    throw refuse("it is not a well-formed URL");
  }
  const std::unique_ptr<UriUriA, decltype(&uriFreeUriMembersA)> owner(&uri, &uriFreeUriMembersA);

  const std::string scheme = ascii_lower(view_of(uri.scheme));
  if ((scheme != "flr" && scheme != "flrs") || view_of(uri.hostText).empty()) {
    throw refuse("it does not start with flr:// or flrs://, and a host");
  }
  if (uri.userInfo.first != nullptr || uri.query.first != nullptr ||
      uri.fragment.first != nullptr) {
    throw refuse("it may hold only a host, a port and a collection");
  }
  const std::string_view port_text = view_of(uri.portText);
  const std::uint64_t port =
      port_text.empty() ? api::kDefaultPort : parse_number(port_text).value_or(0);
  if (port == 0 || !std::in_range<std::uint16_t>(port)) {
    throw refuse("a port is a number from 1 to 65535");
  }

  Url url{{ascii_lower(view_of(uri.hostText)), static_cast<std::uint16_t>(port)}};
  url.uses_tls = scheme == "flrs";
  for (const UriPathSegmentA* part = uri.pathHead; part != nullptr; part = part->next) {
    if (!url.collection.empty() && !view_of(part->text).empty()) {
      throw refuse("it names something inside a collection");
    }
    url.collection += view_of(part->text);
  }
  return url;
}

std::string Url::server() const {
  return (uses_tls ? "flrs://" : "flr://") + address.text();
}

std::string Url::text() const {
  return collection.empty() ? server() : server() + "/" + collection;
}

std::string url_escape(std::string_view bytes) {
  std::string text(bytes.size() * 3 + 1, '\0');
  const char* end = uriEscapeExA(bytes.begin(), bytes.end(), text.data(), URI_FALSE, URI_FALSE);
  text.resize(end - text.data());
  return text;
}

std::string url_escape_path(std::string_view path) {
  std::string text;
  for (const std::string_view name : split(path, '/')) {
    text = join_path(text, url_escape(name));
  }
  return text;
}

}  // namespace flr::remote
