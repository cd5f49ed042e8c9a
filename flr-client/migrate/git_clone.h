// A git repository on this machine, asked through the git program.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "lib/os/process.h"

namespace flr::client {

// What one run of git prints.
class GitOutput {
 public:
  explicit GitOutput(PipedProgram program) : program_(std::move(program)) {}

  // The text up to the next `end`. Nothing after the last; throws then if git has failed.
  std::optional<std::string> take_field(char end);
  std::string take_bytes(std::size_t count);

 private:
  // Replaces the block. Returns false at the end of the output.
  bool read_more();

  PipedProgram program_;
  std::string block_;
  std::size_t used_ = 0;
};

struct GitObject {
  std::string id;
  std::string kind;  // "commit", "tree" or "tag".
  std::string content;
};

class GitClone {
 public:
  // Throws kNotFound if it is no repository, and kInvalid if it has only a part of its history.
  explicit GitClone(std::string folder);

  // Runs git there. Replacement objects are never followed.
  [[nodiscard]] PipedProgram run(std::vector<std::string> words, std::string_view input = "") const;
  // One line of output. Nothing if git fails.
  [[nodiscard]] std::optional<std::string> ask(std::vector<std::string> words) const;
  void read_objects(const std::vector<std::string>& ids,
                    const std::function<void(GitObject&)>& take) const;

  // These commits and their ancestors, with their ids. The stream's own refs mean nothing.
  [[nodiscard]] PipedProgram export_stream(const std::vector<std::string>& tips) const;
  // Empty if HEAD is on no branch.
  [[nodiscard]] std::string current_branch() const;
  [[nodiscard]] std::filesystem::path lfs_folder() const;

 private:
  const std::string folder_;
};

// A commit or a tag, taken apart. Lines that continue a header are left out.
struct GitHeaders {
  explicit GitHeaders(std::string_view content);
  // The value of the first of that name, or else "".
  [[nodiscard]] std::string_view find(std::string_view name) const;

  std::vector<std::pair<std::string_view, std::string_view>> headers;
  std::string_view message;
};

}  // namespace flr::client
