#include "flr-client/migrate/imported_history.h"

#include "lib/base/bytes.h"
#include "lib/content/chunker.h"
#include "lib/content/entry.h"
#include "lib/content/path.h"
#include "lib/content/tree_diff.h"
#include "lib/git/syntax.h"

namespace flr::client {

std::size_t ImportedHistory::add_blob(std::uint64_t size, const git::ReadData& read) {
  // A small file waits for its path, which tells the version to store it as a delta of.
  if (size > kSmallFileBytes) {
    blobs_.push_back({uploader_.add(size, read)});
  } else {
    std::string bytes(size, '\0');
    read(bytes);
    blobs_.push_back({.waiting = blob_spool_.add(bytes)});
    ++waiting_blobs_;
  }
  return blobs_.size() - 1;
}

Piece ImportedHistory::use_blob(std::size_t blob, const std::string& path, const Id& previous) {
  Piece& piece = blobs_.at(blob).piece;
  if (!piece.id) {
    std::string bytes = blob_spool_.read(blobs_[blob].waiting);
    const auto real = lfs_.send(bytes, path, previous, uploader_);
    piece = real ? *real : uploader_.add_small(std::move(bytes), previous);
    if (--waiting_blobs_ == 0) {
      blob_spool_.clear();
    }
  }
  return piece;
}

void ImportedHistory::add_tree(const NewTree& tree) {
  if (!trees_.contains(tree.id)) {
    trees_[tree.id] = spool_.add(tree.bytes);
  }
}

std::shared_ptr<const Tree> ImportedHistory::load_tree(const Id& id) {
  std::shared_ptr<const Tree> tree = tree_cache_.find(id);
  if (!tree) {
    const std::string bytes = spool_.read(trees_.at(id));
    tree = std::make_shared<const Tree>(Tree::parse(bytes));
    tree_cache_.insert(id, tree, tree->memory());
  }
  return tree;
}

void ImportedHistory::add_revision(const RevisionContent& content,
                                   const std::map<std::string, std::string>& sources) {
  const Id id = content.id();
  if (commits.contains(id)) {
    return;
  }
  std::string rest;
  put_sized(rest, git::format_signature(content.author));
  put_sized(rest, git::format_signature(content.committer));
  put_sized(rest, content.encoding);
  put_sized(rest, content.message);
  for (const auto& [path, source] : sources) {
    put_sized(rest, path);
    put_sized(rest, source);
  }
  commits[id] = {content.tree, content.parents, spool_.add(rest)};
  order.push_back(id);
}

void ImportedHistory::name_blob(std::size_t blob, const std::string& git_id) {
  if (!git_id.empty()) {
    blobs_by_git_id_[git_id] = blob;
  }
}

void ImportedHistory::name_revision(const Id& revision, const std::string& git_id) {
  if (!git_id.empty()) {
    revisions_by_git_id[git_id] = revision;
  }
}

std::optional<Piece> ImportedHistory::content_of(const std::string& git_id) const {
  const auto found = blobs_by_git_id_.find(git_id);
  if (found == blobs_by_git_id_.end() || !blobs_.at(found->second).piece.id) {
    return std::nullopt;
  }
  return blobs_[found->second].piece;
}

api::WholeRevision ImportedHistory::read_commit(const Id& id,
                                                std::map<std::string, std::string>& sources) {
  const Commit& commit = commits.at(id);
  const std::string rest = spool_.read(commit.rest);
  ByteReader in(rest);
  api::WholeRevision revision{id,
                              commit.parents,
                              git::parse_signature(in.sized()).value(),
                              git::parse_signature(in.sized()).value(),
                              std::string(in.sized()),
                              std::string(in.sized())};
  while (!in.at_end()) {
    const std::string path(in.sized());
    sources[path] = in.sized();
  }
  return revision;
}

api::WholeRevision ImportedHistory::description(const Id& id) {
  std::map<std::string, std::string> sources;
  return read_commit(id, sources);
}

api::WholeRevision ImportedHistory::revision(const Id& id) {
  const Commit& commit = commits.at(id);
  std::map<std::string, std::string> sources;
  api::WholeRevision revision = read_commit(id, sources);
  const auto take = [&](Change change) {
    if (const auto source = sources.find(change.path); source != sources.end()) {
      change.from = source->second;
    }
    revision.changes.push_back(std::move(change));
    return true;
  };
  const Id old_tree = commit.parents.empty() ? Id() : commits.at(commit.parents[0]).tree;
  diff_trees(*this, old_tree, commit.tree, PathSet(), "", take, Submodules::kShow);
  return revision;
}

}  // namespace flr::client
