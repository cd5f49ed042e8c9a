"""The languages that recall is measured in, and what their tree-sitter grammars call things."""

from dataclasses import dataclass

import tree_sitter_c
import tree_sitter_c_sharp
import tree_sitter_cpp
import tree_sitter_go
import tree_sitter_java
import tree_sitter_javascript
import tree_sitter_python
import tree_sitter_ruby
import tree_sitter_rust
import tree_sitter_typescript
from tree_sitter import Language, Parser, Query


@dataclass(eq=False)
class Grammar:
    name: str
    parser: Parser
    # Captures each definition as @function, @type or @constant, and its name as @name. A
    # @prototype is a function that is defined elsewhere. A @variable in capitals is a constant.
    definitions: Query


def grammar(name: str, tables: object, definitions: str) -> Grammar:
    language = Language(tables)
    return Grammar(name, Parser(language), Query(language, definitions))


def named(kind: str, *nodes: str) -> str:
    """The patterns for nodes that have a field called `name`."""
    return "".join(f"({node} name: (_) @name) @{kind}\n" for node in nodes)


C_PATTERNS = """
(function_definition declarator: [
  (function_declarator declarator: (_) @name)
  (_ (function_declarator declarator: (_) @name))]) @function
(declaration declarator: [
  (function_declarator declarator: (_) @name)
  (_ (function_declarator declarator: (_) @name))]) @prototype
(preproc_function_def name: (_) @name) @function
(struct_specifier name: (_) @name body: (_)) @type
(union_specifier name: (_) @name body: (_)) @type
(enum_specifier name: (_) @name body: (_)) @type
(type_definition
  declarator: [(type_identifier) @name (function_declarator (_ (_ (_) @name)))]) @type
(preproc_def name: (_) @name value: (_)) @constant
(enumerator name: (_) @name) @constant
(declaration (type_qualifier ["const" "constexpr"])
  declarator: (init_declarator declarator: (identifier) @name)) @constant
"""
CPP_PATTERNS = """
(class_specifier name: (_) @name body: (_)) @type
(alias_declaration name: (_) @name) @type
(field_declaration declarator: [
  (function_declarator declarator: (_) @name)
  (_ (function_declarator declarator: (_) @name))]) @prototype
(field_declaration (storage_class_specifier) (type_qualifier)
  declarator: (field_identifier) @name) @constant
"""
SCRIPT_PATTERNS = (
    named("function", "function_declaration", "generator_function_declaration", "method_definition")
    + named("type", "class_declaration")
    + """
(variable_declarator name: (identifier) @name
  value: [(arrow_function) (function_expression)]) @function
(assignment_expression left: (member_expression property: (_) @name)
  right: [(arrow_function) (function_expression)]) @function
(lexical_declaration "const" (variable_declarator name: (identifier) @name
  value: [(number) (string) (object) (array) (regex) (binary_expression)]) @constant)
(variable_declaration (variable_declarator name: (identifier) @name) @variable)
"""
)
TYPESCRIPT_PATTERNS = (
    named("prototype", "function_signature", "method_signature", "abstract_method_signature")
    + named("type", "interface_declaration", "type_alias_declaration", "enum_declaration")
    + named("type", "abstract_class_declaration")
    + named("constant", "enum_assignment")
)

C = grammar("C", tree_sitter_c.language(), C_PATTERNS)
CPP = grammar("C++", tree_sitter_cpp.language(), C_PATTERNS + CPP_PATTERNS)
CSHARP = grammar(
    "C#",
    tree_sitter_c_sharp.language(),
    named("function", "method_declaration")
    + named("prototype", "constructor_declaration")
    + named("type", "class_declaration", "struct_declaration", "interface_declaration")
    + named("type", "enum_declaration", "record_declaration", "delegate_declaration")
    + named("constant", "enum_member_declaration")
    + """(field_declaration (modifier "const")
           (variable_declaration (variable_declarator name: (_) @name))) @constant""",
)
GO = grammar(
    "Go",
    tree_sitter_go.language(),
    named("function", "function_declaration", "method_declaration")
    + named("prototype", "method_elem")
    + named("type", "type_spec", "type_alias")
    + named("constant", "const_spec"),
)
JAVA = grammar(
    "Java",
    tree_sitter_java.language(),
    named("function", "method_declaration")
    + named("prototype", "constructor_declaration")
    + named("type", "class_declaration", "interface_declaration", "enum_declaration")
    + named("type", "record_declaration", "annotation_type_declaration")
    + named("constant", "enum_constant")
    + """(field_declaration (modifiers "static" "final")
           declarator: (variable_declarator name: (_) @name)) @constant""",
)
JAVASCRIPT = grammar("JavaScript", tree_sitter_javascript.language(), SCRIPT_PATTERNS)
PYTHON = grammar(
    "Python",
    tree_sitter_python.language(),
    named("function", "function_definition")
    + named("type", "class_definition")
    + "(assignment left: (identifier) @name right: (_)) @variable",
)
RUBY = grammar(
    "Ruby",
    tree_sitter_ruby.language(),
    named("function", "method", "singleton_method")
    + named("type", "class", "module")
    + "(assignment left: (constant) @name) @constant",
)
RUST = grammar(
    "Rust",
    tree_sitter_rust.language(),
    named("function", "function_item", "macro_definition")
    + named("prototype", "function_signature_item")
    + named("type", "struct_item", "enum_item", "trait_item", "type_item", "union_item")
    + named("constant", "const_item", "static_item", "enum_variant"),
)
TYPESCRIPT = grammar(
    "TypeScript",
    tree_sitter_typescript.language_typescript(),
    SCRIPT_PATTERNS + TYPESCRIPT_PATTERNS,
)
TSX = grammar(
    "TypeScript", tree_sitter_typescript.language_tsx(), SCRIPT_PATTERNS + TYPESCRIPT_PATTERNS
)

BY_SUFFIX = {
    ".c": C,
    ".h": C,
    **dict.fromkeys([".cc", ".cpp", ".cxx", ".hh", ".hpp", ".inl"], CPP),
    ".cs": CSHARP,
    ".go": GO,
    ".java": JAVA,
    **dict.fromkeys([".js", ".mjs", ".cjs", ".jsx"], JAVASCRIPT),
    ".py": PYTHON,
    ".rb": RUBY,
    ".rs": RUST,
    **dict.fromkeys([".ts", ".mts", ".cts"], TYPESCRIPT),
    ".tsx": TSX,
}
