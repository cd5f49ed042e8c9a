"""Stale comments through the real commands: their text, and their dismissals."""

import pytest


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_stale_comment_comes_with_its_text_as_written(a, line_end):
    code = (
        "class A {\n"
        "  /**\n"
        "   * -1 if <empty>.\n"
        "   * @param size how many\n"
        "   */\n"
        "  int f(int size);\n"
        "  int max_n; /* first */ /* up to max_n */\n"
        "}\n"
    ).replace("\n", line_end)
    a.commit({"A.java": code})
    a.commit({"A.java": code.replace("int size", "int n").replace("int max_n", "int top")})
    assert [comment["text"] for comment in a.json("stale")] == [
        "/**\n * -1 if <empty>.\n * @param size how many\n */",
        "/* up to max_n */",
    ]


def test_a_very_long_comment_is_cut_between_two_characters(a):
    comment = "// @param size " + "é" * 2000
    a.commit({"a.c": comment + "\nint f(int size);\n"})
    a.commit({"a.c": comment + "\nint f(int n);\n"})
    assert a.json("stale")[0]["text"] == comment[:1007] + "…"
