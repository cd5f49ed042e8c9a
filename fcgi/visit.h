// What a route's handler is given: one request's fields, its visitor, and a session with the
// server.
#pragma once

#include <filesystem>
#include <initializer_list>
#include <memory>
#include <optional>
#include <semaphore>
#include <string>
#include <string_view>
#include <vector>

#include "fcgi/http/request.h"
#include "fcgi/http/response.h"
#include "fcgi/page_cache.h"
#include "fcgi/poll_pacing.h"
#include "lib/api/account_calls.h"
#include "lib/api/history_calls.h"
#include "lib/api/preview_calls.h"
#include "lib/remote/blame.h"
#include "lib/remote/session.h"
#include "lib/web/data.h"

namespace flr::web {

// What all requests share. Threads: any.
struct Site {
  remote::Link& server;
  std::string url;                  // The server's address in checkout commands: flr://HOST:PORT.
  std::filesystem::path downloads;  // The folder with the Windows client, or empty.
  remote::WebAddress address;       // As users reach the dashboard. Empty if that is not set.
  // Limits how many long uploads and downloads run at once, so that they cannot take all the
  // threads or too much memory. See Visit::transfer_slot().
  mutable std::counting_semaphore<> free_transfers{100};
  mutable PageCache pages;
  mutable PollPacing polls;
  mutable remote::BlameMemory blames{16 << 20};
};

// The query parameters of a link. A parameter with an empty value is left out.
using Query = std::initializer_list<std::pair<std::string_view, std::string>>;

// What the page after a form says. See forms.h.
struct Confirmation {
  std::string text;
  std::string secret;  // A new token, to be copied.
};

// A form that was refused. See forms.h.
struct Refusal {
  Data problem;
  Parameters fields;
  bool is_shown = false;  // The page has that form, and shows the problem there.
};

// Threads: one. What it asks the server, it asks once and remembers.
class Visit {
 public:
  Visit(const Site& site, Request& request) : site(site), request(request) {}

  // Looks in the route's pattern, then in the body, then in the query. Empty if none has the field.
  [[nodiscard]] std::string field(std::string_view name) const;
  // The same, but nullopt if none has it.
  [[nodiscard]] std::optional<std::string> given(std::string_view name) const;
  // Like field(), without blanks at its ends, for what people type: names, revisions and searches.
  [[nodiscard]] std::string trimmed(std::string_view name) const;
  // The field of a <textarea>. Browsers send each line break as CRLF, which would count as two
  // bytes.
  [[nodiscard]] std::string typed_text(std::string_view name) const;
  // The items of a field that holds a list, without blanks at their ends. Empty ones are dropped.
  [[nodiscard]] std::vector<std::string> list(std::string_view name, char separator) const;

  // These throw kInvalid for a malformed value, and the "required" ones for an absent field too.
  // Otherwise an absent number is 0, and an absent flag is false.
  [[nodiscard]] std::string required(std::string_view name) const;
  [[nodiscard]] std::uint64_t number(std::string_view name) const;
  [[nodiscard]] bool flag(std::string_view name) const;
  [[nodiscard]] bool required_flag(std::string_view name) const {
    return !required(name).empty() && flag(name);
  }
  // The collection that the address names. Empty on the pages of the whole site.
  [[nodiscard]] std::string collection() const { return parameter(route_fields, "collection"); }
  // The field "path", without a slash at either end.
  [[nodiscard]] std::string path() const;
  // The same as a list, for calls that filter by paths. It is empty for the root.
  [[nodiscard]] std::vector<std::string> paths() const;

  // Who the visitor is. `user` is empty if they are anonymous, or their login has expired.
  const api::WhoAmI::Reply& account();
  // Whether account() has been called, and found a user. This never calls the server.
  [[nodiscard]] bool is_known_user() const { return account_ && !account_->user.empty(); }
  // Throws kUnauthenticated unless the visitor is logged in.
  void require_login();
  // Sessions that have the visitor's rights: on this page's collection, and on any other.
  const remote::Session& session();
  remote::Session session_on(const std::string& collection);
  template <typename Call>
  typename Call::Reply call(Call request) {
    return session().call(std::move(request));
  }
  // The visitor's role in the collection. Throws if they may not read it.
  const api::Open::Reply& opened();
  // Whether the visitor may change this file, or add one to this folder.
  bool may_write_to(const std::string& path);

  const std::vector<api::Converter>& converters();

  // The revision that the field "rev" names, or else the head of the default branch.
  const api::Resolve::Reply& resolved();
  std::uint64_t revision() { return resolved().revision.number; }

  // The address of one of the collection's pages. `rest` is what follows /c/NAME/, unescaped.
  [[nodiscard]] std::string link(std::string_view rest, Query query = {}) const;
  // The same, with this request's ?rev= if it has one.
  [[nodiscard]] std::string link_at_revision(std::string_view rest) const;
  // This request's address, with some query parameters replaced. An empty value removes one.
  // Replacing a page's place in a list also forgets the pages before it; see views/paging.h.
  [[nodiscard]] std::string link_with(Query changes) const;

  // Says what a form has done, in whole sentences. The API ignores it.
  void confirm(std::string text) { confirmation.text = std::move(text); }
  // Sends the browser to this address after a form, instead of to the one in its field "next".
  void go_on_to(std::string address) { route_fields["next"] = std::move(address); }

  // Forms send this token to prove that they came from this site. Empty without a login cookie.
  [[nodiscard]] std::string csrf_token() const;
  // Keep the result for as long as a long upload or download runs. Throws kBusy if too many do.
  [[nodiscard]] std::shared_ptr<void> transfer_slot() const;

  // Renders templates/NAME.html inside the site's frame. Pass text unescaped: templates escape it.
  // Besides `data`, every template can use:
  //   title, user, is_site_admin, csrf, login_link, next_page, previous_page
  //   here       this page's address, for a form to return to
  //   on_NAME    true, to mark the current tab
  // and on the pages of a collection:
  //   collection, rev, may_write, is_admin, is_archived, is_in_maintenance
  //   base       "/c/NAME"
  //   at         "?rev=REV" or nothing, to append to a link
  Response page(std::string_view name, std::string_view title, Data data);

  const Site& site;
  Request& request;
  Parameters route_fields;  // What ":name" and "*name" in the route's pattern matched.
  // The address of a list's next page, from views/paging.h. It becomes a Link header, and a button
  // on an HTML page.
  std::string next_page;
  Confirmation confirmation;
  std::optional<Refusal> refusal;  // Set if this page is rendered because its form was refused.
  // Set by a handler that left out something which may be ready soon. The page is then not cached.
  bool is_incomplete = false;

 private:
  std::optional<api::WhoAmI::Reply> account_;
  std::optional<remote::Session> session_;
  std::optional<api::Open::Reply> opened_;
  std::optional<api::Resolve::Reply> resolved_;
  std::optional<std::vector<api::Converter>> converters_;
};

}  // namespace flr::web
