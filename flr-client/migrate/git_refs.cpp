#include "flr-client/migrate/git_refs.h"

#include <algorithm>
#include <map>
#include <utility>

#include "lib/base/text.h"
#include "lib/content/revision.h"
#include "lib/git/syntax.h"

namespace flr::client {
namespace {

constexpr std::string_view kOriginPrefix = "refs/remotes/origin/";

// Where a ref or a tag leads.
struct Link {
  std::string id;
  std::string kind;
};

struct ListedRef {
  Link target;
  bool is_symbolic = false;
};

struct TagObject {
  Link target;
  api::Annotation annotation;
};

std::map<std::string, ListedRef> list_refs(const GitClone& clone) {
  std::map<std::string, ListedRef> refs;
  GitOutput output(
      clone.run({"for-each-ref", "--format=%(objectname) %(objecttype) %(refname) %(symref)"}));
  while (const std::optional<std::string> line = output.take_field('\n')) {
    const std::vector<std::string_view> words = split(*line, ' ');
    refs[std::string(words.at(2))] = {{std::string(words[0]), std::string(words[1])},
                                      !words.at(3).empty()};
  }
  return refs;
}

// Those that the refs name, and those that these name, and so on.
std::map<std::string, TagObject> read_tags(const GitClone& clone,
                                           const std::map<std::string, ListedRef>& refs) {
  std::vector<std::string> wanted;
  for (const auto& [name, ref] : refs) {
    if (ref.target.kind == "tag") {
      wanted.push_back(ref.target.id);
    }
  }
  std::map<std::string, TagObject> tags;
  while (!wanted.empty()) {
    clone.read_objects(std::exchange(wanted, {}), [&](const GitObject& object) {
      const GitHeaders tag(object.content);
      const auto text = [&](std::string_view name) { return std::string(tag.find(name)); };
      tags[object.id] = {{text("object"), text("type")},
                         {text("tag"), text("tagger"), std::string(tag.message)}};
      if (tag.find("type") == "tag") {
        wanted.push_back(text("object"));
      }
    });
  }
  return tags;
}

class RefChooser {
 public:
  RefChooser(const GitClone& clone, Differences& differences)
      : refs_(list_refs(clone)), tags_(read_tags(clone, refs_)), differences_(differences) {}

  std::vector<GitRef> run() {
    std::vector<GitRef> chosen;
    for (const auto& [name, listed] : refs_) {
      GitRef ref{{.name = new_name(name, listed)}};
      if (ref.ref.name.empty()) {
        continue;
      }
      Link target = listed.target;
      for (; target.kind == "tag"; target = tags_.at(target.id).target) {
        ref.ref.annotations.insert(ref.ref.annotations.begin(), tags_.at(target.id).annotation);
      }
      if (target.kind != "commit") {
        differences_["left out: it names a file or a folder, and no commit"].insert(name);
        continue;
      }
      if (listed.is_symbolic) {
        differences_["changed: it no longer follows another ref"].insert(name);
      }
      mend_annotations(name, ref.ref);
      ref.commit = target.id;
      chosen.push_back(std::move(ref));
    }
    std::ranges::sort(chosen, {}, [](const GitRef& ref) { return ref.ref.name; });
    return chosen;
  }

 private:
  // Empty if it is left out.
  std::string new_name(const std::string& name, const ListedRef& listed) {
    const auto leave_out = [&](const char* cause) {
      differences_[cause].insert(name);
      return "";
    };
    if (!git::is_ref_name(name)) {
      return leave_out("left out: its name is too long");
    }
    if (name.starts_with(api::kBranchPrefix) || name.starts_with(api::kTagPrefix)) {
      return name;
    }
    if (!name.starts_with(kOriginPrefix)) {
      return leave_out(
          "left out: it is no branch or tag, nor one of origin's; 'git branch NAME REF' would make "
          "it one");
    }
    if (listed.is_symbolic) {
      return leave_out("left out: it only points to another ref");
    }
    std::string own = std::string(api::kBranchPrefix) + name.substr(kOriginPrefix.size());
    const auto local = refs_.find(own);
    if (local == refs_.end()) {
      return own;
    }
    return local->second.target.id == listed.target.id
               ? ""
               : leave_out("left out: the clone's own branch of that name is on another commit");
  }

  void mend_annotations(const std::string& name, api::WholeRef& ref) {
    const std::vector<api::Annotation> original = ref.annotations;
    if (!ref.name.starts_with(api::kTagPrefix)) {
      ref.annotations.clear();
    }
    for (api::Annotation& annotation : ref.annotations) {
      if (&annotation == &ref.annotations.back() ||
          !git::is_ref_name(std::string(api::kTagPrefix) + annotation.name)) {
        annotation.name = ref.name.substr(api::kTagPrefix.size());
      }
      if (!annotation.tagger.empty() && !git::parse_signature(annotation.tagger)) {
        annotation.tagger = git::format_signature(git::mended_signature(annotation.tagger));
      }
      annotation.message.resize(std::min(annotation.message.size(), kMaxMessageBytes));
    }
    if (ref.annotations != original) {
      differences_
          ["changed: its tag object had another name, a malformed tagger or too long a message"]
              .insert(name);
    }
  }

  const std::map<std::string, ListedRef> refs_;
  const std::map<std::string, TagObject> tags_;
  Differences& differences_;
};

}  // namespace

std::vector<GitRef> refs_to_import(const GitClone& clone, Differences& differences) {
  return RefChooser(clone, differences).run();
}

}  // namespace flr::client
