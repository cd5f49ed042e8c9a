// Fuzzes the reader of git's fast-import streams.
#include <set>
#include <unordered_map>

#include "lib/base/error.h"
#include "lib/git/stream_reader.h"
#include "tests/fuzz/targets.h"

namespace flr::fuzz {
namespace {

class MemorySink : public git::Sink {
 public:
  std::size_t add_blob(std::uint64_t size, const git::ReadData& read) override {
    // No input is longer than 64 KiB, so a blob that claims to be fails in this read.
    std::string bytes(std::min<std::uint64_t>(size, 1 << 16), '\0');
    read(bytes);
    blobs_.push_back({Id::of(ObjectKind::kChunk, bytes), size});
    return blobs_.size() - 1;
  }

  Piece use_blob(std::size_t blob, const std::string& /*path*/, const Id& /*previous*/) override {
    return blobs_.at(blob);
  }

  void add_tree(const NewTree& tree) override {
    trees_[tree.id] = std::make_shared<const Tree>(Tree::parse(tree.bytes));
  }

  void add_revision(const RevisionContent& content,
                    const std::map<std::string, std::string>& /*sources*/) override {
    for (const Id& parent : content.parents) {
      require(revisions.contains(parent));
    }
    revisions.insert(content.id());
  }

  void note_difference(const std::string& /*name*/, const std::string& /*cause*/) override {}

  std::set<Id> revisions;

 private:
  std::shared_ptr<const Tree> load_tree(const Id& id) override {
    require(trees_.contains(id));
    return trees_[id];
  }

  std::vector<Piece> blobs_;
  std::unordered_map<Id, std::shared_ptr<const Tree>> trees_;
};

}  // namespace

void stream(std::string_view input) {
  const auto source = [&input](std::span<char> into) {
    const std::size_t count = input.copy(into.data(), into.size());
    input.remove_prefix(count);
    return count;
  };
  MemorySink sink;
  try {
    for (const api::WholeRef& ref : git::read_stream(source, sink)) {
      require(sink.revisions.contains(ref.revision));
    }
  } catch (const Error& error) {
    require(error.code() != Code::kFailed);
  }
}

}  // namespace flr::fuzz
