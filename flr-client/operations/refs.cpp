#include "flr-client/operations/refs.h"

#include "flr-client/workcopy/working_copy.h"
#include "lib/api/history_calls.h"
#include "lib/base/error.h"
#include "lib/base/text.h"
#include "lib/remote/reading.h"

namespace flr::client::operations {

RefList list_refs(const Context& context, RefKind kind) {
  WorkingCopy copy(context, WorkingCopy::Use::kRead);
  RefList list{remote::all_refs(copy.server().session()), copy.position().branch};
  std::erase_if(list.refs,
                [kind](const api::RefInfo& ref) { return ref.is_tag != (kind == RefKind::kTag); });
  return list;
}

std::uint64_t create_ref(const Context& context, const CreateRefRequest& request) {
  WorkingCopy copy(context, WorkingCopy::Use::kRead);
  const std::uint64_t revision = copy.revision_or_own(request.rev);
  copy.server().call(api::CreateRef{request.name, request.kind == RefKind::kTag, revision});
  return revision;
}

std::uint64_t delete_ref(const Context& context, const api::DeleteRef& request) {
  WorkingCopy copy(context, WorkingCopy::Use::kRead);
  // The server has a better refusal for the default branch.
  if (!request.is_tag && request.name == copy.position().branch &&
      request.name != copy.server().call(api::Resolve{}).branch) {
    throw Error(Code::kConflict, "cannot delete the branch " + quote(request.name),
                "this working copy is on it", {Reason::kDeletingOwnBranch});
  }
  return copy.server().call(request).revision;
}

void exempt_branches(const Context& context, const ExemptRequest& request) {
  WorkingCopy copy(context, WorkingCopy::Use::kRead);
  for (const std::string& branch : request.branches) {
    copy.server().call(api::Resolve::head_of(branch));
  }
  for (const std::string& branch : request.branches) {
    copy.server().call(api::ExemptBranch{branch, request.exempt});
  }
}

}  // namespace flr::client::operations
