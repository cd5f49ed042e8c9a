#include "fcgi/page_cache.h"

#include <fmt/format.h>

#include "fcgi/visit.h"
#include "lib/os/clock.h"

namespace flr::web {

Response PageCache::answer(Visit& visit, const std::function<Response()>& render) {
  // Pages say "5 minutes ago", so even an unchanged one is made anew now and then.
  constexpr std::int64_t kFreshSeconds = 20;
  constexpr std::size_t kMaxPageBytes = 2 << 20;
  constexpr std::size_t kOverhead = 1024;
  const api::Open::Reply& standing = visit.standing();
  const std::string key = fmt::format(
      "{} {} {} {} {} {}", standing.edition, now_seconds() / kFreshSeconds, name_of(standing.role),
      visit.csrf_token(), to_hex(standing.user), visit.request.target);
  if (const std::shared_ptr<const Response> known = pages_.find(key)) {
    return *known;
  }

  // Downloads depend on more than their address.
  Response page = render();
  const bool is_page = page.status == 200 && !page.stream && page.type == Response().type;
  if (is_page && !visit.is_provisional && page.body.size() <= kMaxPageBytes) {
    pages_.insert(key, std::make_shared<const Response>(page),
                  page.body.size() + 2 * key.size() + kOverhead);
  }
  return page;
}

}  // namespace flr::web
