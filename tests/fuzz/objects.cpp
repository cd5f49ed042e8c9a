// Fuzzes folder listings, chunk lists, deltas and patches. The input's first byte picks which.
#include "lib/base/error.h"
#include "lib/content/block_patch.h"
#include "lib/content/chunk_list.h"
#include "lib/content/compress.h"
#include "lib/content/path.h"
#include "lib/content/tree.h"
#include "tests/fuzz/targets.h"

namespace flr::fuzz {
namespace {

void take_listing(std::string_view bytes) {
  const Tree tree = Tree::parse(bytes);
  require(tree.bytes() == bytes);
  for (const TreeItem& item : tree.items) {
    require(is_valid_name(item.name()) && tree.find(item.name()) == &item.entry);
  }
}

// Every list that this one names gets the same bytes, which gives the deepest and widest nesting.
void take_list(std::string_view bytes) {
  Piece file{Id::of(ObjectKind::kList, bytes)};
  for (const Piece& piece : parse_list(bytes)) {
    file.size += piece.size;
  }
  flatten(file, [bytes](const Id& /*id*/) { return std::string(bytes); });
}

void take_delta(std::string_view bytes) {
  const std::string_view base = bytes.substr(bytes.size() / 2);
  if (decompress(make_delta(bytes, base), bytes.size(), base) != bytes) {
    std::abort();
  }
  require(decompress(bytes, 100, base).size() == 100);
}

void take_patch(std::string_view bytes) {
  const std::string_view base = bytes.substr(bytes.size() / 3);
  if (apply_block_patch(make_block_patch(bytes, block_checksums(base)), base, bytes.size()) !=
      bytes) {
    std::abort();
  }
  // The other side may send anything as checksums, or as a patch.
  make_block_patch(base, bytes);
  require(apply_block_patch(bytes, std::string(2000, 'b'), 513).size() == 513);
}

}  // namespace

void objects(std::string_view input) {
  constexpr std::array kTakers = {take_listing, take_list, take_delta, take_patch};
  try {
    if (!input.empty()) {
      kTakers[static_cast<unsigned char>(input[0]) % kTakers.size()](input.substr(1));
    }
  } catch (const Error& error) {
    require(error.code() == Code::kCorrupt);
  }
}

}  // namespace flr::fuzz
