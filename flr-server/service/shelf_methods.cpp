// Parking uncommitted work. A shelf changes no branch, so locks and folders' rules don't apply.
#include <fmt/core.h>

#include "flr-server/service/limits.h"
#include "flr-server/service/service.h"
#include "flr-server/service/staged_changes.h"
#include "flr-server/store/commit_checks.h"
#include "flr-server/store/hidden_changes.h"
#include "flr-server/store/visible.h"
#include "lib/api/shelf_calls.h"
#include "lib/base/text.h"
#include "lib/content/patch.h"
#include "lib/os/clock.h"

namespace flr::server {
namespace {

constexpr std::size_t kMaxShelves = 5000;

// Returns nullopt if there is no such shelf, or if all of it is hidden.
std::optional<std::string> visible_owner(Store& store, const std::string& name) {
  const bool is_shown = store.lens == nullptr ||
                        std::ranges::count(store.shelves.list(), name, &api::ShelfInfo::name) > 0;
  return is_shown ? store.shelves.owner(name) : std::nullopt;
}

// Deletes the shelf that `shelf` replaces, if any. Throws if its name is taken or there is no room.
void make_room(Store& store, const api::ShelfInfo& shelf, bool replace) {
  const std::optional<std::string> owner = visible_owner(store, shelf.name);
  if (owner && (!replace || *owner != shelf.user)) {
    const std::string taken =
        fmt::format("{} already has a shelf {}", printable(*owner), quote(shelf.name));
    throw *owner == shelf.user ? Error(Code::kExists, taken, "", {Reason::kOwnShelfExists})
                               : Error(Code::kExists, taken, "", "choose another name");
  }
  store.shelves.remove(shelf.name);
  if (store.shelves.owner(shelf.name)) {
    throw Error(Code::kExists, fmt::format("the name {} is taken", quote(shelf.name)), "",
                "choose another name");
  }
  if (store.shelves.count() >= kMaxShelves) {
    throw Error(Code::kTooLarge, fmt::format("a collection holds at most {} shelves", kMaxShelves),
                "", {Reason::kTooManyShelves});
  }
}

// Work can be shelved even if the version that it was made on has been purged since.
void require_content(Store& store, const Change& change) {
  if (change.before && !store.objects.is_purged(change.before->id)) {
    store.objects.require(change.before->piece());
  }
  if (change.after) {
    store.objects.require(change.after->piece());
  }
}

api::ShelfInfo shelve(const Caller& caller, api::Shelve& call) {
  take_staged(caller.peer, call.key, call.staged, call.changes);
  check_changes(call.changes);
  require_visible_changes(caller.collection(), call.changes);
  if (call.message.size() > api::kMaxShelfMessageBytes) {
    throw Error(Code::kTooLarge, "a shelf's message holds at most 2000 bytes", "", "shorten it");
  }
  api::ShelfInfo shelf{call.name,
                       caller.name(),
                       call.branch,
                       call.revision,
                       call.message,
                       now_seconds(),
                       fold_renames(call.changes).size()};
  check_label(shelf.branch, "cannot shelve from that branch");
  caller.collection().write([&](Store& store) {
    shelf.name = shelf.name.empty() ? store.shelves.unused_name() : shelf.name;
    check_label(shelf.name, "cannot create the shelf " + quote(shelf.name));
    make_room(store, shelf, call.replace);
    for (const Change& change : call.changes) {
      require_content(store, change);
    }
    shelf.number = store.shelves.add(shelf, call.changes);
  });
  return shelf;
}

api::ListShelves::Reply list_shelves(const Caller& caller, api::ListShelves& /*call*/) {
  return {caller.collection().read(visible_shelves)};
}

api::ReadShelf::Reply read_shelf(const Caller& caller, api::ReadShelf& call) {
  return caller.collection().read([&](Store& store) {
    if (!store.shelves.exists(call.number)) {
      throw Error(Code::kNotFound, "that shelf has been replaced or deleted", "",
                  {Reason::kNoSuchShelf});
    }
    return store.shelves.page_of_changes(call);
  });
}

api::Done delete_shelf(const Caller& caller, api::DeleteShelf& call) {
  std::optional<std::string> owner;
  caller.collection().write([&](Store& store) {
    owner = visible_owner(store, call.name);
    if (!owner) {
      throw Error(Code::kNotFound, "there is no shelf " + quote(call.name), "",
                  {Reason::kNoSuchShelf});
    }
    if (*owner != caller.name() && caller.role != api::Role::kAdmin) {
      throw Error(Code::kForbidden, "cannot delete the shelf " + quote(call.name),
                  "it belongs to " + printable(*owner), "ask them, or an admin of the collection");
    }
    store.shelves.remove(call.name);
  });
  if (*owner != caller.name()) {
    caller.audit(AuditEvent::kShelfDeleted, fmt::format("{}, of {}", call.name, *owner));
  }
  return {};
}

}  // namespace

void add_shelf_methods(Service& service) {
  service.add(shelve);
  service.add(list_shelves);
  service.add(read_shelf);
  service.add(delete_shelf);
}

}  // namespace flr::server
