// Tests a connection that buffers its writes to SQLite's log, used beside one that does not.
#include <gtest/gtest.h>

#include <filesystem>

#include "lib/base/bytes.h"
#include "lib/os/machine.h"
#include "lib/sqlite/database.h"

namespace flr::sqlite {
namespace {

// The parameter is the count of pages that a transaction adds before it is rolled back.
class GatheredWrites : public testing::TestWithParam<int> {
 protected:
  void SetUp() override { std::filesystem::create_directory(folder_); }
  void TearDown() override { std::filesystem::remove_all(folder_); }

  static void add_pages(Database& database, int count) {
    for (int i = 0; i < count; ++i) {
      database.run("INSERT INTO parts VALUES (randomblob(3000))");
    }
  }

  const std::filesystem::path folder_ = testing::TempDir() + "flr-" + to_hex(random_bytes(8));
};

TEST_P(GatheredWrites, ThatWereRolledBackNeverReachAnotherConnectionsCommit) {
  Database gathering(folder_ / "db", Database::Access::kCreate, Database::LogWrites::kGathered);
  gathering.execute(
      "PRAGMA synchronous = FULL; PRAGMA journal_mode = WAL; PRAGMA cache_size = 10;"
      "CREATE TABLE parts(data)");
  // Empty the log first. Otherwise the rollback would read from it, which flushes the buffer.
  gathering.execute("PRAGMA wal_checkpoint(TRUNCATE)");
  {
    // Write more than the cache holds, so that pages spill into the log.
    const Transaction rolled_back(gathering);
    add_pages(gathering, GetParam());
  }

  Database other(folder_ / "db", Database::Access::kWrite);
  Transaction committed(other);
  add_pages(other, 200);
  committed.commit();

  EXPECT_EQ(gathering.text("PRAGMA integrity_check"), "ok");
  EXPECT_EQ(gathering.number("SELECT count(*) FROM parts"), 200);
}

INSTANTIATE_TEST_SUITE_P(Spills, GatheredWrites, testing::Values(20, 50, 150));

}  // namespace
}  // namespace flr::sqlite
