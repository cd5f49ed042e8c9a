// Which paths a partial working copy has.
#include "flr-client/workcopy/view.h"

#include <gtest/gtest.h>

#include <random>

#include "lib/content/path.h"

namespace flr::client {
namespace {

TEST(View, NoFoldersMeanEverything) {
  EXPECT_TRUE(View::only({}).is_everything());
  EXPECT_TRUE(View().contains("any/path"));
}

TEST(View, AFolderHoldsWhatIsBelowItAndNoLongerName) {
  const View view = View::only({"boards"});
  EXPECT_TRUE(view.contains("boards/main.brd"));
  EXPECT_FALSE(view.contains("boards-old/main.brd"));
  EXPECT_FALSE(view.contains(""));
}

TEST(View, SettingAFolderOverridesWhatWasSaidInsideIt) {
  View view;
  view.set("docs/scans", false);
  view.set("docs", true);
  EXPECT_TRUE(view.is_everything());
}

// The model: the last setting that covers a path decides.
TEST(View, AgreesWithAModelAndSurvivesBeingStored) {
  const std::vector<std::string> paths = {"", "a", "a/b", "a/b/c", "a/bc", "ab", "d/e"};
  std::mt19937 random(7);
  View view;
  std::map<std::string, bool> expected;
  for (int step = 0; step < 500; ++step) {
    const std::string& folder = paths[random() % paths.size()];
    const bool is_in = random() % 2 == 0;
    view.set(folder, is_in);
    view = View::from_text(view.text());
    for (const std::string& path : paths) {
      bool& is_expected = expected.try_emplace(path, true).first->second;
      is_expected = is_within(path, folder) ? is_in : is_expected;
      ASSERT_EQ(view.contains(path), is_expected) << "step " << step << ": " << path;
    }
  }
}

}  // namespace
}  // namespace flr::client
