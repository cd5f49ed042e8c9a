#include <gtest/gtest.h>

#include "lib/base/error.h"
#include "lib/content/entry.h"
#include "lib/sqlite/database.h"
#include "tests/unit/server_temp_folder.h"

namespace flr::sqlite {
namespace {

class TypedRowsTest : public testing::Test {
 protected:
  server::TempFolder folder;
  Database database{folder.path() / "rows.db", Database::Access::kCreate};
};

TEST_F(TypedRowsTest, ReadsBackWhatWasBound) {
  const Entry file{Mode::kFile, Id::of(ObjectKind::kChunk, "abc"), 3};
  const std::string with_nul("a\0b", 3);
  const auto row = database.select_one<std::int64_t, bool, Mode, std::string, Id,
                                       std::optional<Entry>, std::optional<std::uint64_t>>(
      "SELECT ?, ?, ?, ?, ?, ?, NULL", -7, true, Mode::kFile, with_nul, file.id, file);
  EXPECT_EQ(row, std::tuple(-7, true, Mode::kFile, with_nul, file.id, file, std::nullopt));
}

TEST_F(TypedRowsTest, OneColumnIsAPlainValue) {
  EXPECT_EQ(database.select<int>("VALUES (3), (1), (2)").all(), (std::vector{3, 1, 2}));
  EXPECT_EQ(database.select_one<int>("SELECT 1 WHERE false"), std::nullopt);
}

TEST_F(TypedRowsTest, RefusesAWrongNumberOfColumns) {
  EXPECT_THROW(database.select<int>("SELECT 1, 2"), Error);
}

}  // namespace
}  // namespace flr::sqlite
