// Hooks handle the syntax of each language that the tables in language.cpp cannot describe.
// language.h says when the lexer calls them.
#pragma once

#include <string_view>

#include "lib/comments/lexer.h"

namespace flr::comments {

// hooks_compiled.cpp
bool hook_c(Lexer& lexer);
bool hook_csharp(Lexer& lexer);
bool hook_rust(Lexer& lexer);
bool hook_swift(Lexer& lexer);
bool hook_apostrophe(Lexer& lexer);
bool hook_verilog(Lexer& lexer);

// hooks_javascript.cpp
bool hook_javascript(Lexer& lexer);
// Takes a /regular expression/, provided that it ends on the same line.
bool take_regex(Lexer& lexer);

// hooks_scripting.cpp
bool hook_python(Lexer& lexer);
bool hook_ruby(Lexer& lexer);
bool line_hook_ruby(Lexer& lexer);
bool hook_lua(Lexer& lexer);
bool hook_cmake(Lexer& lexer);

// hooks_shell.cpp
bool hook_shell(Lexer& lexer);
bool line_hook_heredocs(Lexer& lexer);
bool hook_make(Lexer& lexer);
bool line_hook_make(Lexer& lexer);

// hooks_markup.cpp. The hooks for HTML and XML consume the whole text in one call.
bool hook_html(Lexer& lexer);
bool hook_xml(Lexer& lexer);
bool hook_css(Lexer& lexer);
bool hook_yaml(Lexer& lexer);

}  // namespace flr::comments
