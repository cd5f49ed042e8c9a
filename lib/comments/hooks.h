// The rules of each language that no table can state. language.h says when they are asked.
#pragma once

#include <string_view>

#include "lib/comments/lexer.h"

namespace flr::comments {

// hooks_compiled.cpp
bool hook_c(Lexer& lexer);
bool hook_csharp(Lexer& lexer);
bool hook_rust(Lexer& lexer);
bool hook_swift(Lexer& lexer);
bool hook_tick(Lexer& lexer);
bool hook_verilog(Lexer& lexer);

// hooks_javascript.cpp
bool hook_javascript(Lexer& lexer);
// A /pattern/ that ends on its line.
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

// hooks_markup.cpp. The first two take the whole text.
bool hook_html(Lexer& lexer);
bool hook_xml(Lexer& lexer);
bool hook_css(Lexer& lexer);
bool hook_yaml(Lexer& lexer);

}  // namespace flr::comments
