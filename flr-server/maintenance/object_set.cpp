#include "flr-server/maintenance/object_set.h"

#include "lib/base/error.h"

namespace flr::server {

void ObjectSet::add(ObjectStore& objects, const ObjectRow& row) {
  if (contains(row.number)) {
    return;
  }
  members_.resize(std::max<std::size_t>(members_.size(), row.number + 1));
  members_[row.number] = true;
  if (row.id.kind() == ObjectKind::kList && row.state != ObjectState::kPurged) {
    for (const Piece& piece : parse_list(objects.read(row))) {
      add(objects, piece.id);
    }
  }
  if (bases_ == Bases::kInclude && row.encoding == Encoding::kDelta) {
    if (const std::optional<ObjectRow> base = objects.at(row.base)) {
      add(objects, *base);
    }
  }
}

void ObjectSet::add(ObjectStore& objects, const Id& id) {
  if (const std::optional<ObjectRow> row = objects.find(id)) {
    add(objects, *row);
  } else if (id.kind() == ObjectKind::kList) {
    throw Error(Code::kCorrupt, "stored content is damaged", "a large file's list is missing",
                "run 'flr-server verify', and repair what it finds first");
  }
}

}  // namespace flr::server
