// Which old versions a collection keeps. Owns the table `retention`.
// Threads: one at a time, like the connection that it borrows.
#pragma once

#include <vector>

#include "lib/api/storage_calls.h"
#include "lib/sqlite/database.h"

namespace flr::server {

class RetentionRules {
 public:
  explicit RetentionRules(sqlite::Database& database) : database_(database) {}

  // Sorted by pattern.
  std::vector<api::RetentionRule> all() {
    std::vector<api::RetentionRule> rules;
    for (const auto& [pattern, versions, days] :
         database_.select<std::string, std::uint64_t, std::uint64_t>(
             "SELECT pattern, versions, days FROM retention ORDER BY pattern")) {
      rules.push_back({pattern, versions, days});
    }
    return rules;
  }

  void replace_all(const std::vector<api::RetentionRule>& rules) {
    database_.run("DELETE FROM retention");
    for (const auto& [pattern, versions, days] : rules) {
      database_.run("INSERT INTO retention(pattern, versions, days) VALUES (?, ?, ?)", pattern,
                    versions, days);
    }
  }

 private:
  sqlite::Database& database_;
};

}  // namespace flr::server
