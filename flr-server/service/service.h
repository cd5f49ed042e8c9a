// The table of FLR's RPC methods, and their dispatch. Threads: any, once it is constructed.
//
// A handler is registered by the type of its call, and that type says which rights the call needs.
// So no handler can run without a check of rights.
#pragma once

#include "flr-server/service/caller.h"
#include "lib/remote/session.h"

namespace flr::server {

class Service {
 public:
  explicit Service(Site& site);

  // Registers the handler of one call from lib/api/. Only for the add_*_methods() functions below.
  template <typename Call>
  void add(typename Call::Reply (*handler)(const Caller&, Call&)) {
    const auto run = [handler](const Caller& caller, api::Value& fields) {
      Call call;
      api::decode(fields, call);
      typename Call::Reply reply = handler(caller, call);
      return api::encode(reply);
    };
    methods_.push_back({Call::kName, Call::kNeed, run, api::OnlyReads<Call>});
  }

  // The same for a handler that makes further calls. Its session has the caller's rights.
  template <typename Call>
  void add(typename Call::Reply (*handler)(const Caller&, const remote::Session&, Call&)) {
    const auto run = [this, handler](const Caller& caller, api::Value& fields) {
      Call call;
      api::decode(fields, call);
      OwnLink link(*this, caller.peer);
      typename Call::Reply reply = handler(caller, {link, caller.envelope}, call);
      return api::encode(reply);
    };
    methods_.push_back({Call::kName, Call::kNeed, run});
  }

  // Checks the caller's rights, and runs the method `name`. It never throws: an error is returned
  // inside the result.
  api::Value handle(nymph::Peer& peer, std::string_view name, api::Value& request) const;
  // The same methods for a NymphRPC server, which must not outlive this.
  [[nodiscard]] nymph::Registry registry() const;

 private:
  // Runs calls in this process, as if they had come from `peer`.
  class OwnLink : public remote::Link {
   public:
    OwnLink(const Service& service, nymph::Peer& peer) : service_(service), peer_(peer) {}
    api::Value call(std::string_view method, api::Value request) override {
      return service_.handle(peer_, method, request);
    }

   private:
    const Service& service_;
    nymph::Peer& peer_;
  };

  struct Method {
    std::string_view name;
    api::Need need;
    std::function<api::Value(const Caller&, api::Value&)> run;
    bool only_reads = false;
  };

  Site& site_;
  std::vector<Method> methods_;
};

// Each is defined in the file of its name, such as account_methods.cpp.
void add_account_methods(Service& service);
void add_group_methods(Service& service);
void add_collection_methods(Service& service);
void add_access_methods(Service& service);
void add_object_methods(Service& service);
void add_history_methods(Service& service);
void add_commit_methods(Service& service);
void add_branch_methods(Service& service);
void add_lock_methods(Service& service);
void add_fetch_methods(Service& service);
void add_merge_methods(Service& service);
void add_shelf_methods(Service& service);
void add_note_methods(Service& service);
void add_stale_methods(Service& service);
void add_search_methods(Service& service);
void add_discussion_methods(Service& service);
void add_protection_methods(Service& service);
void add_review_methods(Service& service);
void add_review_edit_methods(Service& service);
void add_review_merge_methods(Service& service);
void add_inbox_methods(Service& service);
void add_webhook_methods(Service& service);
void add_summary_methods(Service& service);
void add_import_export_methods(Service& service);
void add_maintenance_methods(Service& service);
void add_storage_methods(Service& service);
void add_health_methods(Service& service);
void add_event_methods(Service& service);
void add_preview_methods(Service& service);

}  // namespace flr::server
