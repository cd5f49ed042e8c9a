// Documentation from the comments of a revision, for `flr docs` and the dashboard.
#pragma once

#include <functional>
#include <span>

#include "lib/api/lock_calls.h"
#include "lib/comments/file_docs.h"
#include "lib/comments/settings.h"
#include "lib/content/entry.h"
#include "lib/remote/session.h"

namespace flr::remote {

// The settings for comments that these rule files give. Lines that make no sense are skipped.
comments::Settings settings_of(const std::vector<api::RuleFile>& files);

// The files in `paths` that the revision's settings cover, each as a change from nothing.
std::vector<Change> source_files(const Session& session, std::uint64_t revision,
                                 const std::vector<std::string>& paths,
                                 std::size_t enough = SIZE_MAX);

// Gives `take` each file's documentation in turn, which may be empty.
void read_documentation(const Session& session, std::span<const Change> files,
                        const std::function<void(const Change&, comments::FileDocs)>& take);

// The file's section in Markdown. Its links to the source start from the collection's root.
std::string markdown_section(const comments::FileDocs& docs);

}  // namespace flr::remote
