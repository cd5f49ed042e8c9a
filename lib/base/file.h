// An open file. Every failure throws an Error that names it.
#pragma once

#include <sys/stat.h>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace flr {

class File {
 public:
  File() = default;
  // Takes over `descriptor`. `name` is for messages.
  File(int descriptor, std::string name) : descriptor_(descriptor), name_(std::move(name)) {}
  File(File&& other) noexcept { *this = std::move(other); }
  File& operator=(File&& other) noexcept;
  ~File();

  // `flags` are those of open(2).
  static File open(const std::filesystem::path& path, int flags, mode_t mode = 0666);

  // In $TMPDIR, without a name, so that it never outlives the process.
  static File temporary();

  // What there is at the current position. Returns the count, which is 0 only at the end.
  [[nodiscard]] std::size_t read(std::span<char> into) const;
  // Fills `into`, unless the file ends first. Returns the count.
  [[nodiscard]] std::size_t read_at(std::uint64_t offset, std::span<char> into) const;
  // From the current position to the end. Throws kTooLarge past `most` bytes.
  [[nodiscard]] std::string read_all(std::size_t most) const;
  void write(std::string_view bytes) const;
  void write_at(std::uint64_t offset, std::string_view bytes) const;
  // Unlike emptying the file first, this never makes the file system flush it.
  void replace_content(std::string_view bytes) const;
  void sync() const;
  [[nodiscard]] struct stat status() const;
  // An exclusive lock that ends with the descriptor, so a crash leaves nothing to clean up.
  [[nodiscard]] bool try_lock() const;
  void lock() const;

  [[nodiscard]] bool is_open() const { return descriptor_ >= 0; }
  [[nodiscard]] int descriptor() const { return descriptor_; }
  [[nodiscard]] const std::string& name() const { return name_; }

 private:
  int descriptor_ = -1;
  std::string name_;
};

// For settings and the like: up to 1 MiB. Nothing if the file does not exist.
std::optional<std::string> read_small_file(const std::filesystem::path& path);

// After a crash, `path` holds all of its old content or all of the new.
void replace_file(const std::filesystem::path& path, std::string_view content, mode_t mode = 0666);

// Makes the names in a folder durable.
void sync_folder(const std::filesystem::path& path);

}  // namespace flr
