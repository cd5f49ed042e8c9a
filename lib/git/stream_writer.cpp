#include "lib/git/stream_writer.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "lib/base/error.h"
#include "lib/content/path.h"
#include "lib/git/syntax.h"

namespace flr::git {
namespace {

std::vector<api::WholeRef> sorted_by_name(std::vector<api::WholeRef> refs) {
  std::ranges::sort(refs, {}, &api::WholeRef::name);
  return refs;
}

std::string data_command(std::string_view bytes) {
  return fmt::format("data {}\n{}\n", bytes.size(), bytes);
}

// Whether a file takes the place of a folder, or the reverse. In such a commit, one rename command
// could undo another.
bool swaps_file_and_folder(const std::vector<Change>& changes) {
  return std::ranges::any_of(changes, [&](const Change& change) {
    const std::string prefix = change.path + '/';
    const auto below = std::ranges::lower_bound(changes, prefix, {}, &Change::path);
    return below != changes.end() && below->path.starts_with(prefix);
  });
}

}  // namespace

StreamWriter::StreamWriter(std::vector<api::WholeRef> refs, ReadFile read, Write write)
    : refs_(sorted_by_name(std::move(refs))), read_(std::move(read)), write_(std::move(write)) {
  write_("feature done\nfeature date-format=raw-permissive\n");
}

std::uint64_t StreamWriter::mark_of(const Id& id) const {
  const auto found = marks_.find(id);
  if (found == marks_.end()) {
    throw Error(Code::kConflict, "a branch or tag was changed during the export", "",
                "export again");
  }
  return found->second;
}

void StreamWriter::add_blob(const Entry& file) {
  marks_[file.id] = ++last_mark_;
  write_(fmt::format("blob\nmark :{}\ndata {}\n", last_mark_, file.size));
  read_(file, write_);
  write_("\n");
}

std::string StreamWriter::file_commands(const std::vector<Change>& changes) {
  const bool can_rename = !swaps_file_and_folder(changes);
  std::set<std::string_view> renamed;
  std::string writes;
  for (const Change& change : changes) {
    if (!change.after) {
      continue;
    }
    if (can_rename && !change.from.empty()) {
      renamed.insert(change.from);
      writes += fmt::format("R {} {}\n", format_path(change.from), format_path(change.path));
    }
    std::string source;
    if (change.after->mode == Mode::kSubmodule) {
      read_(*change.after, [&source](std::string_view bytes) { source += bytes; });
      if (!is_git_id(source)) {
        throw Error(Code::kCorrupt, "a submodule's entry is not a commit's id");
      }
    } else {
      if (lacks(*change.after)) {
        add_blob(*change.after);
      }
      source = fmt::format(":{}", mark_of(change.after->id));
    }
    writes +=
        fmt::format("M {} {} {}\n", git_mode(change.after->mode), source, format_path(change.path));
  }

  std::string removals;
  for (const Change& change : changes) {
    if (!change.after && !renamed.contains(change.path)) {
      removals += fmt::format("D {}\n", format_path(change.path));
    }
  }
  return removals + writes;
}

void StreamWriter::add(const api::WholeRevision& revision) {
  const std::string files = file_commands(revision.changes);

  // Every commit must name a ref. Use one that finish() will set, so that no stray ref is left
  // behind.
  std::string ref = std::string(api::kBranchPrefix) + revision.branch;
  if (!std::ranges::binary_search(refs_, ref, {}, &api::WholeRef::name)) {
    ref = refs_.at(0).name;
  }
  std::string text = revision.parents.empty() ? fmt::format("reset {}\n", ref) : "";
  text += fmt::format("commit {}\nmark :{}\nauthor {}\ncommitter {}\n", ref, ++last_mark_,
                      format_signature(revision.author), format_signature(revision.committer));
  if (!revision.encoding.empty()) {
    text += fmt::format("encoding {}\n", revision.encoding);
  }
  text += data_command(revision.message);
  for (const Id& parent : revision.parents) {
    const bool is_first = &parent == revision.parents.data();
    text += fmt::format("{} :{}\n", is_first ? "from" : "merge", mark_of(parent));
  }
  marks_[revision.id] = last_mark_;
  write_(text + files + '\n');
}

void StreamWriter::add_tag(const api::Annotation& annotation, std::uint64_t& target) {
  std::string tagger = annotation.tagger;
  if (!tagger.empty()) {
    tagger =
        fmt::format("tagger {}\n",
                    parse_signature(tagger) ? tagger : format_signature(mended_signature(tagger)));
  }
  write_(fmt::format("tag {}\nmark :{}\nfrom :{}\n{}{}", annotation.name, ++last_mark_, target,
                     tagger, data_command(annotation.message)));
  target = last_mark_;
}

void StreamWriter::finish() {
  // In a tag of a tag, writing the inner tag creates a ref of its name. Delete that again before
  // any real ref is set.
  std::vector<std::uint64_t> targets;
  for (const api::WholeRef& ref : refs_) {
    std::uint64_t& target = targets.emplace_back(mark_of(ref.revision));
    for (std::size_t i = 0; i + 1 < ref.annotations.size(); ++i) {
      add_tag(ref.annotations[i], target);
      write_(fmt::format("reset {}{}\nfrom {}\n\n", api::kTagPrefix, ref.annotations[i].name,
                         std::string(40, '0')));
    }
  }
  for (std::size_t i = 0; i < refs_.size(); ++i) {
    if (refs_[i].annotations.empty()) {
      write_(fmt::format("reset {}\nfrom :{}\n\n", refs_[i].name, targets[i]));
    } else {
      add_tag(refs_[i].annotations.back(), targets[i]);
    }
  }
  write_("done\n");
}

}  // namespace flr::git
