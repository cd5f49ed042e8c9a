// Where an upload goes when a collection keeps its packs in a folder.
#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "flr-server/maintenance/pack_draft.h"
#include "flr-server/maintenance/packing.h"
#include "flr-server/maintenance/uploads.h"
#include "flr-server/service/site.h"
#include "tests/unit/server_temp_folder.h"

namespace flr::server {
namespace {

class UploadsTest : public testing::Test {
 protected:
  Collection& new_collection() {
    site.collections.create("robot", [](const CatalogEntry& /*entry*/) {});
    return site.collections.open("robot");
  }

  // Enough to become a pack at once.
  void upload_large() {
    constexpr int kChunks = 16;
    std::vector<api::Object> objects;
    for (int i = 0; i < kChunks; ++i) {
      std::string bytes(128 << 10, '\0');
      std::ranges::generate(bytes, [this] { return static_cast<char>(noise()); });
      objects.push_back(api::pack_object(Id::of(ObjectKind::kChunk, bytes), bytes));
    }
    store_upload(collection,
                 collection.read([&](Store& store) { return store.objects.prepare(objects); }));
  }

  std::size_t pack_count() {
    return site.storage.stores().at(api::Place::kFolder)->list(prefix_of(collection)).size();
  }

  std::mt19937 noise{1};
  TempFolder temp;
  Site site{make_data_folder(temp.path()), {}, {.folder = "packs"}};
  Collection& collection = new_collection();
};

TEST_F(UploadsTest, OneThatOutlastsTheErasureLeavesNoPack) {
  upload_large();
  ASSERT_EQ(pack_count(), 1);
  delete_all_packs(collection);
  upload_large();
  EXPECT_EQ(pack_count(), 0);
}

}  // namespace
}  // namespace flr::server
