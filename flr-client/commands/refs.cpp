#include "flr-client/commands/refs.h"

#include "flr-client/commands/typed.h"
#include "flr-client/ui/output.h"
#include "flr-client/ui/printing.h"
#include "lib/base/text.h"
#include "lib/json/json.h"
#include "lib/remote/reading.h"

namespace flr::client {
namespace {

void list_refs(WorkingCopy& copy, bool is_tag, bool as_json) {
  const std::string own = copy.position().branch;
  std::vector<api::RefInfo> refs = remote::all_refs(copy.server().session());
  copy.unlock();
  std::erase_if(refs, [&](const api::RefInfo& ref) { return ref.is_tag != is_tag; });
  if (as_json) {
    print_json(json_of(refs));
    return;
  }
  for (const api::RefInfo& ref : refs) {
    say("{} {:20} {}{}", !is_tag && ref.name == own ? '*' : ' ', printable(ref.name),
        ref.revision.number == 0 ? "(empty)" : revision_line(ref.revision),
        ref.exempt ? "  (exempt)" : "");
  }
  if (refs.empty()) {
    say("There are no tags.");
  }
}

void delete_ref(WorkingCopy& copy, const api::DeleteRef& request, std::string_view noun,
                bool as_json) {
  if (!request.is_tag && request.name == copy.position().branch &&
      request.name != copy.server().call(api::Resolve{}).branch) {
    throw Error(Code::kConflict, "cannot delete the branch " + quote(request.name),
                "this working copy is on it", "go to another with 'flr switch' first");
  }
  const std::uint64_t revision = copy.server().call(request).revision;
  if (as_json) {
    print_json(nymph::Struct{{"name", request.name}, {"revision", revision}});
    return;
  }
  say("Deleted the {0} {1}. To bring it back: flr {0} {2} -r {3}", noun, printable(request.name),
      shell_word(request.name), revision);
}

}  // namespace

int run_ref_command(const cli::Arguments& arguments, bool is_tag) {
  const std::string_view noun = is_tag ? "tag" : "branch";
  if (arguments.words.empty() && (arguments.has("delete") || arguments.has("revision"))) {
    throw Error(Code::kUsage, fmt::format("the {}'s name is missing", noun));
  }
  WorkingCopy copy(WorkingCopy::Use::kRead);
  const std::string name = arguments.word(0);
  if (arguments.words.empty()) {
    list_refs(copy, is_tag, arguments.has("json"));
  } else if (arguments.has("delete")) {
    delete_ref(copy, {name, is_tag, arguments.has("force")}, noun, arguments.has("json"));
  } else {
    const std::uint64_t revision = named_or_own_revision(copy, arguments.value("revision"));
    copy.server().call(api::CreateRef{name, is_tag, revision});
    if (arguments.has("json")) {
      print_json(nymph::Struct{{"name", name}, {"revision", revision}});
      return 0;
    }
    say("Created the {} {} at revision {}.{}", noun, printable(name), revision,
        is_tag ? "" : " To work on it: flr switch " + shell_word(name));
  }
  return 0;
}

}  // namespace flr::client
