// Outlines of the languages that end a body with less indentation.

#include "lib/base/text.h"
#include "lib/comments/outline.h"

namespace flr::comments {
namespace {

class IndentOutliner {
 public:
  IndentOutliner(const TokenList& code, const Language& language)
      : code_(code), language_(language) {}

  std::vector<Definition> run() {
    // Lines inside brackets, or inside a string's interpolation, do not start a statement.
    for (std::size_t i = 0; i < code_.size(); i = code_.partner(i) + 1) {
      const bool is_in_interpolation =
          code_[i - 1].ends_with('{') ||
          (code_.kind(i) == Kind::kString && code_[i].starts_with('}'));
      if (!code_.starts_line(i) || is_in_interpolation) {
        continue;
      }
      const std::size_t own_column = column(code_.offset(i));
      while (!blocks_.empty() && blocks_.back().column >= own_column) {
        close(i);
      }
      open(i);
    }
    while (!blocks_.empty()) {
      close(code_.size());
    }
    return std::move(found_);
  }

 private:
  struct Block {
    Definition definition;
    std::size_t colon;
    std::size_t column;
  };

  [[nodiscard]] std::size_t column(std::size_t offset) const {
    return offset - (code_.text().substr(0, offset).rfind('\n') + 1);
  }

  // Ends the innermost block before token `next`. Comments after its last statement still belong to
  // it, as long as they are indented further than its header.
  void close(std::size_t next) {
    const std::size_t own_column = blocks_.back().column;
    code_.set_body(blocks_.back().definition, blocks_.back().colon, next);
    found_.push_back(blocks_.back().definition);
    blocks_.pop_back();
    const std::string_view gap = code_.text().substr(0, code_.offset(next));
    std::size_t end =
        std::min(gap.find('\n', std::max(code_.end_offset(next - 1), indented_end_)), gap.size());
    for (std::size_t first = 0; (first = gap.find_first_not_of(" \t\r\n", end)) < gap.size() &&
                                column(first) > own_column;) {
      end = std::min(gap.find('\n', first), gap.size());
    }
    found_.back().body_end = indented_end_ = end;
  }

  void open(std::size_t first) {
    const std::size_t keyword = first + (is_one_of(code_[first], {"async", "static"}) ? 1 : 0);
    const bool is_type = code_[keyword] == "class";
    if ((!is_type && code_[keyword] != language_.keyword) || !code_.is_word(keyword + 1)) {
      return;
    }
    const std::size_t name = keyword + 1;
    std::size_t colon = name + 1;
    while (!code_.starts_line(colon) && code_.mark(colon) != ':') {
      colon = code_.partner(colon) + 1;
    }
    if (code_.mark(colon) == ':') {
      const std::size_t bracket =
          code_.mark(name + 1) == '[' ? code_.partner(name + 1) + 1 : name + 1;
      blocks_.push_back({is_type ? code_.type(name) : code_.function(name, bracket), colon,
                         column(code_.offset(first))});
    }
  }

  const TokenList& code_;
  const Language& language_;
  std::vector<Definition> found_;
  std::vector<Block> blocks_;
  std::size_t indented_end_ = 0;  // Where the last body ended.
};

}  // namespace

std::vector<Definition> outline_indented(const TokenList& code, const Language& language) {
  return IndentOutliner(code, language).run();
}

}  // namespace flr::comments
