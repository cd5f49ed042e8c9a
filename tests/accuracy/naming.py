"""Decides whether a comment names a thing, or merely has the same word in its prose.

These rules come from the conventions of the languages' documentation tools. They define the cases
that recall is measured on, so they must not be changed to suit what FLR finds.
"""

import re
from pathlib import Path

ENGLISH = frozenset(Path("/usr/share/dict/american-english").read_text().lower().split())

# In these patterns, NAME stands for the name as a whole word.
PARAMETER_TAGS = [
    r"[@\\](param|arg|argument)\b *(\[.*?\]|\{.*\})? *[\[*&.]*NAME",  # Doxygen, JSDoc, YARD
    r"[@\\][pa] +NAME",
    r":param [^:\n]*NAME:",  # Sphinx
    r"<param(ref)? name=\"NAME\"",  # C#
    r"^[\s*/#-]*[@*]*NAME( \(.*\))? ?:( |$)",  # Google's and NumPy's styles, kernel-doc
]
CODE_MARKUP = [
    r"`[^`\s]*NAME[^`\s]*`",
    r"NAME\(",
    r"\{@(code|link|linkplain|value) [^} ]*NAME",
    r"[@\\](see|ref|c|sa|throws|exception) +[\w.:#]*NAME",
    r"<(code|c|tt)>[\w.:#]*NAME",
    r"cref=\"[\w.:]*NAME",
    r"\+NAME\+",  # RDoc
    r"\[NAME\]",  # Links in Go and Rust, types in YARD
    r"\{[\w:]*[#.]?NAME\}",  # Links in YARD, types in JSDoc
    r"\w(::|#)NAME",
]


def has(patterns: list[str], name: str, text: str) -> bool:
    whole = rf"(?<![^\W]){re.escape(name)}\b"
    return any(re.search(pattern.replace("NAME", whole), text, re.M) for pattern in patterns)


def without_addresses(text: str) -> str:
    """Drops URLs and the names of source files."""
    return re.sub(r"\w+://\S+|[\w/-]+\.(c|h|cc|cpp|hpp|cs|go|java|js|ts|py|rb|rs|md)\b", " ", text)


def is_written_as_code(name: str, text: str) -> bool:
    has_identifier_shape = "_" in name or re.search(r"[a-z\d][A-Z]|[A-Z]{2}[a-z]{2}", name)
    return has(["NAME"] if has_identifier_shape else CODE_MARKUP, name, text)


def names_parameter(text: str, name: str, language: str) -> bool:
    """Whether a function's own comment documents this parameter."""
    text = without_addresses(text)
    # Go has no markup for parameters, so there a bare word counts unless it is English.
    is_english = name.lower() in ENGLISH if len(name) > 1 else name in "aAI"
    is_bare = (
        language == "Go" and not is_english and has([r"\sNAME(?=[\s,;]|\.\s|\.$)"], name, text)
    )
    return is_bare or has(PARAMETER_TAGS, name, text) or is_written_as_code(name, text)


def names_definition(text: str, name: str, is_its_own: bool) -> bool:
    """Whether a comment names this function, type or constant. It may be the comment above it."""
    text = without_addresses(text)
    is_capitalized = name[0].isupper() and len(name) > 2 and has([r"[a-z,] NAME"], name, text)
    is_subject = is_its_own and has([r"\A// NAME "], name, text)
    return is_capitalized or is_subject or is_written_as_code(name, text)
