#include "fcgi/page_cache.h"

#include <fmt/format.h>

#include "fcgi/visit.h"
#include "lib/os/clock.h"

namespace flr::web {

Response PageCache::answer(Visit& visit, const std::function<Response()>& render) {
  // Pages say "5 minutes ago", so even an unchanged one is rendered again this often.
  constexpr std::int64_t kFreshSeconds = 20;
  constexpr std::size_t kMaxPageBytes = 2 << 20;
  constexpr std::size_t kEntryOverheadBytes = 1024;
  const api::Open::Reply& opened = visit.opened();
  const std::string key =
      fmt::format("{} {} {} {} {} {} {} {}", visit.request.is_refresh, opened.edition,
                  now_seconds() / kFreshSeconds, name_of(opened.role), opened.may_write,
                  visit.csrf_token(), to_hex(opened.user), visit.request.target);
  if (const std::shared_ptr<const Response> cached = pages_.find(key)) {
    return *cached;
  }

  // Only HTML is cached. A download also depends on headers, such as Range, that the key lacks.
  Response page = render();
  const bool is_page = page.status == 200 && !page.stream && page.type == Response().type;
  if (is_page && !visit.is_incomplete && page.body.size() <= kMaxPageBytes) {
    pages_.insert(key, std::make_shared<const Response>(page),
                  page.body.size() + 2 * key.size() + kEntryOverheadBytes);
  }
  return page;
}

}  // namespace flr::web
