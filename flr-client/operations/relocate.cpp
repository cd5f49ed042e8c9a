#include "flr-client/operations/relocate.h"

#include <memory>

#include "flr-client/remote/server.h"
#include "flr-client/workcopy/copy_lock.h"
#include "flr-client/workcopy/index.h"
#include "flr-client/workcopy/index_rebuild.h"
#include "flr-client/workcopy/origin.h"
#include "flr-client/workcopy/position.h"
#include "flr-client/workcopy/working_copy.h"
#include "lib/api/history_calls.h"
#include "lib/base/error.h"

namespace flr::client::operations {

RelocateResult relocate(const Context& context, const remote::Url& url) {
  // Only the index is opened, since finishing an earlier operation's work may need the old address.
  const CopyLock lock(context, CopyLock::Kind::kChange);
  const std::unique_ptr<Index> index = open_index(context);
  const Position at = index->positions.get();
  const api::Open::Reply reply =
      Server(url, context.observer).call(api::Open{.known = at.shown(), .merging = at.merging});
  if (reply.uuid != index->setting("uuid")) {
    throw Error(Code::kConflict, "this working copy does not belong to " + url.text(),
                "the collection there is another one", "check the address");
  }
  index->set_setting("url", url.text());
  save_origin(context.root, *index);
  return {lost_revision(reply, at).has_value()};
}

}  // namespace flr::client::operations
