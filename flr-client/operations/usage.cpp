#include "flr-client/operations/usage.h"

#include "flr-client/remote/server.h"
#include "lib/base/progress.h"

namespace flr::client::operations {

api::MeasureUsage::Reply measure_usage(const ServerContext& context, const std::string& path) {
  const Server server(context.url, context.observer);
  for (Progress progress(context.observer);;) {
    api::MeasureUsage::Reply usage = server.call(api::MeasureUsage{path});
    if (usage.counted == usage.revisions) {
      return usage;
    }
    progress.report("Reading the history", usage.counted, usage.revisions);
  }
}

}  // namespace flr::client::operations
