// Caches a collection's rendered pages until something changes on the server. Threads: any.
//
// Every request still makes one call to the server. That checks the visitor's rights, and returns a
// value that changes with every write. The key holds that value, the visitor and their role, so
// nobody gets an outdated page or another user's.
#pragma once

#include <functional>
#include <string>

#include "fcgi/http/response.h"
#include "lib/base/lru_cache.h"

namespace flr::web {

class Visit;

class PageCache {
 public:
  // Returns the cached page, or else calls `render`. Only for a GET of an address below /c/NAME.
  Response answer(Visit& visit, const std::function<Response()>& render);

 private:
  LruCache<std::string, Response> pages_{32 << 20};
};

}  // namespace flr::web
