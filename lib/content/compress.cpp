#include "lib/content/compress.h"

#include <zstd.h>

#include <algorithm>
#include <array>
#include <bit>
#include <memory>

#include "lib/base/error.h"
#include "lib/base/pool.h"

namespace flr {
namespace {

constexpr int kLevel = 3;

// Contexts are costly to make, and hold about a megabyte each.
struct Contexts {
  std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> encoder{ZSTD_createCCtx(), &ZSTD_freeCCtx};
  std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> decoder{ZSTD_createDCtx(), &ZSTD_freeDCtx};
};

Pool<Contexts>::Loan borrow_contexts() {
  static Pool<Contexts> contexts([] { return std::make_unique<Contexts>(); });
  return contexts.borrow();
}

std::string encode_frame(std::string_view bytes, std::string_view base) {
  const auto contexts = borrow_contexts();
  ZSTD_CCtx* encoder = contexts->encoder.get();
  ZSTD_CCtx_reset(encoder, ZSTD_reset_session_and_parameters);
  ZSTD_CCtx_setParameter(encoder, ZSTD_c_compressionLevel, kLevel);

  // With its default window and match finder, zstd misses most matches in a large base.
  constexpr std::size_t kLargeBase = 256 << 10;
  if (base.size() > kLargeBase) {
    const auto window_log = static_cast<int>(std::bit_width(base.size() + bytes.size()));
    ZSTD_CCtx_setParameter(encoder, ZSTD_c_windowLog, window_log);
    ZSTD_CCtx_setParameter(encoder, ZSTD_c_enableLongDistanceMatching, 1);
  }
  ZSTD_CCtx_refPrefix(encoder, base.data(), base.size());

  const std::size_t room = ZSTD_compressBound(bytes.size());
  const auto frame = std::make_unique_for_overwrite<char[]>(room);
  const std::size_t size = ZSTD_compress2(encoder, frame.get(), room, bytes.data(), bytes.size());
  if (ZSTD_isError(size) != 0) {
    throw Error(Code::kFailed, "cannot compress", ZSTD_getErrorName(size));
  }
  return {frame.get(), size};
}

// Samples the bytes, and returns whether all values are about equally common, as they are in
// pictures, sound and archives. Letting zstd find out that those do not shrink takes far longer.
bool looks_compressed(std::string_view bytes) {
  constexpr std::size_t kSamples = 32;
  constexpr std::size_t kSampleBytes = 128;
  constexpr std::size_t kTotal = kSamples * kSampleBytes;
  if (bytes.size() < 4 * kTotal) {
    return false;
  }
  std::array<std::uint32_t, 256> counts{};
  for (std::size_t sample = 0; sample < kSamples; ++sample) {
    for (const unsigned char byte :
         bytes.substr(sample * (bytes.size() / kSamples), kSampleBytes)) {
      ++counts[byte];
    }
  }
  // This is Pearson's chi-squared statistic. Random bytes give 255, give or take 23.
  std::size_t squares = 0;
  for (const std::size_t count : counts) {
    squares += count * count;
  }
  return squares * counts.size() / kTotal - kTotal < 400;
}

}  // namespace

std::optional<std::string> compress(std::string_view bytes) {
  if (looks_compressed(bytes)) {
    return std::nullopt;
  }
  // A gain under 1% is not worth decoding at every read.
  std::string frame = encode_frame(bytes, {});
  if (frame.size() + bytes.size() / 100 >= bytes.size()) {
    return std::nullopt;
  }
  return frame;
}

std::string make_delta(std::string_view bytes, std::string_view base) {
  return encode_frame(bytes, base);
}

std::string decompress(std::string_view frame, std::size_t size, std::string_view base) {
  const auto contexts = borrow_contexts();
  ZSTD_DCtx* decoder = contexts->decoder.get();
  ZSTD_DCtx_reset(decoder, ZSTD_reset_session_and_parameters);
  ZSTD_DCtx_refPrefix(decoder, base.data(), base.size());

  // Size the buffer by what the caller expects. The size that the frame claims may be false.
  std::string bytes(size, '\0');
  if (ZSTD_decompressDCtx(decoder, bytes.data(), size, frame.data(), frame.size()) != size) {
    throw Error(Code::kCorrupt, "compressed content is damaged");
  }
  return bytes;
}

}  // namespace flr
