// The API routes for collections, history and files.
#include "fcgi/api/api.h"
#include "fcgi/views/rows.h"
#include "lib/api/summary_calls.h"
#include "lib/base/bytes.h"
#include "lib/base/text.h"
#include "lib/content/chunker.h"
#include "lib/content/path.h"
#include "lib/json/json.h"
#include "lib/os/clock.h"
#include "lib/remote/reading.h"
#include "lib/remote/sending.h"

namespace flr::web {
namespace {

// One page of changes. Each has its changed lines, unless that would make the answer too large.
nymph::Array changes_json(Visit& visit, std::uint64_t from, std::uint64_t to) {
  constexpr std::uint64_t kMaxBytes = 8 << 20;
  remote::Contents contents(visit.session());
  std::uint64_t bytes = 0;
  nymph::Array json;
  for (const Change& change : changes_page(visit, from, to)) {
    const std::uint64_t size = bytes_to_compare(change);
    if (bytes + size > kMaxBytes) {
      json.emplace_back(json_of(change));
    } else if (const auto diff = comments::diff_part(
                   change, requested_part(visit),
                   [&](const Entry& entry, bool) { return contents.read(entry); })) {
      json.emplace_back(json_of(*diff));
      bytes += size;
    }
  }
  return json;
}

// The file at the request's path, or nullopt if the revision has nothing there. Throws for a
// folder.
std::optional<Entry> file_in_revision(Visit& visit, std::uint64_t revision) {
  const auto files =
      visit.call(api::Compare{.to = revision, .paths = visit.paths(), .limit = 1}).changes;
  if (!files.empty() && files[0].path != visit.path()) {
    throw Error(Code::kConflict, quote(visit.path()) + " is a folder", "", "name a file in it");
  }
  return files.empty() ? std::nullopt : files[0].after;
}

Value refs_json(Visit& visit, bool wants_tags) {
  std::vector<api::RefInfo> refs = remote::all_refs(visit.session());
  std::erase_if(refs, [&](const api::RefInfo& ref) { return ref.is_tag != wants_tags; });
  return json_of(refs);
}

}  // namespace

Value get_collections(Visit& visit) {
  return json_of(visit.call(api::ListCollections{}).collections);
}

Value get_collection(Visit& visit) {
  const auto statistics = visit.call(api::Statistics{});
  return Data{{"name", visit.collection()},
              {"url", visit.site.url + '/' + visit.collection()},
              {"revisions", statistics.revisions},
              {"stored_size", statistics.stored_bytes},
              {"committed_size", statistics.committed_bytes},
              {"weeks", nymph::Array(statistics.weeks.begin(), statistics.weeks.end())}};
}

Response get_log(Visit& visit) {
  // Each revision is turned into JSON text as it arrives. Keeping them all as values would take far
  // more memory.
  const api::Log request = log_request(visit);
  std::string list;
  std::uint64_t count = 0;
  remote::walk_log(visit.session(), request, [&](const api::Revision& revision) {
    list += (list.empty() ? "" : ",") + to_json(json_of(revision));
    if (++count == request.limit && !revision.parents.empty()) {
      visit.next_page = visit.link_with({{"before", std::to_string(revision.number)}});
    }
  });
  return {.type = "application/json", .body = '[' + list + "]\n"};
}

Value get_revision(Visit& visit) {
  const api::Revision& revision = visit.resolved().revision;
  Data json = json_of(revision);
  json.set("changes", changes_json(visit, revision.first_parent(), revision.number));
  return json;
}

Value get_comparison(Visit& visit) {
  const std::uint64_t from = revision_number(visit, visit.required("from"));
  return changes_json(visit, from, revision_number(visit, visit.required("to")));
}

Value get_files(Visit& visit) {
  const auto found = visit.call(api::Browse{visit.revision(), visit.path(), visit.number("offset"),
                                            visit.number("limit"), true});
  link_next_offset(visit, found.items.size(), found.total);
  if (found.file) {
    return nymph::Array{json_of(api::Item{visit.path(), *found.file, found.changed})};
  }
  return rows_of(found.items, [&](api::Item item) {
    item.name = join_path(visit.path(), item.name);
    return json_of(item);
  });
}

Value put_file(Visit& visit) {
  visit.require_login();
  check_path(visit.path());
  const std::string branch =
      visit.field("branch").empty() ? visit.call(api::Resolve{}).branch : visit.field("branch");
  api::Commit commit{.key = api::new_key(),
                     .branch = branch,
                     .message = visit.required("message"),
                     .zone = local_zone(),
                     .keep_locks = visit.flag("keep_lock")};
  if (visit.request.length > kMaxFileBytes) {
    throw Error(Code::kTooLarge, "a file holds at most " + human_bytes(kMaxFileBytes), "",
                "split it");
  }

  // Try the commit with placeholder content first, so that a refusal comes before the upload.
  // Without a base, the file must be new.
  const std::string base = visit.field("base");
  const auto before = file_in_revision(visit, base.empty() ? 0 : revision_number(visit, base));
  const Mode mode = before && before->is_regular() ? before->mode : Mode::kFile;
  commit.changes = {{visit.path(), before, entry_for(mode, commit.key)}};
  commit.only_check = true;
  visit.call(commit);

  // Pass the body on to the server as it arrives, and then commit it.
  const auto slot = visit.transfer_slot();
  remote::Uploader uploader(visit.session());
  const Piece content =
      uploader.add(visit.request.length, visit.request.read_body, before.value_or(Entry()).id);
  uploader.finish();
  commit.changes[0].after = Entry{mode, content.id, content.size};
  if (commit.changes[0].after == before) {
    throw Error(Code::kConflict, "that is the version that is there already", "",
                "choose the file that you changed");
  }
  commit.only_check = false;
  const api::Committed outcome = visit.call(commit);
  return Data{{"revision", outcome.revision}, {"id", outcome.id.hex()}, {"branch", branch}};
}

Response get_blame(Visit& visit) {
  constexpr std::size_t kMaxBufferedLines = 20'000;
  const auto blame = std::make_shared<const remote::Blame>(requested_blame(visit));
  Response response{.type = "application/json"};
  if (blame->text.size() <= kSmallFileBytes && count_lines(blame->text) <= kMaxBufferedLines) {
    write_json(*blame, [&](std::string_view piece) { response.body += piece; });
  } else {
    response.stream = [blame, slot = visit.transfer_slot()](const Writer& write) {
      write_json(*blame, write);
    };
  }
  return response;
}

Value get_found_files(Visit& visit) {
  const auto paths = visit.call(api::FindFiles{visit.revision(), visit.field("q")}).paths;
  return nymph::Array(paths.begin(), paths.end());
}

Value get_branches(Visit& visit) {
  return refs_json(visit, false);
}

Value get_tags(Visit& visit) {
  return refs_json(visit, true);
}

}  // namespace flr::web
