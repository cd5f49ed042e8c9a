// The comment scanner, and the review of a change. The input is a file's name on a line, then its
// old text, and after a form feed its new text.
#include "lib/base/text.h"
#include "lib/comments/review.h"
#include "lib/comments/settings.h"
#include "lib/web/highlight.h"
#include "tests/fuzz/targets.h"

namespace flr::fuzz {
namespace {

class NoOtherFiles : public comments::Surroundings {
  void look_up(std::vector<Name>& /*names*/) override {}
  comments::FileVersion read(const std::string& path) override { return {path}; }
};

comments::FileVersion scanned(const std::string& path, std::string_view text) {
  const auto source = comments::Source::scan(path, text);
  for (std::size_t i = 0; source && i < source->comments.size(); ++i) {
    const comments::Comment& comment = source->comments[i];
    require(comment.begin < comment.end && comment.end <= source->text.size());
  }
  return comments::FileVersion::of(path, source, comments::Settings().tags);
}

}  // namespace

void scanner(std::string_view input) {
  const std::string path(first_line(input));
  input.remove_prefix(std::min(input.size(), path.size() + 1));
  const std::string_view before = input.substr(0, input.find('\f'));
  const std::string_view after = input.substr(std::min(input.size(), before.size() + 1));

  comments::Review review(2);
  review.add(scanned(path, before), scanned(path, after));
  NoOtherFiles others;
  review.finish(others);
  web::highlighted_lines(path, before);
}

}  // namespace flr::fuzz
