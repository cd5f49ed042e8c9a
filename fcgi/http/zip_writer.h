// Streams a zip archive, through libarchive. Threads: one at a time.
#pragma once

#include <memory>

#include "fcgi/http/response.h"
#include "lib/content/entry.h"

struct archive;

namespace flr::web {

class ZipWriter {
 public:
  // Every file gets this time. `write` must outlive this.
  ZipWriter(const Writer& write, std::int64_t time);

  void start_file(const std::string& path, const Entry& file, const std::string& link_target);
  void add(std::string_view bytes);
  // Only this writes the table of contents, so an archive that was cut short cannot be opened.
  void finish();

 private:
  void pass_on(std::int64_t status);

  const Writer& write_;
  const std::int64_t time_;
  std::string pending_;
  const std::unique_ptr<archive, int (*)(archive*)> archive_;
};

}  // namespace flr::web
