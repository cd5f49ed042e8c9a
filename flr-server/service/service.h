// FLR's methods. A handler can be added only with its call's type, which says who may call it, so
// none can run unchecked. Threads: any, once constructed.
#pragma once

#include "flr-server/service/caller.h"

namespace flr::server {

class Service {
 public:
  explicit Service(Site& site);

  template <typename Call>
  void add(typename Call::Reply (*handler)(const Caller&, Call&)) {
    const auto run = [handler](const Caller& caller, api::Value& fields) {
      Call call;
      api::decode(fields, call);
      typename Call::Reply reply = handler(caller, call);
      return api::encode(reply);
    };
    methods_.push_back({Call::kName, Call::kNeed, run});
  }

  // Never throws: an error travels inside the result.
  api::Value handle(nymph::Peer& peer, std::string_view name, api::Value& request) const;
  // The same methods for a NymphRPC server, which must not outlive this.
  [[nodiscard]] nymph::Registry registry() const;

 private:
  struct Method {
    std::string_view name;
    api::Need need;
    std::function<api::Value(const Caller&, api::Value&)> run;
  };

  Site& site_;
  std::vector<Method> methods_;
};

// Each is in the file of its name.
void add_account_methods(Service& service);
void add_collection_methods(Service& service);
void add_access_methods(Service& service);
void add_object_methods(Service& service);
void add_history_methods(Service& service);
void add_commit_methods(Service& service);
void add_branch_methods(Service& service);
void add_lock_methods(Service& service);
void add_merge_methods(Service& service);
void add_shelf_methods(Service& service);
void add_note_methods(Service& service);
void add_stale_methods(Service& service);
void add_search_methods(Service& service);
void add_discussion_methods(Service& service);
void add_summary_methods(Service& service);
void add_migration_methods(Service& service);
void add_care_methods(Service& service);

// Puts the `count` changes that flr.stageChanges sent ahead in front of `changes`.
void take_staged(nymph::Peer& peer, const std::string& key, std::uint64_t count,
                 std::vector<Change>& changes);

// Throws kInvalid unless `name` could be a branch's, a tag's or a shelf's.
void check_label(const std::string& name, const std::string& failure);

// Throws kTooLarge if a call lists more than a page of `what`.
void check_page_size(std::size_t count, std::string_view what);

// A call's `limit`, where 0 asks for a whole page.
inline std::size_t page_limit(std::uint64_t asked) {
  return asked == 0 ? api::kPageItems : std::min<std::uint64_t>(asked, api::kPageItems);
}

template <typename Item>
std::vector<Item> page_of(std::vector<Item> items, std::uint64_t offset, std::uint64_t limit) {
  items.erase(items.begin(), items.begin() + std::min<std::uint64_t>(offset, items.size()));
  items.resize(std::min(items.size(), page_limit(limit)));
  return items;
}

}  // namespace flr::server
