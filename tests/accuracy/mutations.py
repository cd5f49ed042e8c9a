"""Finds the places where a comment can be made stale, and makes the change to the code."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from tree_sitter import Node

from accuracy import naming
from accuracy.parsed import (
    WORD,
    Comment,
    Definition,
    ParsedFile,
    nodes_in,
    parameter_list,
    parameter_names,
)

# A range of bytes, and the text that takes its place.
Edit = tuple[int, int, str]
# An identifier in one of these fields of its parent is a member or a label, and not a variable.
MEMBER_FIELDS = ("attribute", "field", "method", "name", "key")


@dataclass
class Case:
    """One change, and the comment that it makes stale."""

    kind: str
    action: str
    name: str
    file: ParsedFile
    comment: Comment
    edits: dict[str, list[Edit]]


def edited(text: bytes, edits: list[Edit]) -> bytes:
    """Applies the edits. One that lies inside another is dropped."""
    pieces = []
    done = 0
    for start, end, new in sorted(edits, key=lambda edit: (edit[0], -edit[1])):
        if start >= done:
            pieces += [text[done:start], new.encode()]
            done = end
    return b"".join(pieces) + text[done:]


def new_name(name: str, action: str) -> str:
    """A renamed thing keeps its old name as a prefix. What replaces a removed one is unrelated."""
    if action == "rename":
        return name + ("_NEW" if name.isupper() else "New")
    return "StandIn" if name[0].isupper() else "standIn"


def is_member(node: Node) -> bool:
    parent = node.parent
    if parent.type == "scoped_identifier" or parent.type == "qualified_identifier":
        return True
    is_called_by_name = parent.type == "call" and not parent.child_by_field_name("receiver")
    is_declared = "parameter" in parent.type or "declarator" in parent.type
    in_field = any(parent.child_by_field_name(field) == node for field in MEMBER_FIELDS)
    return in_field and not is_called_by_name and not is_declared


def variable_edits(function: Node, name: str, new: str) -> Iterator[Edit]:
    """Replaces a variable in a function. Members, labels and strings keep the old name."""
    for node in nodes_in(function):
        if node.type == "preproc_arg":
            for match in WORD.finditer(node.text):
                if match[0].decode() == name:
                    yield node.start_byte + match.start(), node.start_byte + match.end(), new
        elif node.child_count > 0 or node.text != name.encode():
            continue
        elif "shorthand" in node.type or "shorthand" in node.parent.type:
            yield node.start_byte, node.end_byte, f"{name}: {new}"
        elif node.type == "identifier" and not is_member(node):
            yield node.start_byte, node.end_byte, new


def list_item_removal(item: Node) -> Edit:
    """Deletes an item of a list, with one of the commas beside it."""
    if item.next_sibling and item.next_sibling.type == ",":
        return item.start_byte, item.next_sibling.end_byte, ""
    if item.prev_sibling and item.prev_sibling.type == ",":
        return item.prev_sibling.start_byte, item.end_byte, ""
    return item.start_byte, item.end_byte, ""


def parameter_cases(file: ParsedFile, left_out: Counter) -> Iterator[Case]:
    for function in file.definitions:
        parameters = parameter_list(function.node) if function.comment else None
        if function.kind not in ("function", "prototype") or not parameters:
            continue
        for parameter in parameters.named_children:
            names = parameter_names(parameter)
            for node in names:
                name = node.text.decode()
                if name in ("self", "this", "_") or not naming.has(
                    ["NAME"], name, function.comment.text
                ):
                    continue
                if not naming.names_parameter(function.comment.text, name, file.grammar.name):
                    left_out["parameters whose comment has the name only as a plain word"] += 1
                    continue
                for action in ("rename", "remove"):
                    edits = list(variable_edits(function.node, name, new_name(name, action)))
                    if action == "remove":
                        edits.append(list_item_removal(node if len(names) > 1 else parameter))
                    yield Case(
                        "parameter", action, name, file, function.comment, {file.path: edits}
                    )


class Project:
    """The parsed files of one repository."""

    def __init__(self, files: list[ParsedFile]):
        self.files = files
        self.left_out = Counter()
        self.definitions: dict[str, list[tuple[ParsedFile, Definition]]] = defaultdict(list)
        self.comments_with: dict[str, list[tuple[ParsedFile, Comment]]] = defaultdict(list)
        for file in files:
            for definition in file.definitions:
                self.definitions[definition.name].append((file, definition))
            for comment in file.comments:
                for word in set(WORD.findall(comment.text.encode())):
                    self.comments_with[word.decode()].append((file, comment))

    def cases(self) -> Iterator[Case]:
        for file in self.files:
            yield from parameter_cases(file, self.left_out)
        for name, places in self.definitions.items():
            defining = [place for place in places if place[1].kind != "prototype"]
            if not defining or name not in self.comments_with:
                continue
            # Without a compiler, nobody can tell which of several such things a comment means.
            if len({file.path for file, _ in defining}) > 1:
                self.left_out["names that several files define"] += 1
                continue
            yield from self.definition_cases(name, defining[0][1].kind)

    def definition_cases(self, name: str, kind: str) -> Iterator[Case]:
        """A rename and a removal, each judged by one of the comments that name the definition."""
        places = self.definitions[name]
        own = [definition.comment for _, definition in places]
        naming_it = [
            (file, comment)
            for file, comment in self.comments_with[name]
            if naming.names_definition(comment.text, name, any(comment is x for x in own))
        ]
        if not naming_it:
            self.left_out["definitions that comments have only as a plain word"] += 1
            return
        choose = random.Random(name).choice
        yield Case(kind, "rename", name, *choose(naming_it), self.use_edits(name, "rename"))

        # A removed definition takes its own comments with it. They are blanked, so that every line
        # keeps its number.
        edits = self.use_edits(name, "remove")
        for file, definition in places:
            start, end = definition.node.start_byte, definition.node.end_byte
            start = min(start, definition.comment.start) if definition.comment else start
            if definition.node.next_sibling and definition.node.next_sibling.type == ",":
                end = definition.node.next_sibling.end_byte
            edits[file.path].append((start, end, "\n" * file.text.count(b"\n", start, end)))
            naming_it = [x for x in naming_it if x[0] is not file or not start < x[1].end <= end]
        if naming_it:
            yield Case(kind, "remove", name, *choose(naming_it), edits)

    def use_edits(self, name: str, action: str) -> dict[str, list[Edit]]:
        edits = defaultdict(list)
        for file in self.files:
            for start, end in file.uses.get(name, []):
                edits[file.path].append((start, end, new_name(name, action)))
        return edits
