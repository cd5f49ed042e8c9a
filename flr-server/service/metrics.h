// Counts the server's calls, and writes those counts and the state of the data folder in the text
// format of Prometheus. docs/server.md lists the metrics. Threads: any.
#pragma once

#include <array>
#include <chrono>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "lib/base/error.h"
#include "lib/nymph/dispatcher.h"

namespace flr::server {

struct Site;

class Metrics {
 public:
  using ReadLoad = std::function<nymph::Dispatcher::Load()>;

  // `method` must outlive this object.
  void count_call(std::string_view method, std::chrono::duration<double> time,
                  std::optional<Code> failure);
  // Pass null before the server that it asks is destroyed.
  void set_load_reader(ReadLoad read_load);

  std::string text(Site& site);

 private:
  static constexpr std::array kBucketSeconds = {0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10.0};
  struct Calls {
    std::uint64_t count = 0;
    double seconds = 0;
    std::array<std::uint64_t, kBucketSeconds.size()> within{};
    std::map<Code, std::uint64_t> failures;
  };

  void add_calls(std::string& text);

  std::mutex mutex_;  // Guards both.
  std::map<std::string_view, Calls> by_method_;
  ReadLoad read_load_;
};

}  // namespace flr::server
