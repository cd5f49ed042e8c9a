// scan FOLDER: how fast one core finds the comments, identifiers and outlines of its source files.
#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "lib/comments/source.h"

namespace {

using flr::comments::Source;

std::string content_of(const std::filesystem::path& path) {
  std::ostringstream content;
  content << std::ifstream(path, std::ios::binary).rdbuf();
  return content.str();
}

void measure(const char* folder) {
  constexpr int kRuns = 5;
  std::vector<std::pair<std::string, std::string>> files;
  for (const auto& item : std::filesystem::recursive_directory_iterator(folder)) {
    if (item.is_regular_file() && flr::comments::language_of(item.path().string()) != nullptr) {
      files.emplace_back(item.path(), content_of(item.path()));
    }
  }
  std::vector<double> rates;
  std::size_t comments = 0;
  for (int run = 0; run < kRuns; ++run) {
    std::size_t bytes = 0;
    comments = 0;
    const auto start = std::chrono::steady_clock::now();
    for (const auto& [path, content] : files) {
      const auto source = Source::scan(path, content);
      bytes += content.size();
      comments += source ? source->comments.size() : 0;
    }
    const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
    rates.push_back(static_cast<double>(bytes) / 1e6 / time.count());
  }
  std::ranges::sort(rates);
  fmt::print("{:.0f} MB/s, the median of {} runs over {} files with {} comments\n",
             rates[kRuns / 2], kRuns, files.size(), comments);
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 2) {
    std::puts("usage: scan FOLDER");
    return 2;
  }
  measure(argv[1]);
  return 0;
} catch (const std::exception& exception) {
  std::puts(exception.what());
  return 1;
}
