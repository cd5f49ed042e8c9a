// The table of every address that the dashboard answers.
#pragma once

#include <span>
#include <variant>

#include "fcgi/visit.h"

namespace flr::web {

struct Route {
  using Page = Response (*)(Visit&);
  // Under /api its result is the JSON. As a form's target, it leads on to the field "next".
  using Action = nymph::Value (*)(Visit&);

  std::string_view method;
  // ":name" stands for one segment, and a last "*name" for any number of them.
  std::string_view pattern;
  std::variant<Page, Action> handler;
  int status = 200;
  bool reads_body = false;  // Otherwise the body is a form or JSON, and is read beforehand.
};

std::span<const Route> routes();

}  // namespace flr::web
