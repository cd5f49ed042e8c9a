// Reads whole files, many to a round trip. Threads: one at a time.
#pragma once

#include <deque>
#include <functional>
#include <unordered_map>

#include "lib/remote/session.h"

namespace flr::remote {

class Contents {
 public:
  // `at_hand` is asked first, and `connect` only if the server is needed.
  Contents(std::function<const Session&()> connect,
           std::function<std::optional<std::string>(const Id&)> at_hand)
      : connect_(std::move(connect)), at_hand_(std::move(at_hand)) {}
  explicit Contents(const Session& session)
      : Contents([&session]() -> const Session& { return session; }, nullptr) {}

  // Connects if that has not happened yet.
  [[nodiscard]] const Session& session() const { return connect_(); }

  // Says what will be read, in which order.
  void expect(const Entry& entry);
  // Makes readable what exists nowhere else, and returns its entry.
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
