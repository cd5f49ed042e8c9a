#include "flr-client/operations/purge.h"

#include "flr-client/remote/server.h"
#include "flr-client/workcopy/working_copy.h"
#include "lib/remote/waiting.h"

namespace flr::client::operations {

api::JobReport purge(const ServerContext& context, const api::Purge& request) {
  return remote::run_job(Server(context.url, context.observer).session(), request,
                         context.observer);
}

api::JobReport retain(const ServerContext& context, const api::Retain& request) {
  return remote::run_job(Server(context.url, context.observer).session(), request,
                         context.observer);
}

std::vector<std::string> tracked_spellings(const Context& context,
                                           const std::vector<std::string>& paths) {
  return WorkingCopy(context, WorkingCopy::Use::kRead).checked_paths(paths);
}

}  // namespace flr::client::operations
