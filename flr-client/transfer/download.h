// Builds files from chunks, on all cores, in bounded memory.
//
// A chunk comes from the working copy if that has it, and from the server only otherwise. Every
// chunk and list is checked against its id, so a finished file matches its entry.
#pragma once

#include <deque>
#include <span>

#include "flr-client/workcopy/working_copy.h"
#include "lib/remote/contents.h"

namespace flr::client {

struct FileAt {
  std::string path;  // From the working copy's root.
  Entry entry;
};

// Creates each of `wanted` in the stage, going on from what an interrupted command left of it.
// `donors` are files on the disk that may share chunks with them.
void download_files(WorkingCopy& copy, std::span<const FileAt> wanted,
                    std::span<const FileAt> donors);

// Whole files, from the originals or else from the server.
struct Contents : remote::Contents {
  explicit Contents(WorkingCopy& copy)
      : remote::Contents([&copy]() -> const remote::Session& { return copy.server().session(); },
                         [&copy](const Id& id) { return copy.originals().find(id); }) {}
};

}  // namespace flr::client
