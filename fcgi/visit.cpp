#include "fcgi/visit.h"

#include <algorithm>
#include <utility>

#include "fcgi/assets.h"
#include "fcgi/forms.h"
#include "fcgi/views/paging.h"
#include "lib/api/access_calls.h"
#include "lib/base/bytes.h"
#include "lib/base/text.h"
#include "lib/content/path.h"

namespace flr::web {
namespace {

// Appends `query` to the address, after applying `changes` to it. Empty values are left out.
std::string with_query(std::string address, Parameters query, Query changes) {
  for (const auto& [name, value] : changes) {
    query[std::string(name)] = value;
  }
  char separator = '?';
  for (const auto& [name, value] : query) {
    if (!value.empty()) {
      address += std::exchange(separator, '&') + url_escape(name) + '=' + url_escape(value);
    }
  }
  return address;
}

}  // namespace

std::optional<std::string> Visit::given(std::string_view name) const {
  for (const Parameters* source :
       std::initializer_list<const Parameters*>{&route_fields, &request.form, &request.query}) {
    if (const auto found = source->find(name); found != source->end()) {
      return found->second;
    }
  }
  return std::nullopt;
}

std::string Visit::field(std::string_view name) const {
  return given(name).value_or("");
}

std::string Visit::trimmed(std::string_view name) const {
  return std::string(trim(field(name)));
}

std::string Visit::typed_text(std::string_view name) const {
  std::string text = field(name);
  if (!request.is_for_api()) {
    std::erase(text, '\r');
  }
  return text;
}

std::vector<std::string> Visit::list(std::string_view name, char separator) const {
  std::vector<std::string> items;
  for (const std::string text = field(name); const std::string_view item : split(text, separator)) {
    if (!trim(item).empty()) {
      items.emplace_back(trim(item));
    }
  }
  return items;
}

std::string Visit::required(std::string_view name) const {
  if (trim(field(name)).empty()) {
    throw Error(Code::kInvalid, quote(name) + " is missing", "", "fill it in, and try again");
  }
  return field(name);
}

std::uint64_t Visit::number(std::string_view name) const {
  const std::string text = trimmed(name);
  const std::optional<std::uint64_t> number = text.empty() ? 0 : parse_number(text);
  if (!number) {
    throw Error(Code::kInvalid, quote(name) + " takes a number, not " + quote(text), "",
                "correct it");
  }
  return *number;
}

bool Visit::flag(std::string_view name) const {
  const std::string text = field(name);
  if (!text.empty() && text != "true" && text != "1" && text != "false" && text != "0") {
    throw Error(Code::kInvalid, quote(name) + " takes true or false, not " + quote(text), "",
                "correct it");
  }
  return text == "true" || text == "1";
}

std::string Visit::path() const {
  std::string path = field("path");
  path.erase(path.find_last_not_of('/') + 1);
  return path.erase(0, path.find_first_not_of('/'));
}

std::vector<std::string> Visit::paths() const {
  return path().empty() ? std::vector<std::string>() : std::vector{path()};
}

const api::WhoAmI::Reply& Visit::account() {
  if (account_) {
    return *account_;
  }
  account_.emplace();
  const std::string& token = request.bearer.empty() ? request.cookie : request.bearer;
  try {
    if (!token.empty()) {
      account_ = remote::Session(site.server, {token}).call(api::WhoAmI{});
    }
  } catch (const Error& error) {
    // An expired cookie counts as no login, so that public pages still open. A wrong token in the
    // Authorization header is an error.
    if (error.code() != Code::kUnauthenticated || !request.bearer.empty()) {
      throw;
    }
  }
  return *account_;
}

void Visit::require_login() {
  if (account().user.empty()) {
    throw Error(Code::kUnauthenticated, "you are not logged in", "", "log in, or send a token");
  }
}

remote::Session Visit::session_on(const std::string& collection) {
  const bool uses_cookie = !account().user.empty() && request.bearer.empty();
  return {site.server,
          {uses_cookie ? request.cookie : request.bearer, collection, request.address}};
}

const remote::Session& Visit::session() {
  return session_ ? *session_ : session_.emplace(session_on(collection()));
}

const api::Open::Reply& Visit::opened() {
  return opened_ ? *opened_ : opened_.emplace(call(api::Open{}));
}

bool Visit::may_write_to(const std::string& path) {
  return opened().may_write && call(api::MayWrite{path}).allowed;
}

const std::vector<api::Converter>& Visit::converters() {
  return converters_ ? *converters_ : converters_.emplace(call(api::ListConverters{}).items);
}

const api::Resolve::Reply& Visit::resolved() {
  return resolved_ ? *resolved_ : resolved_.emplace(call(api::Resolve{trimmed("rev")}));
}

std::string Visit::link(std::string_view rest, Query query) const {
  const std::string collection_page = "/c/" + url_escape(collection());
  return with_query(rest.empty() ? collection_page : collection_page + '/' + url_escape_path(rest),
                    {}, query);
}

std::string Visit::link_at_revision(std::string_view rest) const {
  return link(rest, {{"rev", parameter(request.query, "rev")}});
}

std::string Visit::link_with(Query changes) const {
  std::string path;
  for (const std::string& segment : request.segments) {
    path += '/' + url_escape(segment);
  }
  Parameters query = request.query;
  if (std::ranges::any_of(changes,
                          [](const auto& change) { return is_place_field(change.first); })) {
    query.erase("back");
  }
  return with_query(path.empty() ? "/" : path, std::move(query), changes);
}

std::string Visit::csrf_token() const {
  return request.cookie.empty() ? "" : to_hex(sha256("csrf " + request.cookie));
}

std::shared_ptr<void> Visit::transfer_slot() const {
  if (!site.free_transfers.try_acquire()) {
    throw Error(Code::kBusy, "too many large transfers are under way", "", "try again in a moment");
  }
  // The pointer holds nothing. Its deleter gives the slot back when the last copy goes.
  return {nullptr, [&slots = site.free_transfers](void* /*nothing*/) { slots.release(); }};
}

Response Visit::page(std::string_view name, std::string_view title, Data data) {
  const std::string here = request.method == "GET" ? link_with({}) : "/";
  data.set("title", title);
  data.set("user", account_.value_or(api::WhoAmI::Reply()).user);
  data.set("is_site_admin", account_ && account_->admin);
  data.set("csrf", csrf_token());
  data.set("here", here);
  data.set("login_link", with_query("/login", {}, {{"next", here}}));
  data.set("next_page", next_page);
  data.set("previous_page", previous_page(*this));
  data.set(std::string("on_") + std::string(name), true);
  if (!collection().empty()) {
    const std::string rev = parameter(request.query, "rev");
    data.set("collection", collection());
    data.set("base", link(""));
    data.set("rev", rev);
    data.set("at", with_query("", {}, {{"rev", rev}}));
    data.set("may_write", opened().may_write);
    data.set("is_archived", opened().frozen == api::Frozen::kArchived);
    data.set("is_in_maintenance", opened().frozen == api::Frozen::kMaintenance);
    data.set("is_admin", opened().role == api::Role::kAdmin);
  }
  Response response;
  show_outcome_of_form(*this, data, response);
  response.body = dashboard_templates().render_page(name, data);
  return response;
}

}  // namespace flr::web
