// Ids, chunks, chunk lists and paths.
#include <gtest/gtest.h>

#include <random>
#include <set>

#include <algorithm>
#include "lib/base/error.h"
#include "lib/content/chunker.h"
#include "lib/content/compress.h"
#include "lib/content/entry.h"
#include "lib/content/path.h"
#include "lib/content/revision.h"

namespace flr {
namespace {

std::string seeded_bytes(std::size_t count, unsigned seed) {
  std::mt19937 generator(seed);
  std::string bytes(count, '\0');
  for (char& byte : bytes) {
    byte = static_cast<char>(generator());
  }
  return bytes;
}

std::vector<std::string_view> cut(std::string_view rest) {
  std::vector<std::string_view> chunks;
  for (; !rest.empty(); rest.remove_prefix(chunks.back().size())) {
    chunks.push_back(rest.substr(0, first_chunk_length(rest)));
  }
  return chunks;
}

TEST(Ids, AreSha256AndKeepKindsApart) {
  EXPECT_EQ(Id::of(ObjectKind::kChunk, "abc").hex(),
            "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
  EXPECT_NE(Id::of(ObjectKind::kChunk, "abc"), Id::of(ObjectKind::kList, "abc"));
  EXPECT_THROW(Id::from_bytes("short"), Error);
}

TEST(Ids, OfARevisionCoverEveryField) {
  std::vector<RevisionContent> revisions(8);
  revisions[1].tree = Id::of(ObjectKind::kTree, "");
  revisions[2].parents = {revisions[0].id()};
  revisions[3].author.name = "x";
  revisions[4].committer.name = "x";
  revisions[5].author.time = 1;
  revisions[6].committer.zone = "x";
  revisions[7].message = "x";
  std::set<Id> ids;
  for (const RevisionContent& revision : revisions) {
    ids.insert(revision.id());
  }
  EXPECT_EQ(ids.size(), revisions.size());
}

TEST(Chunker, StaysWithinItsBounds) {
  for (const std::string& bytes : {seeded_bytes(8 << 20, 1), std::string(3 << 20, '\0')}) {
    auto chunks = cut(bytes);
    chunks.pop_back();
    for (const std::string_view chunk : chunks) {
      EXPECT_GE(chunk.size(), kMinChunkBytes);
      EXPECT_LE(chunk.size(), kMaxChunkBytes);
    }
  }
}

TEST(Chunker, AnInsertionChangesOnlyTheChunksAroundIt) {
  const std::string before = seeded_bytes(8 << 20, 2);
  const std::string after = std::string(before).insert(4 << 20, "inserted");
  const auto old_chunks = cut(before);
  const std::set<std::string_view> known(old_chunks.begin(), old_chunks.end());
  const auto is_new = [&](std::string_view chunk) { return !known.contains(chunk); };
  EXPECT_LE(std::ranges::count_if(cut(after), is_new), 2);
}

TEST(ChunkLists, NestAndFlattenBack) {
  ChunkList chunks;
  for (int i = 0; i < 20'000; ++i) {
    chunks.push_back({Id::of(ObjectKind::kChunk, std::to_string(i)), kAverageChunkBytes});
  }
  const auto levels = build_lists(chunks);
  ASSERT_GT(levels.size(), 1);
  std::map<Id, std::string> lists;
  for (const auto& level : levels) {
    for (const ListObject& list : level) {
      lists[list.piece.id] = list.bytes;
    }
  }
  const auto read = [&](const Id& id) { return lists.at(id); };
  Piece whole = levels.back().back().piece;
  EXPECT_EQ(flatten(whole, read), chunks);
  ++whole.size;
  EXPECT_THROW(flatten(whole, read), Error);
}

TEST(Compression, SkipsWhatGainsNothingAndDistrustsSizes) {
  EXPECT_FALSE(compress(seeded_bytes(10'000, 3)));
  const std::string text(10'000, 'a');
  const std::string frame = compress(text).value();
  EXPECT_EQ(decompress(frame, text.size()), text);
  EXPECT_THROW(decompress(frame, text.size() - 1), Error);
  EXPECT_THROW(decompress(frame, text.size() + 1), Error);
}

TEST(Compression, ADeltaOfTheLargestSmallFileIsSmall) {
  const std::string base = seeded_bytes(kSmallFileBytes, 4);
  const std::string edited = std::string(base).replace(500'000, 4, "edit");
  const std::string delta = make_delta(edited, base);
  EXPECT_LT(delta.size(), 1000);
  EXPECT_EQ(decompress(delta, edited.size(), base), edited);
}

TEST(Paths, ThatCouldLeaveAWorkingCopyAreRefused) {
  for (const char* path :
       {"", "/a", "a/", "a//b", "..", "a/../b", "./a", ".flr/x", "a/.FLR", ".Git/x"}) {
    EXPECT_THROW(check_path(path), Error) << path;
  }
  for (const char* path : {"a", "..a", ".flrignore", "a b/-c", "\xff\n"}) {
    EXPECT_NO_THROW(check_path(path)) << path;
  }
}

TEST(Paths, ASetHoldsWholeNamesOnly) {
  const PathSet set({"src/net", "src/net/deep", "doc"});
  EXPECT_EQ(set.roots(), (std::vector<std::string>{"doc", "src/net"}));
  EXPECT_TRUE(set.contains("src/net/a.c"));
  EXPECT_FALSE(set.contains("src/network"));
  EXPECT_FALSE(set.contains("src"));
  EXPECT_TRUE(set.touches("src"));
}

}  // namespace
}  // namespace flr
