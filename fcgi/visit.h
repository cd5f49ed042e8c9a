// One request on its way through a route: who asks, and about what.
#pragma once

#include <initializer_list>
#include <optional>
#include <semaphore>
#include <string>

#include "fcgi/http/request.h"
#include "fcgi/http/response.h"
#include "fcgi/page_cache.h"
#include "lib/api/account_calls.h"
#include "lib/api/history_calls.h"
#include "lib/remote/blame.h"
#include "lib/remote/session.h"
#include "lib/web/data.h"

namespace flr::web {

// What all requests share. Threads: any.
struct Site {
  remote::Link& server;
  std::string url;  // Where people check out from: flr://HOST:PORT.
  // Long uploads and downloads. They may never take all the threads, nor too much memory.
  mutable std::counting_semaphore<> free_transfers{100};
  mutable PageCache pages;
  mutable remote::BlameMemory blames{16 << 20};
};

// For an address. One with an empty value is left out.
using Query = std::initializer_list<std::pair<std::string_view, std::string>>;

class Visit {
 public:
  Visit(const Site& site, Request& request) : site(site), request(request) {}

  // From the route's pattern, or else the body, or else the query. Empty if none has it.
  [[nodiscard]] std::string field(std::string_view name) const;
  // These throw kInvalid. A number that is absent is 0.
  [[nodiscard]] std::string required(std::string_view name) const;
  [[nodiscard]] std::uint64_t number(std::string_view name) const;
  [[nodiscard]] bool flag(std::string_view name) const;
  [[nodiscard]] bool required_flag(std::string_view name) const {
    return !required(name).empty() && flag(name);
  }
  [[nodiscard]] std::string collection() const { return parameter(parts, "collection"); }
  // The field "path", without a slash at either end; as a list, empty for the root.
  [[nodiscard]] std::string path() const;
  [[nodiscard]] std::vector<std::string> paths() const;

  // Its `user` is empty for an anonymous visitor, and for one whose login has expired.
  const api::WhoAmI::Reply& account();
  // Whether that has found a user. It asks nothing of the server.
  [[nodiscard]] bool is_known() const { return account_ && !account_->user.empty(); }
  // Throws kUnauthenticated.
  void require_login();
  // With the visitor's rights, on the collection that the path names or on another.
  const remote::Session& session();
  remote::Session session_on(const std::string& collection);
  template <typename Call>
  typename Call::Reply call(Call request) {
    return session().call(std::move(request));
  }
  const api::Open::Reply& standing();

  // What the field "rev" names; the head of the default branch without it.
  const api::Resolve::Reply& resolved();
  std::uint64_t revision() { return resolved().revision.number; }

  // The address of one of the collection's pages. `rest` is not yet escaped.
  [[nodiscard]] std::string link(std::string_view rest, Query query = {}) const;
  // The same, keeping ?rev=.
  [[nodiscard]] std::string link_at_revision(std::string_view rest) const;
  // This request's own, with some of its query replaced.
  [[nodiscard]] std::string link_with(Query changes) const;

  // Forms carry this, to show that they came from this site. Empty without a login cookie.
  [[nodiscard]] std::string csrf_token() const;
  // Held for as long as a long transfer takes. Throws kBusy.
  [[nodiscard]] std::shared_ptr<void> transfer_slot() const;

  // The template in the site's frame. Escaping is the template's job, never the caller's.
  Response page(std::string_view name, std::string_view title, Data data);

  const Site& site;
  Request& request;
  Parameters parts;
  std::string next_page;  // Where a list goes on: a link on a page, and a header in the API.

  bool is_provisional = false;  // The page lacks something that may be there in a moment.

 private:
  std::optional<api::WhoAmI::Reply> account_;
  std::optional<remote::Session> session_;
  std::optional<api::Open::Reply> standing_;
  std::optional<api::Resolve::Reply> resolved_;
};

}  // namespace flr::web
