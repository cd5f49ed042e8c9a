#include "flr-server/admin_session.h"

#include <thread>

#include "flr-server/service/service.h"
#include "lib/api/account_calls.h"
#include "lib/base/text.h"
#include "lib/remote/remote.h"

namespace flr::server {
namespace {

class InProcessLink : public remote::Link, public nymph::Peer {
 public:
  InProcessLink(File lock, const DataFolder& folder) : lock_(std::move(lock)), site_(folder) {}

  api::Value call(std::string_view method, api::Value request) override {
    return service_.handle(*this, method, request);
  }
  const std::string& owner_token() const { return site_.owner_token; }

  // There is no connection here: no limits to lift, and nobody to call back.
  const std::string& name() const override { return name_; }
  void trust() override {}
  void send_callback(const std::string& /*name*/, nymph::Array /*arguments*/) override {}

 private:
  const std::string name_ = "local";
  const File lock_;
  Site site_;
  const Service service_{site_};
};

}  // namespace

AdminSession::AdminSession(const std::filesystem::path& data_folder)
    : folder_(DataFolder::open(data_folder)) {
  // The lock's holder may be a server that is starting or stopping, or another admin command.
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(15);
  while (std::chrono::steady_clock::now() < deadline) {
    if (std::optional<File> lock = folder_.try_lock()) {
      auto link = std::make_unique<InProcessLink>(std::move(*lock), folder_);
      token_ = link->owner_token();
      link_ = std::move(link);
      return;
    }
    if (try_running_server()) {
      return;
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  throw Error(Code::kBusy, "cannot use the data folder " + quote(data_folder.string()),
              "another process holds its lock, and does not answer",
              "wait for that to end, then try again");
}

std::vector<std::string> AdminSession::collections(std::vector<std::string> named) const {
  if (named.empty()) {
    for (api::CollectionInfo& collection : call(api::ListCollections{}).collections) {
      named.push_back(std::move(collection.name));
    }
  }
  return named;
}

bool AdminSession::try_running_server() {
  try {
    link_ = std::make_unique<remote::Remote>(folder_.socket(kRpcSocket));
    token_ = read_small_file(folder_.owner_token()).value_or("");
    call(api::WhoAmI{});
    return true;
  } catch (const Error& error) {
    if (error.code() != Code::kUnavailable && error.code() != Code::kUnauthenticated) {
      throw;
    }
    return false;
  }
}

}  // namespace flr::server
