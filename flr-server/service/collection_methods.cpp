// The collections as wholes: listing, creating, renaming, archiving and deleting them, and the room
// that they take.
#include <fmt/format.h>

#include "flr-server/service/service.h"
#include "lib/api/account_calls.h"
#include "lib/api/collection_calls.h"
#include "lib/base/text.h"
#include "lib/os/clock.h"

namespace flr::server {
namespace {

// An audit entry names its collection only if the caller has a role there.
void audit_in(const Caller& caller, const std::string& collection, AuditEvent event,
              std::string_view detail = {}) {
  caller.as_admin_of(collection).audit(event, detail);
}

api::CollectionState state_of(Collections& collections, const CatalogEntry& entry) {
  api::CollectionState state{entry.name, entry.is_archived, entry.erase_at, 0, entry.quota};
  try {
    state.stored_bytes = collections.open(entry.name).summary().stored_bytes;
  } catch (const Error&) {
    // A collection whose file is unreadable can still be listed, and deleted.
    state.stored_bytes = 0;
  }
  return state;
}

api::CollectionState change_entry(const Caller& caller,
                                  const std::function<void(CatalogEntry&)>& edit) {
  Collections& collections = caller.all_collections();
  const auto save = [&](const CatalogEntry& entry, const std::string& old_name) {
    caller.accounts().catalog.put(entry, old_name);
  };
  return state_of(collections, *collections.change(caller.envelope.collection, edit, save));
}

api::ListCollections::Reply list_collections(const Caller& caller, api::ListCollections& /*call*/) {
  return {caller.readable_collections()};
}

api::ListCollectionStates::Reply list_states(const Caller& caller,
                                             api::ListCollectionStates& /*call*/) {
  api::ListCollectionStates::Reply reply{.last_backup = caller.paths().time_of_last_backup()};
  for (const Collections::Entry& entry : caller.all_collections().entries()) {
    reply.collections.push_back(state_of(caller.all_collections(), *entry));
  }
  return reply;
}

api::Done create_collection(const Caller& caller, api::CreateCollection& call) {
  const std::string& name = caller.envelope.collection;
  caller.all_collections().create(name, [&](const CatalogEntry& entry) {
    caller.accounts().catalog.put(entry, name);
    caller.accounts().rights.reset(name);
    caller.accounts().rights.set_public(name, call.is_public);
  });
  audit_in(caller, name, AuditEvent::kCollectionCreated, call.is_public ? "public" : "private");
  return {};
}

api::CollectionState edit_collection(const Caller& caller, api::EditCollection& call) {
  CatalogEntry old;
  api::CollectionState state = change_entry(caller, [&](CatalogEntry& entry) {
    old = entry;
    entry.name = call.name.value_or(old.name);
    entry.is_archived = call.archived.value_or(old.is_archived);
    entry.quota = std::min<std::uint64_t>(call.quota.value_or(old.quota), INT64_MAX);
  });
  if (state.name != old.name) {
    audit_in(caller, state.name, AuditEvent::kCollectionRenamed, "from " + old.name);
  }
  if (state.is_archived != old.is_archived) {
    audit_in(
        caller, state.name,
        state.is_archived ? AuditEvent::kCollectionArchived : AuditEvent::kCollectionUnarchived);
  }
  if (state.quota != old.quota) {
    audit_in(caller, state.name, AuditEvent::kQuotaSet,
             state.quota == 0 ? "none" : human_bytes(state.quota));
  }
  return state;
}

// Unlike a rename, a deletion by a former name could hit a collection that the admin did not mean.
void require_present_name(const Caller& caller, const CatalogEntry& entry) {
  if (entry.name != caller.envelope.collection) {
    throw Error(Code::kNotFound, "there is no collection " + quote(caller.envelope.collection),
                "it has been renamed to " + quote(entry.name),
                "use that name, if you mean that collection");
  }
}

api::CollectionState delete_collection(const Caller& caller, api::DeleteCollection& /*call*/) {
  api::CollectionState state = change_entry(caller, [&](CatalogEntry& entry) {
    require_present_name(caller, entry);
    entry.erase_at = entry.erase_at != 0 ? entry.erase_at
                                         : now_seconds() + caller.settings().keep_deleted.count();
  });
  audit_in(caller, state.name, AuditEvent::kCollectionDeleted, "until " + rfc3339(state.erase_at));
  return state;
}

api::CollectionState restore_collection(const Caller& caller, api::RestoreCollection& /*call*/) {
  api::CollectionState state = change_entry(caller, [&](CatalogEntry& entry) {
    if (entry.erase_at != 0 && entry.erase_at <= now_seconds()) {
      throw Error(Code::kConflict, "cannot restore " + quote(entry.name), "it is being erased",
                  "take it from a backup");
    }
    if (std::exchange(entry.erase_at, 0) == 0) {
      throw Error(Code::kConflict, "cannot restore " + quote(entry.name), "it is not deleted",
                  "check the name");
    }
  });
  audit_in(caller, state.name, AuditEvent::kCollectionRestored);
  return state;
}

api::Done erase_collection(const Caller& caller, api::EraseCollection& /*call*/) {
  if (const Collections::Entry entry = caller.all_collections().find(caller.envelope.collection)) {
    require_present_name(caller, *entry);
  }
  caller.erase_collection();
  caller.audit(AuditEvent::kCollectionErased, caller.envelope.collection);
  return {};
}

api::MeasureUsage::Reply measure_usage(const Caller& caller, api::MeasureUsage& call) {
  Collection& collection = caller.whole_collection();
  auto reply =
      collection.read([&](Store& store) { return collection.usage.measure(store, call.path); });
  const CatalogEntry& entry = caller.catalog_entry();
  reply.collection = {entry.name, entry.is_archived, entry.erase_at,
                      collection.summary().stored_bytes, entry.quota};
  return reply;
}

}  // namespace

void add_collection_methods(Service& service) {
  service.add(list_collections);
  service.add(list_states);
  service.add(create_collection);
  service.add(edit_collection);
  service.add(delete_collection);
  service.add(restore_collection);
  service.add(erase_collection);
  service.add(measure_usage);
}

}  // namespace flr::server
