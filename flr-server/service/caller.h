// The user behind one call, and all that a handler can reach on their behalf.
//
// Only admit() makes a Caller, and handlers get no other way to a collection. So whatever limits
// what a user sees of a collection belongs here.
// Threads: one at a time. It must not outlive its call.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "flr-server/service/site.h"
#include "lib/nymph/registry.h"

namespace flr::server {

class Caller {
 public:
  // The check that every call passes. Throws kUnauthenticated or kForbidden if the envelope's token
  // does not meet `need`. A collection that the user may not read throws kNotFound, exactly as one
  // that does not exist.
  static Caller admit(Site& site, nymph::Peer& peer, api::Envelope envelope, api::Need need);

  nymph::Peer& peer;
  api::Envelope envelope;        // If the call needs a role, it has the collection's present name.
  std::string asked_collection;  // As the call named it.
  std::optional<User> user;      // Empty if they are not logged in.
  api::Role role = api::Role::kNone;  // In the call's collection. kNone if the call needs no role.

  // ---- Who is calling.

  // Empty if they are not logged in.
  [[nodiscard]] std::string name() const { return user ? user->name : ""; }
  // The peer's address. Only the dashboard, on the Unix socket, and the office caches that the
  // settings name may give a visitor's in its place.
  [[nodiscard]] std::string address() const;
  // Throws kUnauthenticated if they are not logged in. Calls that need only the role kRead admit
  // anyone to a public collection, so those that act in a user's name must ask. Throws
  // kForbidden for a token that is limited to less than writing here.
  void require_login() const;
  // Whether require_login() would pass.
  [[nodiscard]] bool may_act_as_user() const;

  // Records what they did in the audit log and in the server's log. Never pass it a secret.
  void audit(AuditEvent event, std::string_view detail = {}) const;

  // ---- The call's collection. Only for calls that need a role in it.

  // Both leave out what is hidden from them.
  [[nodiscard]] CollectionView collection() const;
  [[nodiscard]] CommentView comments() const;
  // Null if nothing is hidden from them.
  [[nodiscard]] const Sight* sight() const { return sight_.get(); }
  // Empty if nothing is.
  [[nodiscard]] std::string sight_key() const { return sight_ ? sight_->key() : ""; }
  // For maintenance. Both throw unless they are an admin of the collection.
  [[nodiscard]] Collection& whole_collection() const;
  [[nodiscard]] CommentIndex& whole_index() const;
  [[nodiscard]] const CatalogEntry& catalog_entry() const { return *entry_; }
  [[nodiscard]] api::Frozen frozen() const;
  // Throws kNoSpace unless the collection's quota has room for that many more bytes.
  void require_quota_for(std::uint64_t bytes) const;
  // Where they may write. They must be logged in.
  [[nodiscard]] WriteRules write_rules() const;
  // The same as History's, each read in a snapshot of its own.
  [[nodiscard]] Ancestry ancestry(std::uint64_t revision) const;
  [[nodiscard]] Ancestry first_parents(std::uint64_t revision) const;
  // A text that changes with every write to the collection or the accounts, as a key for caches.
  [[nodiscard]] std::string edition() const;

  // Wakes the threads that send events out. Call it after a write that added any.
  void notify_of_events() const { site_.new_events.notify(); }
  // Subscribes the connection to events. See Watchers::add().
  [[nodiscard]] std::uint64_t watch(std::optional<std::uint64_t> after) const;
  // Starts or polls a long job on the collection. See Jobs::start_or_poll().
  [[nodiscard]] api::JobReport start_or_poll_job(const std::string& key,
                                                 const std::function<Jobs::Work()>& prepare) const;

  // ---- The whole server.

  [[nodiscard]] Accounts& accounts() const { return site_.accounts; }
  [[nodiscard]] const SiteSettings& settings() const { return site_.settings; }
  [[nodiscard]] const DataPaths& paths() const { return site_.paths; }
  [[nodiscard]] Previews& previews() const { return site_.previews; }
  // Throws kBusy while the server is read-only.
  void require_no_maintenance() const;
  // The collections that they may read.
  [[nodiscard]] std::vector<api::CollectionInfo> readable_collections() const;
  // Like edition(), for all of those.
  [[nodiscard]] std::string edition_of_readable_collections() const;

  // ---- These throw unless they are an admin of the server.

  [[nodiscard]] Collections& all_collections() const;
  // Erases the deleted collection that the envelope names.
  void erase_collection() const;
  // The same caller, for an audit entry about that collection.
  [[nodiscard]] Caller as_admin_of(const std::string& collection) const;
  [[nodiscard]] std::string metrics() const;

 private:
  Caller(Site& site, nymph::Peer& from, api::Envelope call_envelope)
      : peer(from),
        envelope(std::move(call_envelope)),
        asked_collection(envelope.collection),
        site_(site) {}

  void require_admin() const;
  void require_site_admin() const;
  [[nodiscard]] std::string edition_after(std::uint64_t writes) const;
  // The user of the data folder, through an admin command.
  [[nodiscard]] bool is_owner() const { return user && user->number == 0; }

  Site& site_;
  Collections::Entry entry_;
  std::shared_ptr<const Sight> sight_;
};

}  // namespace flr::server
