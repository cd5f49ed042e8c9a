// The server's last answers about rules and locks, for commands that do not call it. Owns the
// tables `rule_files` and `locks`. Threads: one at a time, like the connection that it borrows.
#pragma once

#include <vector>

#include "lib/api/lock_calls.h"
#include "lib/sqlite/database.h"

namespace flr::client {

class LastAnswers {
 public:
  explicit LastAnswers(sqlite::Database& database) : database_(database) {}

  // In byte order of their paths.
  std::vector<api::RuleFile> rule_files();
  void set_rule_files(const std::vector<api::RuleFile>& files);
  std::vector<api::LockInfo> locks();
  void set_locks(const std::vector<api::LockInfo>& locks);

 private:
  sqlite::Database& database_;
};

}  // namespace flr::client
