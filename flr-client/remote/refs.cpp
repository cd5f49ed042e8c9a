#include "flr-client/remote/refs.h"

#include <algorithm>

namespace flr::client {

std::vector<api::RefInfo> fetch_refs(const Server& server) {
  std::vector<api::RefInfo> refs;
  for (bool more = true; more;) {
    api::ListRefs::Reply page = server.call(api::ListRefs{refs.empty() ? "" : refs.back().name});
    more = page.more && !page.refs.empty();
    std::ranges::move(page.refs, std::back_inserter(refs));
  }
  if (std::ranges::find(refs, api::kDefaultBranch, &api::RefInfo::name) == refs.end()) {
    refs.insert(refs.begin(), {std::string(api::kDefaultBranch)});
  }
  return refs;
}

}  // namespace flr::client
