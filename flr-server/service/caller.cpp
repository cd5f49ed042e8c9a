#include "flr-server/service/caller.h"

#include <fmt/core.h>

#include "flr-server/log.h"
#include "lib/base/bytes.h"
#include "lib/base/text.h"
#include "lib/nymph/socket.h"

namespace flr::server {
namespace {

std::optional<User> identify(Site& site, const std::string& token) {
  if (token.empty()) {
    return std::nullopt;
  }
  // Hashes are compared, so that the time taken says nothing about the token.
  if (sha256(token) == sha256(site.owner_token)) {
    return User{.name = "(server)", .admin = true};
  }
  std::optional<User> user = site.accounts.tokens.user_of(token);
  if (!user) {
    throw Error(Code::kUnauthenticated, "the server does not accept your token",
                "it is wrong, has expired or was revoked", {Reason::kNeedsLogin});
  }
  return user;
}

api::Role min_role(api::Need need) {
  switch (need) {
    case api::Need::kRead:
    case api::Need::kReport:
      return api::Role::kRead;
    case api::Need::kWrite:
      return api::Role::kWrite;
    case api::Need::kAdmin:
      return api::Role::kAdmin;
    default:
      return api::Role::kNone;
  }
}

Error token_too_limited() {
  return {Code::kForbidden, "your token cannot do that", "it is limited to a collection or a role",
          "log in, or use another token"};
}

// Counts only the revisions that the view shows.
void add_figures(Collection& collection, const std::shared_ptr<const Sight>& sight,
                 api::CollectionInfo& info) {
  const Collection::Summary summary = collection.summary();
  info.uuid = summary.uuid;
  if (!sight) {
    info.revisions = summary.revisions;
    info.changed = summary.changed;
    return;
  }
  CollectionView(collection, sight).read([&](Store& store) {
    std::uint64_t newest = 0;
    for (std::uint64_t number = 1; number <= summary.revisions; ++number) {
      if (store.history.is_visible(number)) {
        ++info.revisions;
        newest = number;
      }
    }
    info.changed = store.history.summary(newest).committer.time;
  });
}

// The role that the user has been granted decides, since their token may hide it.
void check_may_report(const Caller& caller) {
  const std::string& name = caller.envelope.collection;
  if (caller.accounts().rights.granted_role(*caller.user, name) < api::Role::kWrite) {
    throw Error(Code::kForbidden, "reporting a check needs the role 'write' in " + quote(name), "",
                "ask an admin of the collection to grant it");
  }
  if (!caller.user->limit.allows(name, api::TokenRole::kReport)) {
    throw token_too_limited();
  }
}

}  // namespace

std::string Caller::address() const {
  const std::string& visitor = envelope.visitor;
  const bool is_believed = peer.name() == nymph::kLocalPeer ||
                           std::ranges::count(site_.settings.caches, peer.name()) > 0;
  return is_believed && !visitor.empty() ? visitor : peer.name();
}

void Caller::require_login() const {
  if (!user) {
    throw Error(Code::kUnauthenticated, "you are not logged in", "", {Reason::kNeedsLogin});
  }
  if (!may_act_as_user()) {
    throw token_too_limited();
  }
}

bool Caller::may_act_as_user() const {
  return user && user->limit.allows(envelope.collection, api::TokenRole::kWrite);
}

void Caller::audit(AuditEvent event, std::string_view detail) const {
  // A call that needs no role could name any collection.
  const std::string collection = role == api::Role::kNone ? "" : envelope.collection;
  log_event(
      event,
      {{"user", name()}, {"from", address()}, {"collection", collection}, {"detail", detail}});
  site_.accounts.audit.add(
      event, {.user = name(), .address = address(), .collection = collection, .detail = detail});
}

Caller Caller::admit(Site& site, nymph::Peer& peer, api::Envelope envelope, api::Need need) {
  Caller caller{site, peer, std::move(envelope)};
  caller.user = identify(site, caller.envelope.token);
  if (caller.user) {
    peer.trust();
  } else if (need != api::Need::kNothing && need != api::Need::kRead) {
    caller.require_login();
  }
  if ((need == api::Need::kLogin || need == api::Need::kSiteAdmin) && caller.user->limit.is_set()) {
    throw token_too_limited();
  }
  if (need == api::Need::kSiteAdmin && !caller.user->admin) {
    throw Error(Code::kForbidden, "only an admin of the server may do that", "",
                "ask one to do it");
  }

  const api::Role needed = min_role(need);
  if (needed == api::Role::kNone) {
    return caller;
  }
  // The owner must be able to repair a deleted collection too.
  const std::string& name = caller.envelope.collection;
  caller.entry_ = site.collections.find(name);
  if (caller.entry_ && (caller.entry_->erase_at == 0 || caller.is_owner())) {
    caller.envelope.collection = caller.entry_->name;
    std::tie(caller.role, caller.sight_) = site.accounts.rights.role_and_sight(caller.user, name);
  }
  if (caller.role == api::Role::kNone) {
    throw Error(Code::kNotFound, "there is no collection " + quote(caller.asked_collection),
                caller.user ? "it does not exist, or you have no access to it"
                            : "it does not exist, or it is private and you are not logged in",
                {caller.user ? Reason::kNoSuchCollection : Reason::kNeedsLogin});
  }
  if (need == api::Need::kReport) {
    check_may_report(caller);
  }
  const bool writes_somewhere =
      caller.role < needed && need == api::Need::kWrite && caller.write_rules().allow_anything();
  if (caller.role < needed && !writes_somewhere) {
    if (site.accounts.rights.granted_role(*caller.user, name) >= needed) {
      throw token_too_limited();
    }
    throw Error(Code::kForbidden,
                fmt::format("that needs the role '{}' in {}", name_of(needed), quote(name)),
                caller.sight_ ? "you have access to only some folders"
                              : fmt::format("your role is '{}'", name_of(caller.role)),
                "ask an admin of the collection to grant it");
  }
  return caller;
}

CollectionView Caller::collection() const {
  return {site_.collections.open(envelope.collection), sight_, frozen()};
}

api::Frozen Caller::frozen() const {
  if (site_.settings.is_read_only) {
    return api::Frozen::kMaintenance;
  }
  return entry_->is_archived && !is_owner() ? api::Frozen::kArchived : api::Frozen::kNo;
}

void Caller::require_no_maintenance() const {
  require_not_frozen(site_.settings.is_read_only ? api::Frozen::kMaintenance : api::Frozen::kNo);
}

void Caller::require_quota_for(std::uint64_t bytes) const {
  if (entry_->quota == 0 || is_owner()) {
    return;
  }
  const std::uint64_t stored = site_.collections.open(envelope.collection).summary().stored_bytes;
  if (stored + bytes > entry_->quota) {
    const std::string sizes =
        fmt::format("it holds {} of {}, and {} more were sent", human_bytes(stored),
                    human_bytes(entry_->quota), human_bytes(bytes));
    throw Error(Code::kNoSpace, "the collection's quota has no room for that", sight_ ? "" : sizes,
                "ask an admin to raise the quota, or to purge old versions");
  }
}

CommentView Caller::comments() const {
  return {site_.comments.of(envelope.collection), sight()};
}

void Caller::require_admin() const {
  if (role != api::Role::kAdmin) {
    throw std::logic_error("only an admin's call may use the whole collection");
  }
}

Collection& Caller::whole_collection() const {
  require_admin();
  return site_.collections.open(envelope.collection);
}

CommentIndex& Caller::whole_index() const {
  require_admin();
  return site_.comments.of(envelope.collection);
}

WriteRules Caller::write_rules() const {
  return accounts().rights.write_rules(*user, envelope.collection);
}

Ancestry Caller::ancestry(std::uint64_t revision) const {
  return collection().read([&](Store& store) { return store.history.ancestry(revision); });
}

Ancestry Caller::first_parents(std::uint64_t revision) const {
  return collection().read([&](Store& store) { return store.history.first_parents(revision); });
}

std::string Caller::edition() const {
  return edition_after(site_.collections.open(envelope.collection).writes());
}

std::string Caller::edition_after(std::uint64_t writes) const {
  // Hashed, so that it does not tell how busy the server is.
  return to_hex(sha256(fmt::format("{} {} {}", site_.run_id, writes, accounts().file.writes())));
}

std::string Caller::edition_of_readable_collections() const {
  std::uint64_t writes = 0;
  for (const Collections::Entry& entry : site_.collections.entries()) {
    if (entry->erase_at == 0 &&
        accounts().rights.role_and_sight(user, entry->name).first != api::Role::kNone) {
      writes += site_.collections.open(entry->name).writes();
    }
  }
  return edition_after(writes);
}

std::uint64_t Caller::watch(std::optional<std::uint64_t> after) const {
  return site_.watchers.add(*this, after);
}

api::JobReport Caller::start_or_poll_job(const std::string& key,
                                         const std::function<Jobs::Work()>& prepare) const {
  return site_.jobs.start_or_poll(entry_->file, key, prepare);
}

std::vector<api::CollectionInfo> Caller::readable_collections() const {
  Rights& rights = accounts().rights;
  std::vector<api::CollectionInfo> readable;
  for (const Collections::Entry& entry : site_.collections.entries()) {
    const std::string& name = entry->name;
    const auto [role_there, sight_there] = rights.role_and_sight(user, name);
    if (role_there == api::Role::kNone || entry->erase_at != 0) {
      continue;
    }
    api::CollectionInfo info{.name = name,
                             .is_public = rights.is_public(name),
                             .role = role_there,
                             .is_archived = entry->is_archived,
                             .was_renamed = name != first_name_of(entry->file)};
    try {
      add_figures(site_.collections.open(name), sight_there, info);
    } catch (const Error& error) {
      // One unreadable file must not hide the others. Whoever uses it is told the reason.
      log_event(LogEvent::kCollectionUnreadable, {{"collection", name}, {"error", error.cause()}});
    }
    readable.push_back(std::move(info));
  }
  return readable;
}

void Caller::require_site_admin() const {
  if (!user || !user->admin) {
    throw std::logic_error("only a call of the server's admin may use all collections");
  }
}

Collections& Caller::all_collections() const {
  require_site_admin();
  return site_.collections;
}

void Caller::erase_collection() const {
  require_site_admin();
  site_.erase_collection(envelope.collection);
}

Caller Caller::as_admin_of(const std::string& collection) const {
  require_site_admin();
  Caller admin = *this;
  admin.envelope.collection = collection;
  admin.role = api::Role::kAdmin;
  return admin;
}

std::string Caller::metrics() const {
  require_site_admin();
  return site_.metrics.text(site_);
}

}  // namespace flr::server
