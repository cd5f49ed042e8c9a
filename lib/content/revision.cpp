#include "lib/content/revision.h"

#include "lib/base/bytes.h"

namespace flr {

Id RevisionContent::id() const {
  std::string bytes(tree.bytes());
  put_varint(bytes, parents.size());
  for (const Id& parent : parents) {
    bytes += parent.bytes();
  }
  for (const Signature* person : {&author, &committer}) {
    put_sized(bytes, person->name);
    put_sized(bytes, person->email);
    put_varint(bytes, static_cast<std::uint64_t>(person->time));
    put_sized(bytes, person->zone);
  }
  put_sized(bytes, encoding);
  put_sized(bytes, message);
  return Id::of(ObjectKind::kRevision, bytes);
}

}  // namespace flr
