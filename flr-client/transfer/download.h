// Builds files from chunks, on all cores, in bounded memory.
//
// A chunk comes from the working copy if that has it, and from the server only otherwise. Every
// chunk and list is checked against its id, so a finished file matches its entry.
#pragma once

#include <deque>
#include <span>

#include "flr-client/workcopy/working_copy.h"

namespace flr::client {

struct FileAt {
  std::string path;  // From the working copy's root.
  Entry entry;
};

// Creates each of `wanted`. `donors` are files on the disk that may share chunks with them.
void download_files(WorkingCopy& copy, std::span<const FileAt> wanted,
                    std::span<const FileAt> donors);

// Whole small files, from the originals or else from the server. Threads: one at a time.
class Contents {
 public:
  explicit Contents(WorkingCopy& copy) : copy_(copy) {}

  // Says what will be read, in which order, so that many files can share a round trip.
  void expect(const Entry& entry) {
    if (!made_.contains(entry.id)) {
      expected_.push_back(entry);
    }
  }
  // Makes readable what exists nowhere else, and returns its entry.
  Entry add(Mode mode, std::string content);
  // For entries up to kMostTextBytes.
  std::string read(const Entry& entry);

 private:
  void fetch_from(const Entry& entry);

  WorkingCopy& copy_;
  std::deque<Entry> expected_;
  std::unordered_map<Id, std::string> fetched_;
  std::unordered_map<Id, std::string> made_;
};

}  // namespace flr::client
