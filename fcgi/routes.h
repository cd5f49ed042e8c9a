// The table of every address that the dashboard answers.
#pragma once

#include <span>
#include <variant>

#include "fcgi/visit.h"

namespace flr::web {

struct Route {
  // Makes the whole response itself.
  using Page = Response (*)(Visit&);
  // Under /api, its result is sent as JSON. Elsewhere it is the target of a form: the result is
  // dropped, and the browser is redirected to the field "next".
  using Action = nymph::Value (*)(Visit&);

  std::string_view method;
  // The path, without its first slash. ":name" matches one segment, and a final "*name" matches all
  // the rest. Visit::field() returns what they matched.
  std::string_view pattern;
  std::variant<Page, Action> handler;
  int status = 200;  // What the API answers when an Action succeeds.
  // The handler reads the body itself. Otherwise it is parsed as a form or JSON beforehand.
  bool reads_body = false;
  std::uint64_t max_form_bytes = kMaxFormBytes;
};

// The first route that matches a request is used.
std::span<const Route> routes();

}  // namespace flr::web
