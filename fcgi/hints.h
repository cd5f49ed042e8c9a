// How the dashboard's error page says what to do next: in terms of pages and buttons, since its
// reader may have no working copy and no terminal. The JSON API keeps the terminal's wording.
#pragma once

#include <string>

#include "fcgi/visit.h"
#include "lib/base/error.h"

namespace flr::web {

struct BrowserHint {
  std::string text;  // Starts in lower case, and has no full stop at its end.
  // The page where the hint can be followed, and the label of its button. Both may be empty.
  std::string link;
  std::string link_label;
};

// An error that has no reason keeps its own hint. `visit` is the request that failed; the server is
// not asked anything.
BrowserHint browser_hint(const Error& error, const Visit& visit);

}  // namespace flr::web
