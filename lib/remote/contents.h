// Reads whole files, many to a round trip. Threads: one at a time.
#pragma once

#include <deque>
#include <functional>
#include <unordered_map>

#include "lib/remote/session.h"

namespace flr::remote {

class Contents {
 public:
  // `at_hand` is asked for each file first. `connect` is called only if the server is needed.
  Contents(std::function<const Session&()> connect,
           std::function<std::optional<std::string>(const Id&)> at_hand)
      : connect_(std::move(connect)), at_hand_(std::move(at_hand)) {}
  explicit Contents(const Session& session)
      : Contents([&session]() -> const Session& { return session; }, nullptr) {}

  // Connects if that has not happened yet.
  [[nodiscard]] const Session& session() const { return connect_(); }

  // Announces a file that will be read, so that it can be fetched together with others. Announce
  // them in the order of reading.
  void expect(const Entry& entry);
  // Keeps content that the server does not have, so that read() finds it. Returns its entry.
  Entry add(Mode mode, std::string content);
  // For entries up to kMaxTextBytes.
  std::string read(const Entry& entry);

 private:
  void fetch_from(const Entry& entry);

  std::function<const Session&()> connect_;
  std::function<std::optional<std::string>(const Id&)> at_hand_;
  std::deque<Entry> expected_;
  std::unordered_map<Id, std::string> fetched_;
  std::unordered_map<Id, std::string> made_;
};

}  // namespace flr::remote
