// The page on which a small text file is edited. post_edit() commits it.
#include "fcgi/api/api.h"
#include "fcgi/editable_text.h"
#include "fcgi/forms.h"
#include "fcgi/pages/pages.h"
#include "fcgi/views/rows.h"
#include "lib/base/text.h"

namespace flr::web {

Response edit_page(Visit& visit) {
  visit.require_login();
  const EditableText file = editable_text_of(visit.session(), requested_file(visit));
  if (!visit.resolved().is_branch || !visit.may_write_to(visit.path())) {
    throw Error(Code::kForbidden, "you cannot edit this version of " + quote(visit.path()),
                visit.resolved().is_branch ? "you may not write there" : "it is not a branch's",
                "open the file on a branch on which you may change it");
  }
  // A refused form keeps its base, so that sending it again overwrites nobody's change.
  Data form = form_with_values(visit, "edit",
                               {{"text", file.text}, {"base", std::to_string(visit.revision())}});
  form.set("action", visit.link("edit/" + visit.path()));
  form.set("branch", visit.resolved().branch);
  form.set("back", visit.link_at_revision("files/" + visit.path()));
  form.set("max_bytes", kMaxEditedBytes);
  return visit.page(
      "edit", "Edit " + printable(visit.path()),
      {{"name", printable(visit.path())}, {"editor", std::move(form)}, {"on_file", true}});
}

}  // namespace flr::web
