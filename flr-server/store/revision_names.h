// Turns what a user types for a revision into that revision. The text is tried as a revision
// number, a branch, a tag, a full git ref name, and the start of an id, in that order.
#pragma once

#include <string>

#include "flr-server/store/store.h"

namespace flr::server {

// Answers flr.resolve. An empty `rev` means the default branch. Throws kNotFound, or kInvalid if
// several ids start with `rev`.
api::Resolve::Reply resolve_revision(Store& store, std::string_view rev);
// The same for a name that can only be a branch's.
api::Resolve::Reply resolve_branch(Store& store, std::string_view name);

// Returns a text that resolve_revision() takes to mean this branch or tag, which must exist. That
// is its name if possible, or else its full git name, or else the number of its revision.
std::string unambiguous_name(Store& store, const std::string& name, RefKind kind);

}  // namespace flr::server
