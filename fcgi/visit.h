// One request on its way through a route: who asks, and about what.
#pragma once

#include <optional>
#include <string>

#include "fcgi/http/request.h"
#include "fcgi/http/response.h"
#include "lib/api/history_calls.h"
#include "lib/api/session.h"

namespace flr::web {

// What all requests share. Threads: any.
struct Site {
  api::Link& server;
  std::string url;  // Where people check out from: flr://HOST:PORT.
};

class Visit {
 public:
  Visit(const Site& site, const Request& request) : site(site), request(request) {}

  // A part of the path, by its name in the route's pattern. Empty if the pattern has none.
  [[nodiscard]] std::string part(std::string_view name) const { return parameter(parts, name); }
  [[nodiscard]] std::string query(std::string_view name) const {
    return parameter(request.query, name);
  }
  // 0 if it is absent. Throws kInvalid if it is no number.
  [[nodiscard]] std::uint64_t number(std::string_view name) const;

  // Empty for an anonymous visitor, and for one whose login has expired.
  const std::string& user();

  // With the visitor's rights, on the collection that the path names.
  api::Session session();

  // The revision that ?rev= names; the head of the default branch without it.
  api::Revision revision();

  // The address of one of the collection's pages. `rest` is not yet escaped.
  [[nodiscard]] std::string link(std::string_view rest = {}) const;
  // The same, keeping ?rev=.
  [[nodiscard]] std::string link_at_revision(std::string_view rest) const;

  // The template in the site's frame. Escaping is the template's job, never the caller's.
  Response page(std::string_view name, std::string_view title, nymph::Struct data);

  const Site& site;
  const Request& request;
  Parameters parts;

 private:
  std::optional<std::string> user_;
};

}  // namespace flr::web
