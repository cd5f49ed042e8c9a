// A server in this process, and users who work with it through operations/ alone.
#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <mutex>

#include "flr-client/operations/calls.h"
#include "flr-client/operations/checkout.h"
#include "flr-client/operations/commit.h"
#include "flr-server/service/service.h"
#include "lib/api/access_calls.h"
#include "lib/api/account_calls.h"
#include "lib/nymph/server.h"
#include "lib/os/file.h"
#include "tests/unit/server_temp_folder.h"

namespace flr::client {

// Keeps the notices, and lets a test act each time that an operation asks whether to stop.
class RecordingObserver : public Observer {
 public:
  void notice(const Notice& notice) override {
    const std::lock_guard lock(mutex_);
    notices.push_back(notice);
  }
  void progress(const ProgressReport& report) override {
    const std::lock_guard lock(mutex_);
    stages.emplace_back(report.label);
  }
  bool is_cancelled() override { return when_asked && when_asked(); }

  std::vector<Notice> notices;
  std::vector<std::string> stages;
  std::function<bool()> when_asked;

 private:
  std::mutex mutex_;
};

// A user with one working copy.
struct Member {
  // The context for an operation, which then runs as this user.
  Context acting() {
    setenv("FLR_TOKEN", token.c_str(), 1);
    return {root, observer};
  }
  void write(const std::string& path, std::string_view content) const {
    std::filesystem::create_directories((root / path).parent_path());
    replace_file(root / path, content);
  }
  [[nodiscard]] std::optional<std::string> read(const std::string& path) const {
    return read_small_file(root / path);
  }
  std::uint64_t commit_all() {
    return operations::commit(acting(), {.all = true, .message = "change"}).committed.revision;
  }

  std::filesystem::path root;
  std::string token;
  RecordingObserver observer;
};

// Alice and Bob may write, and each has checked the empty collection out.
class Team : public testing::Test {
 protected:
  Team() {
    std::vector<net::Socket> listeners;
    listeners.push_back(net::Socket::listen({"127.0.0.1", 0}));
    url = {{"127.0.0.1", listeners[0].local_port()}, "robot"};
    server_.emplace(service_.registry(), std::move(listeners));
    as_owner(api::CreateCollection{});
    join(alice, "alice");
    join(bob, "bob");
  }
  ~Team() override { unsetenv("FLR_TOKEN"); }

  template <typename Call>
  typename Call::Reply as_owner(Call call) {
    setenv("FLR_TOKEN", site_.owner_token.c_str(), 1);
    Observer nobody;
    return operations::call_server(operations::ServerContext{url, nobody}, std::move(call));
  }

  void join(Member& member, const std::string& name) {
    as_owner(api::AddUser{name});
    as_owner(api::Grant{name, api::Role::kWrite});
    member.token = as_owner(api::CreateToken{name}).token;
    member.root = folder_.path() / name;
    operations::checkout(member.acting(), {url});
  }

  remote::Url url;
  Member alice;
  Member bob;

 private:
  server::TempFolder folder_;
  server::DataFolder data_ = server::make_data_folder(folder_.path() / "data");
  server::Site site_{data_};
  server::Service service_{site_};
  std::optional<nymph::Server> server_;
};

}  // namespace flr::client
