#include "flr-client/workcopy/tables/last_answers.h"

#include "lib/sqlite/rows.h"

namespace flr::client {

std::vector<api::RuleFile> LastAnswers::rule_files() {
  std::vector<api::RuleFile> files;
  for (auto [path, text] : database_.select<std::string, std::string>(
           "SELECT path, text FROM rule_files ORDER BY path")) {
    files.push_back({std::move(path), std::move(text)});
  }
  return files;
}

void LastAnswers::set_rule_files(const std::vector<api::RuleFile>& files) {
  database_.run("DELETE FROM rule_files");
  for (const api::RuleFile& file : files) {
    database_.run("INSERT OR REPLACE INTO rule_files(path, text) VALUES (?, ?)", file.path,
                  file.text);
  }
}

std::vector<api::LockInfo> LastAnswers::locks() {
  using std::string;
  auto rows = database_.select<string, string, string, string, std::int64_t, string, string>(
      "SELECT path, user, branch, reason, created, copy, place FROM locks");
  std::vector<api::LockInfo> locks;
  for (const auto& [path, user, branch, reason, created, copy, place] : rows) {
    locks.push_back({path, user, branch, reason, created, copy, place});
  }
  return locks;
}

void LastAnswers::set_locks(const std::vector<api::LockInfo>& locks) {
  database_.run("DELETE FROM locks");
  for (const auto& [path, user, branch, reason, created, copy, place] : locks) {
    database_.run(
        "INSERT INTO locks(path, user, branch, reason, created, copy, place)"
        " VALUES (?, ?, ?, ?, ?, ?, ?)",
        path, user, branch, reason, created, copy, place);
  }
}

}  // namespace flr::client
