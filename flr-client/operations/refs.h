// Lists, creates and deletes branches and tags.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "flr-client/workcopy/context.h"
#include "lib/api/branch_calls.h"

namespace flr::client::operations {

enum class RefKind { kBranch, kTag };

struct RefList {
  std::vector<api::RefInfo> refs;
  std::string own_branch;  // The one that the working copy is on.
};

RefList list_refs(const Context& context, RefKind kind);

struct CreateRefRequest {
  RefKind kind = RefKind::kBranch;
  std::string name;
  std::optional<std::string> rev;  // Without it, the working copy's revision.
};

// These two return the revision that the branch or tag is at, or was at.
std::uint64_t create_ref(const Context& context, const CreateRefRequest& request);
std::uint64_t delete_ref(const Context& context, const api::DeleteRef& request);

struct ExemptRequest {
  std::vector<std::string> branches;
  // Whether their changes no longer stand in the way of locks on other branches.
  bool exempt = false;
};

// Changes none of them if one does not exist.
void exempt_branches(const Context& context, const ExemptRequest& request);

}  // namespace flr::client::operations
