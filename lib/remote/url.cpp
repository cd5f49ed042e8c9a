#include "lib/remote/url.h"

#include <fmt/core.h>
#include <re2/re2.h>

#include <cctype>
#include <utility>

#include "lib/api/call.h"
#include "lib/base/text.h"
#include "lib/content/path.h"

namespace flr::remote {

Url Url::parse(std::string_view text) {
  const auto refuse = [text](const char* cause) {
    return Error(Code::kUsage, quote(text) + " is not an FLR address", cause,
                 "write it as flr://HOST[:PORT]/COLLECTION");
  };
  // These are the parts of RFC 3986, and the characters that it allows in them.
  static const RE2 parts(R"((?:([^:/?#]+):)?(?://([^/?#]*@)?(\[[0-9A-Fa-f:.]+\]|[^/?#:\[\]]*))"
                         R"((?::([0-9]*))?)?(/[^?#]*|)([?#].*)?)",
                         RE2::Latin1);
  const auto is_allowed = [](unsigned char byte) {
    return std::isalnum(byte) != 0 || is_one_of(static_cast<char>(byte), "-._~:/?#[]@!$&'()*+,;=%");
  };
  if (text.empty() || !std::ranges::all_of(text, is_allowed)) {
    throw refuse("it is not a well-formed URL");
  }
  std::string scheme;
  std::string user;
  std::string host;
  std::string port_text;
  std::string path;
  std::string rest;
  const bool is_split =
      RE2::FullMatch(std::string(text), parts, &scheme, &user, &host, &port_text, &path, &rest);
  if (!is_split && text.find("://") != std::string_view::npos) {
    throw refuse("it is not a well-formed URL");
  }

  scheme = ascii_lower(scheme);
  if ((scheme != "flr" && scheme != "flrs") || host.empty()) {
    throw refuse("it does not start with flr:// or flrs://, and a host");
  }
  if (!user.empty() || !rest.empty()) {
    throw refuse("it may hold only a host, a port and a collection");
  }
  const std::uint64_t port =
      port_text.empty() ? api::kDefaultPort : parse_number(port_text).value_or(0);
  if (port == 0 || !std::in_range<std::uint16_t>(port)) {
    throw refuse("a port is a number from 1 to 65535");
  }

  std::erase_if(host, [](char byte) { return is_one_of(byte, "[]"); });
  Url url{{ascii_lower(host), static_cast<std::uint16_t>(port)}};
  url.uses_tls = scheme == "flrs";
  for (const std::string_view name : split(path, '/')) {
    if (!url.collection.empty() && !name.empty()) {
      throw refuse("it names something inside a collection");
    }
    url.collection += name;
  }
  return url;
}

std::string Url::server() const {
  return (uses_tls ? "flrs://" : "flr://") + address.text();
}

std::string Url::text() const {
  return collection.empty() ? server() : server() + "/" + collection;
}

WebAddress WebAddress::parse(std::string_view text) {
  const std::string lower = ascii_lower(text);
  const bool is_https = lower.starts_with("https://");
  if (!is_https && !lower.starts_with("http://")) {
    throw Error(Code::kInvalid, quote(text) + " does not start with http:// or https://");
  }
  const std::size_t host = lower.find("//") + 2;
  const std::size_t path = std::min(lower.find('/', host), lower.size());
  WebAddress address{lower.substr(0, path), std::string(text.substr(path))};
  address.prefix.erase(address.prefix.find_last_not_of('/') + 1);
  if (const std::string_view port = is_https ? ":443" : ":80"; address.origin.ends_with(port)) {
    address.origin.erase(address.origin.rfind(':'));
  }
  const auto has_only = [](std::string_view part, std::string_view marks) {
    return std::ranges::all_of(part, [&](unsigned char byte) {
      return std::isalnum(byte) != 0 || is_one_of(static_cast<char>(byte), marks);
    });
  };
  if (path == host || !has_only(address.origin, "/.-_:[]") || !has_only(address.prefix, "/.-_~") ||
      address.prefix.find("//") != std::string::npos) {
    throw Error(Code::kInvalid,
                quote(text) + " is not a host and a path of letters, digits, '.', '-' and '_'");
  }
  return address;
}

std::string url_escape(std::string_view bytes) {
  std::string text;
  for (const char byte : bytes) {
    const auto code = static_cast<unsigned char>(byte);
    const bool is_unreserved = std::isalnum(code) != 0 || is_one_of(byte, "-._~");
    text += is_unreserved ? std::string(1, byte) : fmt::format("%{:02X}", code);
  }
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
