// Remembers a collection's pages for as long as nothing on the server has changed. Threads: any.
//
// Every request still asks the server, which checks the visitor's rights and names its edition.
// Both are part of the key, as is the visitor, so nobody gets another's page or an outdated one.
#pragma once

#include <functional>
#include <string>

#include "fcgi/http/response.h"
#include "lib/base/lru_cache.h"

namespace flr::web {

class Visit;

class PageCache {
 public:
  // For a GET of an address below /c/NAME.
  Response answer(Visit& visit, const std::function<Response()>& render);

 private:
  LruCache<std::string, Response> pages_{32 << 20};
};

}  // namespace flr::web
