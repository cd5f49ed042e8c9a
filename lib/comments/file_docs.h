// A file's documentation, taken from its comments, in a form that both Markdown and HTML are made
// of.
//
// Comments are not read as Markdown: their characters and line breaks are kept. Only `code`, fenced
// examples, and the commands for parameters and results are understood.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "lib/comments/source.h"

namespace flr::comments {

struct DocBlock {
  enum class Kind {
    kProse,     // Its lines may have `code` in them.
    kItem,      // Like prose, for one parameter or result in a list.
    kVerbatim,  // Its layout matters, so it needs a fixed-width font.
  };
  Kind kind;
  std::string text;  // Lines with '\n' between them.
};

// A type or function that has a comment, or is planned.
struct DocSection {
  std::string signature;
  std::string full_name;
  bool is_member = false;  // `full_name` has an owner, which the signature may lack.
  std::size_t line = 0;
  bool is_planned = false;
  std::vector<DocBlock> blocks;
};

struct FileDocs {
  std::string path;
  std::vector<DocBlock> introduction;  // The comment at the top, unless that is a licence.
  std::vector<DocSection> sections;    // In the order of the file.

  [[nodiscard]] bool empty() const { return introduction.empty() && sections.empty(); }
};

FileDocs docs_of(const Source& source, const std::string& path);

struct ProsePiece {
  std::string_view text;  // For code, without its backticks.
  bool is_code = false;
};

// Splits one line of prose into plain text and `code`. A backtick without a partner is plain text.
std::vector<ProsePiece> pieces_of(std::string_view line);

}  // namespace flr::comments
