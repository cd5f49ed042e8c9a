// Patches against block checksums, and the choice of the chunk that they are made against.
#include "lib/content/block_patch.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "lib/base/error.h"
#include "lib/content/chunker.h"
#include "lib/content/earlier_chunks.h"

namespace flr {
namespace {

std::string seeded_bytes(std::size_t size, std::mt19937& random) {
  std::string bytes(size, '\0');
  std::ranges::generate(bytes, [&] { return static_cast<char>(random()); });
  return bytes;
}

ChunkList cut_into_chunks(std::string_view bytes) {
  ChunkList chunks;
  while (!bytes.empty()) {
    const std::string_view chunk = bytes.substr(0, first_chunk_length(bytes));
    chunks.push_back({Id::of(ObjectKind::kChunk, chunk), chunk.size()});
    bytes.remove_prefix(chunk.size());
  }
  return chunks;
}

TEST(BlockPatch, GivesTheBytesBackAndCostsAboutTwoBlocksAnEdit) {
  std::mt19937 random(1);
  for (int round = 0; round < 300; ++round) {
    const std::size_t size = random() % 20'000;
    const std::string base = round % 10 == 0 ? std::string(size, 'x') : seeded_bytes(size, random);
    std::string edited = base;
    const std::size_t edits = random() % 4;
    for (std::size_t i = 0; i < edits; ++i) {
      edited.replace(random() % (edited.size() + 1), random() % 30,
                     seeded_bytes(random() % 30, random));
    }
    const std::string patch = make_block_patch(edited, block_checksums(base));
    ASSERT_EQ(apply_block_patch(patch, base, edited.size()), edited) << round;
    EXPECT_LE(patch.size(), (2 * edits + 1) * (kPatchBlockBytes + 40) + size / 100) << round;
  }
}

TEST(BlockPatch, RefusesOneThatDoesNotFit) {
  std::mt19937 random(2);
  const std::string base = seeded_bytes(4 * kPatchBlockBytes, random);
  const std::string patch = make_block_patch(base, block_checksums(base));
  EXPECT_THROW(apply_block_patch(patch, base, base.size() - 1), Error);
  EXPECT_THROW(apply_block_patch(patch, base.substr(1), base.size()), Error);
  EXPECT_THROW(apply_block_patch(patch.substr(0, patch.size() - 1), base, base.size()), Error);
}

TEST(EarlierChunks, FindsEachEditedChunkAfterALargeInsertion) {
  std::mt19937 random(3);
  const std::string before = seeded_bytes(2 << 20, random);
  const ChunkList old_chunks = cut_into_chunks(before);
  std::string after = before;
  for (std::size_t start = 0; const Piece& chunk : old_chunks) {
    after[start] ^= 1;
    start += chunk.size;
  }
  const ChunkList new_chunks = cut_into_chunks(seeded_bytes(700'000, random) + after);
  const std::vector<Id> bases = EarlierChunks(old_chunks).find(new_chunks, 0);
  for (std::size_t back = 1; back + 3 < old_chunks.size(); ++back) {
    EXPECT_EQ(bases[bases.size() - back], old_chunks[old_chunks.size() - back].id) << back;
  }
}

TEST(EarlierChunks, NamesNoneForAChunkThatIsUnchangedOrFarPastTheEnd) {
  std::mt19937 random(4);
  const std::string before = seeded_bytes(1 << 20, random);
  const ChunkList chunks = cut_into_chunks(before + seeded_bytes(2 << 20, random));
  const std::vector<Id> bases = EarlierChunks(cut_into_chunks(before)).find(chunks, 0);
  EXPECT_FALSE(bases.front());
  EXPECT_FALSE(bases.back());
  EXPECT_FALSE(EarlierChunks({}).find(chunks, 0).front());
}

}  // namespace
}  // namespace flr
