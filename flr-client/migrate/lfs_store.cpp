#include "flr-client/migrate/lfs_store.h"

#include <fcntl.h>

#include "lib/base/bytes.h"
#include "lib/base/file.h"
#include "lib/base/text.h"
#include "lib/git/syntax.h"

namespace flr::client {
namespace {

struct LfsPointer {
  std::string oid;
  std::uint64_t size = 0;
};

std::optional<LfsPointer> parse_pointer(std::string_view blob) {
  constexpr std::size_t kMostPointerBytes = 1024;
  constexpr std::string_view kOid = "oid sha256:";
  constexpr std::string_view kSize = "size ";
  if (blob.size() > kMostPointerBytes ||
      !blob.starts_with("version https://git-lfs.github.com/spec/v1")) {
    return std::nullopt;
  }
  std::string oid;
  std::optional<std::uint64_t> size;
  for (const std::string_view line : typed_lines(blob)) {
    if (line.starts_with(kOid)) {
      oid = line.substr(kOid.size());
    } else if (line.starts_with(kSize)) {
      size = parse_number(line.substr(kSize.size()));
    }
  }
  return size && git::is_git_id(oid) ? std::optional(LfsPointer{oid, *size}) : std::nullopt;
}

}  // namespace

std::optional<Piece> LfsStore::send(std::string_view blob, const std::string& path,
                                    const Id& previous, api::Uploader& uploader) {
  const std::optional<LfsPointer> pointer = parse_pointer(blob);
  if (!pointer) {
    return std::nullopt;
  }
  const auto& [oid, size] = *pointer;
  const auto name = folder_ / "objects" / oid.substr(0, 2) / oid.substr(2, 2) / oid;
  if (std::error_code absent; std::filesystem::file_size(name, absent) == size) {
    const File file = File::open(name, O_RDONLY);
    Sha256 hash;
    std::uint64_t offset = 0;
    const auto read = [&](std::span<char> into) {
      offset += file.read_at(offset, into);
      hash.add({into.data(), into.size()});
      advance_(into.size());
    };
    const Piece piece = uploader.add(size, read, previous);
    if (to_hex(hash.finish()) == oid) {
      ++found;
      return piece;
    }
  }
  missing.push_back({path, oid});
  return std::nullopt;
}

}  // namespace flr::client
