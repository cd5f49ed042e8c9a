// Parking uncommitted work. A shelf changes no branch, so locks and folders' rules don't apply.
#include <fmt/core.h>

#include "flr-server/service/service.h"
#include "flr-server/store/commit.h"
#include "lib/api/shelf_calls.h"
#include "lib/base/text.h"
#include "lib/content/patch.h"
#include "lib/os/clock.h"

namespace flr::server {
namespace {

constexpr std::size_t kMaxShelves = 5000;

std::optional<std::string> shelf_owner(Store& store, const std::string& name) {
  return store.database.text("SELECT user FROM shelves WHERE name = ?", name);
}

std::string unused_shelf_name(Store& store) {
  const auto last = store.database.number("SELECT seq FROM sqlite_sequence WHERE name = 'shelves'");
  for (std::uint64_t number = last.value_or(0) + 1;; ++number) {
    if (std::string name = fmt::format("shelf-{}", number); !shelf_owner(store, name)) {
      return name;
    }
  }
}

void make_room(Store& store, const api::ShelfInfo& shelf, bool replace) {
  const std::optional<std::string> owner = shelf_owner(store, shelf.name);
  if (owner && (!replace || *owner != shelf.user)) {
    const std::string taken =
        fmt::format("{} already has a shelf {}", printable(*owner), quote(shelf.name));
    throw *owner == shelf.user ? Error(Code::kExists, taken, "", {Reason::kOwnShelfExists})
                               : Error(Code::kExists, taken, "", "choose another name");
  }
  store.database.run("DELETE FROM shelves WHERE name = ?", shelf.name);
  if (store.database.number("SELECT count(*) FROM shelves") >= kMaxShelves) {
    throw Error(Code::kTooLarge, fmt::format("a collection holds at most {} shelves", kMaxShelves),
                "", {Reason::kTooManyShelves});
  }
}

// Work can be shelved even if the version that it was made on has been purged since.
void require_content(Store& store, const Change& change) {
  const auto base = change.before ? store.objects.find(change.before->id) : std::nullopt;
  if (change.before && (!base || base->state != ObjectState::kPurged)) {
    store.objects.require(change.before->piece());
  }
  if (change.after) {
    store.objects.require(change.after->piece());
  }
}

api::ShelfInfo shelve(const Caller& caller, api::Shelve& call) {
  take_staged(caller.peer, call.key, call.staged, call.changes);
  check_changes(call.changes);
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
    shelf.name = shelf.name.empty() ? unused_shelf_name(store) : shelf.name;
    check_label(shelf.name, "cannot create the shelf " + quote(shelf.name));
    make_room(store, shelf, call.replace);
    store.database.run("INSERT INTO shelves VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", shelf.name,
                       shelf.user, shelf.branch, shelf.revision, shelf.message, shelf.created,
                       shelf.files);
    shelf.number = store.database.last_row();
    for (const Change& change : call.changes) {
      require_content(store, change);
      store.database.run("INSERT INTO shelved VALUES (?, ?, ?, ?, ?)", shelf.number, change.path,
                         change.before, change.after, change.from);
    }
  });
  return shelf;
}

api::ListShelves::Reply list_shelves(const Caller& caller, api::ListShelves& /*call*/) {
  return caller.collection().read([&](Store& store) {
    api::ListShelves::Reply reply;
    for (auto rows = store.database.query("SELECT * FROM shelves ORDER BY number DESC");
         rows.next();) {
      reply.shelves.push_back({rows.text(1), rows.text(2), rows.text(3), rows.number(4),
                               rows.text(5), rows.integer(6), rows.number(7), rows.number(0)});
    }
    return reply;
  });
}

api::ReadShelf::Reply read_shelf(const Caller& caller, api::ReadShelf& call) {
  return caller.collection().read([&](Store& store) {
    if (!store.database.number("SELECT 1 FROM shelves WHERE number = ?", call.number)) {
      throw Error(Code::kNotFound, "that shelf has been replaced or deleted", "",
                  {Reason::kNoSuchShelf});
    }
    api::ReadShelf::Reply reply;
    auto rows = store.database.query(
        "SELECT path, before, after, source FROM shelved WHERE shelf = ? AND path > ? ORDER BY "
        "path",
        call.number, call.after);
    while ((reply.more = rows.next()) && reply.changes.size() < api::kPageItems) {
      reply.changes.push_back({rows.text(0), Entry::from_bytes(rows.view(1)),
                               Entry::from_bytes(rows.view(2)), rows.text(3)});
    }
    return reply;
  });
}

api::Done delete_shelf(const Caller& caller, api::DeleteShelf& call) {
  std::optional<std::string> owner;
  caller.collection().write([&](Store& store) {
    owner = shelf_owner(store, call.name);
    if (!owner) {
      throw Error(Code::kNotFound, "there is no shelf " + quote(call.name), "",
                  {Reason::kNoSuchShelf});
    }
    if (*owner != caller.name() && caller.role != api::Role::kAdmin) {
      throw Error(Code::kForbidden, "cannot delete the shelf " + quote(call.name),
                  "it belongs to " + printable(*owner), "ask them, or an admin of the collection");
    }
    store.database.run("DELETE FROM shelves WHERE name = ?", call.name);
  });
  if (*owner != caller.name()) {
    caller.audit("shelf-deleted", fmt::format("{}, of {}", call.name, *owner));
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
