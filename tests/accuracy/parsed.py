"""The comments, definitions and parameters of a source file, as tree-sitter sees them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from tree_sitter import Node, QueryCursor

from accuracy.grammars import PYTHON, Grammar

WORD = re.compile(rb"[A-Za-z_]\w*")
STRING_NODES = re.compile("string|heredoc|regex|jsx_text|char")
# Nodes between a definition and the statement that a comment stands above.
WRAPPERS = {
    "decorated_definition",
    "export_statement",
    "expression_statement",
    "lexical_declaration",
    "template_declaration",
    "variable_declaration",
    "type_declaration",
    "const_declaration",
}


@dataclass
class Comment:
    """Comments on adjacent lines of their own count as one. Lines count from 1."""

    first_line: int
    last_line: int
    start: int
    end: int
    has_own_lines: bool
    text: str = ""


@dataclass
class Definition:
    kind: str
    name: str
    node: Node
    comment: Comment | None


def nodes_in(root: Node) -> Iterator[Node]:
    """All nodes in the order of the text, without the parts of comments."""
    waiting = [root]
    while waiting:
        node = waiting.pop()
        yield node
        if not is_comment(node):
            waiting += reversed(node.children)


def is_comment(node: Node) -> bool:
    if node.type != "string" or not node.children or node.children[0].type != "string_start":
        return node.type.endswith("comment")
    # In Python, a string that is the first statement of its block is a docstring.
    statement = node.parent
    if statement.type != "expression_statement" or statement.named_child_count != 1:
        return False
    others = (child for child in statement.parent.named_children if child.type != "comment")
    return next(others) == statement


def is_in_function(node: Node) -> bool:
    while node := node.parent:
        if re.search("function|method|constructor|lambda|func_literal", node.type):
            return True
    return False


class ParsedFile:
    def __init__(self, path: str, text: bytes, grammar: Grammar):
        self.path = path
        self.text = text
        self.grammar = grammar
        self.root = grammar.parser.parse(text).root_node
        self.comments: list[Comment] = []
        # The byte ranges at which the code has each name. A string counts if it is just the name,
        # as in an export list, because a working program would have to rename that too.
        self.uses: dict[str, list[tuple[int, int]]] = defaultdict(list)
        for node in nodes_in(self.root):
            if is_comment(node):
                self.add_comment(node)
            elif node.is_named and node.child_count == 0:
                self.add_uses(node)
        for comment in self.comments:
            comment.text = text[comment.start : comment.end].decode(errors="replace")
        self.by_last_line = {x.last_line: x for x in self.comments if x.has_own_lines}
        self.by_start = {comment.start: comment for comment in self.comments}
        self.definitions = list(self.find_definitions())

    def add_comment(self, node: Node) -> None:
        first_line = node.start_point.row + 1
        last_line = first_line + node.text.rstrip().count(b"\n")
        has_own_lines = not self.text[
            node.start_byte - node.start_point.column : node.start_byte
        ].strip()
        previous = self.comments[-1] if self.comments else None
        if (
            has_own_lines
            and previous
            and previous.has_own_lines
            and previous.last_line + 1 == first_line
            and not self.text[previous.end : node.start_byte].strip()
        ):
            previous.last_line, previous.end = last_line, node.end_byte
        else:
            self.comments.append(
                Comment(first_line, last_line, node.start_byte, node.end_byte, has_own_lines)
            )

    def add_uses(self, leaf: Node) -> None:
        if STRING_NODES.search(leaf.type) and not WORD.fullmatch(leaf.text):
            return
        # The body of a macro is one leaf, together with any comment after it.
        code = re.sub(rb"//.*|/\*.*?\*/", lambda match: b" " * len(match[0]), leaf.text)
        for match in WORD.finditer(code):
            start = leaf.start_byte + match.start()
            self.uses[match[0].decode()].append((start, start + len(match[0])))

    def find_definitions(self) -> Iterator[Definition]:
        seen = set()
        for _, captures in QueryCursor(self.grammar.definitions).matches(self.root):
            name_node = captures.pop("name")[0]
            ((kind, (node,)),) = captures.items()
            name = name_node.text.decode(errors="replace").split("::")[-1].rstrip("?!")
            if kind == "variable" and name.isupper():
                kind = "constant"
            is_wanted = kind != "variable" and name.isidentifier() and not is_in_function(node)
            if is_wanted and name_node.start_byte not in seen:
                seen.add(name_node.start_byte)
                yield Definition(kind, name, node, self.comment_of(node))

    def comment_of(self, node: Node) -> Comment | None:
        """The docstring of a definition, or else the comment that ends on the line above it."""
        if self.grammar is PYTHON and (body := node.child_by_field_name("body")):
            statements = [child for child in body.named_children if child.type != "comment"]
            if statements and statements[0].start_byte in self.by_start:
                return self.by_start[statements[0].start_byte]
        while (
            node.parent.type in WRAPPERS and node.parent.start_point.row >= node.start_point.row - 3
        ):
            if node.parent.type == "const_declaration" and node.parent.named_child_count > 1:
                break
            node = node.parent
        while node.prev_sibling and node.prev_sibling.type in ("attribute_item", "decorator"):
            node = node.prev_sibling
        return self.by_last_line.get(node.start_point.row)


def parameter_list(function: Node) -> Node | None:
    """The function's own list of parameters, which may be inside its declarator or its value."""
    node = function
    while node and not node.child_by_field_name("parameters"):
        inner = (node.child_by_field_name(field) for field in ("declarator", "value", "right"))
        is_reference = node.type == "reference_declarator"
        node = node.named_children[-1] if is_reference else next(filter(None, inner), None)
    return node and node.child_by_field_name("parameters")


def parameter_names(parameter: Node) -> list[Node]:
    """The names that one item of a parameter list declares. In Go there may be several."""
    if parameter.type == "identifier":
        return [parameter]
    for field in ("name", "pattern", "declarator", "left"):
        if children := parameter.children_by_field_name(field):
            return [name for child in children for name in parameter_names(child)]
    if re.search("splat|rest|spread|typed_parameter|declarator", parameter.type):
        return [name for child in parameter.named_children for name in parameter_names(child)][:1]
    return []
