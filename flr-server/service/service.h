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
void add_import_export_methods(Service& service);
void add_maintenance_methods(Service& service);

}  // namespace flr::server
