// Outlines of the languages that end a body with a keyword, such as `end`.
#include <optional>

#include "lib/base/text.h"
#include "lib/comments/outline.h"

namespace flr::comments {
namespace {

constexpr std::size_t kMaxLeadTokens = 100;

class BlockOutliner {
 public:
  BlockOutliner(const TokenList& code, const Language& language)
      : code_(code), language_(language) {}

  std::vector<Definition> run() {
    for (std::size_t i = 0; i < code_.size(); ++i) {
      if (!code_.is_word(i) || code_.mark(i - 1) == '.') {
        continue;
      }
      const std::string word = spelling(i);
      if (language_.style == Style::kRuby) {
        at_ruby_word(i, word);
      } else if (language_.style == Style::kLua) {
        at_lua_word(i, word);
      } else if (language_.style == Style::kBeginEnd) {
        at_begin_end_word(i, word);
      } else if (language_.style == Style::kVerilog) {
        at_verilog_word(i, word);
      } else {
        at_cmake_word(i, word);
      }
    }
    return std::move(found_);
  }

 private:
  struct Block {
    std::optional<Definition> definition;
    std::size_t opener = 0;  // The last token before its body.

    bool has_begun = true;  // False until the `begin` that follows its declarations.
  };

  [[nodiscard]] std::string spelling(std::size_t i) const {
    const bool ignores_case = language_.ignores_case || language_.style == Style::kCMake;
    return ignores_case ? ascii_lower(code_[i]) : std::string(code_[i]);
  }

  void open(const Definition& definition) {
    blocks_.push_back({definition, definition.header_end - 1});
  }

  void close(std::size_t i) {
    if (blocks_.empty()) {
      return;
    }
    if (auto& definition = blocks_.back().definition) {
      code_.set_body(*definition, blocks_.back().opener, i);
      found_.push_back(*definition);
    }
    blocks_.pop_back();
  }

  // Returns the last part of a name such as a.b:c that starts at token `i`.
  [[nodiscard]] std::size_t last_name(std::size_t i, std::string_view separators) const {
    while (is_one_of(code_.mark(i + 1), separators) && code_.is_word(i + 2)) {
      i += 2;
    }
    return i;
  }

  void open_ruby_method(std::size_t keyword) {
    const std::size_t name = last_name(keyword + 1, ".");
    std::size_t end = name + 1;
    while (end < name + 3 && code_.touches_next(end - 1) &&
           is_one_of(code_.mark(end), "?!=]<>~*@")) {
      ++end;
    }
    Definition method = code_.function(name, code_.starts_line(end) ? name : end);
    method.name =
        code_.text().substr(code_.offset(name), code_.end_offset(end - 1) - code_.offset(name));
    if (method.header_end <= end) {
      method.parameters = {end, end};
      while (!code_.starts_line(method.parameters.end) &&
             !is_one_of(code_.mark(method.parameters.end), ";") &&
             method.parameters.end < end + kMaxLeadTokens && code_.mark(end) != '=') {
        ++method.parameters.end;
      }
      method.header_end = method.parameters.end;
    }
    if (code_.mark(method.header_end) == '=') {
      found_.push_back(method);
    } else {
      open(method);
    }
  }

  void at_ruby_word(std::size_t i, const std::string& word) {
    const bool is_symbol = (code_.mark(i + 1) == ':' && code_.touches_next(i)) ||
                           (is_one_of(code_.mark(i - 1), ":@$") && code_.touches_next(i - 1));
    in_loop_header_ = in_loop_header_ && !code_.starts_line(i);
    if (is_symbol || code_[i - 1] == "def") {
      return;
    }
    const bool starts_statement = code_.starts_line(i) || is_one_of(code_.mark(i - 1), "=(;|&,");
    if (word == "def") {
      open_ruby_method(i);
    } else if (is_one_of(word, {"class", "module"}) && code_.is_word(i + 1)) {
      open(code_.type(i + 1));
    } else if (word == "end") {
      close(i);
    } else if (is_one_of(word, {"class", "begin", "case"}) || (word == "do" && !in_loop_header_) ||
               (starts_statement && is_one_of(word, {"if", "unless", "while", "until", "for"}))) {
      blocks_.emplace_back();
      in_loop_header_ = is_one_of(word, {"while", "until", "for"});
    }
  }

  void at_lua_word(std::size_t i, const std::string& word) {
    if (word == "function" && code_.is_word(i + 1)) {
      const std::size_t name = last_name(i + 1, ".:");
      open(code_.function(name, name + 1));
    } else if (word == "function" && code_.mark(i - 1) == '=' && code_.is_word(i - 2) &&
               code_.partner(i + 1) > i + 1) {
      open(code_.function(i - 2, i + 1));
    } else if (is_one_of(word, {"function", "if", "do", "repeat"})) {
      blocks_.emplace_back();
    } else if (word == "end" || word == "until") {
      close(i);
    }
  }

  void open_subprogram(std::size_t keyword) {
    const std::size_t name = last_name(keyword + 1, ".");
    Definition definition = code_.function(name, name + 1);
    std::size_t end = definition.header_end;
    while (end < definition.header_end + kMaxLeadTokens && code_.mark(end) != ';' &&
           !is_one_of(spelling(end), {"is", "as", "begin"})) {
      end = code_.partner(end) + 1;
    }
    const bool has_body =
        code_.is_word(end) && code_.kind(end + 1) != Kind::kString &&
        (spelling(end) == "begin" ||
         !is_one_of(spelling(end + 1), {"new", "null", "abstract", "separate", "(", "<"}));
    definition.header_end = std::min(end, code_.size());
    if (has_body) {
      blocks_.push_back({.definition = definition, .opener = end, .has_begun = false});
    } else {
      found_.push_back(definition);
    }
  }

  void at_begin_end_word(std::size_t i, const std::string& word) {
    const bool is_declared =
        i + 1 < code_.size() && !is_one_of(spelling(i - 1), {"end", "drop", "access", "execute"});
    if (is_one_of(word, {"procedure", "function"}) && is_declared &&
        code_.kind(i + 1) != Kind::kMark) {
      open_subprogram(i);
    } else if (is_one_of(word, {"entity", "package", "type", "table"}) && is_declared &&
               code_.is_word(i + 1) && is_one_of(spelling(i + 2), {"is", "("})) {
      found_.push_back(code_.type(i + 1));
    } else if (word == "begin" && !blocks_.empty() && !blocks_.back().has_begun) {
      blocks_.back().has_begun = true;
    } else if (word == "begin") {
      blocks_.emplace_back();
    } else if (word == "end" && !blocks_.empty() && blocks_.back().has_begun &&
               !is_one_of(spelling(i + 1), {"if", "loop", "case", "record", "select", "return",
                                            "generate", "while", "repeat", "for"})) {
      close(i);
    }
  }

  void at_verilog_word(std::size_t i, const std::string& word) {
    if (is_one_of(word, {"module", "class", "interface"}) && code_.is_word(i + 1) &&
        code_.starts_line(i)) {
      found_.push_back(code_.type(i + 1));
    } else if (word == "endfunction" || word == "endtask") {
      close(i);
    } else if (word == "function" || word == "task") {
      std::size_t end = i + 1;
      while (end < i + kMaxLeadTokens && !is_one_of(code_.mark(end), "(;")) {
        end = code_.partner(end) + 1;
      }
      // Functions don't nest, so one that is still open was only a prototype.
      blocks_.clear();
      if (code_.is_word(end - 1)) {
        open(code_.function(end - 1, end));
      }
    }
  }

  void at_cmake_word(std::size_t i, const std::string& word) {
    if (!code_.starts_line(i) || code_.mark(i + 1) != '(' || code_.partner(i + 1) == i + 1) {
      return;
    }
    if ((word == "function" || word == "macro") && code_.is_word(i + 2)) {
      Definition definition = code_.function(i + 2, i + 1);
      ++definition.parameters.begin;
      open(definition);
    } else if (word == "endfunction" || word == "endmacro") {
      close(i);
    }
  }

  const TokenList& code_;
  const Language& language_;
  std::vector<Definition> found_;
  std::vector<Block> blocks_;

  bool in_loop_header_ = false;  // In a Ruby loop's header, `do` does not open another block.
};

}  // namespace

std::vector<Definition> outline_blocks(const TokenList& code, const Language& language) {
  return BlockOutliner(code, language).run();
}

}  // namespace flr::comments
