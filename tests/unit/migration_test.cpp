// How a database file moves from one format to the next.
#include <gtest/gtest.h>

#include <array>
#include <filesystem>

#include "lib/base/bytes.h"
#include "lib/base/error.h"
#include "lib/os/machine.h"
#include "lib/sqlite/database.h"

namespace flr::sqlite {
namespace {

class Migration : public testing::Test {
 protected:
  void SetUp() override { open_with(1)->run("INSERT INTO parts VALUES ('motor')"); }
  void TearDown() override { std::filesystem::remove(file_); }

  std::unique_ptr<Database> open_with(std::size_t formats) {
    static constexpr std::array kSteps = {
        "CREATE TABLE parts(name)", "ALTER TABLE parts ADD price DEFAULT 1",
        "UPDATE parts SET price = price * 100", "UPDATE absent SET price = 0"};
    auto database = std::make_unique<Database>(file_, Database::Access::kCreate);
    database->migrate({"a list of parts", 7, std::span(kSteps).first(formats)});
    return database;
  }

  const std::filesystem::path file_ = testing::TempDir() + "flr-" + to_hex(random_bytes(8));
};

TEST_F(Migration, RunsEachMissingStepOnce) {
  EXPECT_EQ(open_with(3)->number("SELECT price FROM parts WHERE name = 'motor'"), 100);
  EXPECT_EQ(open_with(3)->number("SELECT price FROM parts"), 100);
}

TEST_F(Migration, ThatFailsLeavesTheOldFormat) {
  EXPECT_THROW(open_with(4), Error);
  EXPECT_EQ(open_with(1)->number("SELECT count(*) FROM pragma_table_info('parts')"), 1);
}

TEST_F(Migration, RefusesANewerFormat) {
  open_with(2);
  try {
    open_with(1);
    FAIL() << "it was opened";
  } catch (const Error& error) {
    EXPECT_EQ(error.code(), Code::kNewerFormat);
  }
}

}  // namespace
}  // namespace flr::sqlite
