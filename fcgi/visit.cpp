#include "fcgi/visit.h"

#include "fcgi/templates.h"
#include "lib/api/account_calls.h"
#include "lib/base/text.h"
#include "lib/content/path.h"

namespace flr::web {

std::uint64_t Visit::number(std::string_view name) const {
  const std::string text = query(name);
  const std::optional<std::uint64_t> number = text.empty() ? 0 : parse_number(text);
  if (!number) {
    throw Error(Code::kInvalid, quote(name) + " takes a number, not " + quote(text), "",
                "correct the address");
  }
  return *number;
}

const std::string& Visit::user() {
  if (user_) {
    return *user_;
  }
  user_.emplace();
  const std::string& token = request.bearer.empty() ? request.cookie : request.bearer;
  try {
    if (!token.empty()) {
      user_ = api::Session(site.server, {token}).call(api::WhoAmI{}).user;
    }
  } catch (const Error& error) {
    if (error.code() != Code::kUnauthenticated) {
      throw;
    }
  }
  return *user_;
}

api::Session Visit::session() {
  // A stale cookie must not shut its owner out of public pages. A wrong header is an error.
  const bool uses_cookie = request.bearer.empty() && !user().empty();
  return {site.server, {uses_cookie ? request.cookie : request.bearer, part("collection")}};
}

api::Revision Visit::revision() {
  return session().call(api::Resolve{query("rev")}).revision;
}

std::string Visit::link(std::string_view rest) const {
  return join_path("/c/" + url_escape(part("collection")), url_escape_path(rest));
}

std::string Visit::link_at_revision(std::string_view rest) const {
  const std::string rev = query("rev");
  return rev.empty() ? link(rest) : link(rest) + "?rev=" + url_escape(rev);
}

Response Visit::page(std::string_view name, std::string_view title, nymph::Struct data) {
  data.set("title", title);
  data.set("user", user_.value_or(""));
  data.set("here", url_escape(request.method == "GET" ? request.target : "/"));
  data.set("collection", part("collection"));
  data.set("overview_link", link_at_revision(""));
  data.set("files_link", link_at_revision("files"));
  data.set("log_link", link_at_revision("log"));
  return {.body = render_page(name, data)};
}

}  // namespace flr::web
