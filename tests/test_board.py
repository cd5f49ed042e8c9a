"""The pages of the comment board, and the generated documentation."""

import html
import random
import re

import pytest

from support.content import MIB
from support.web import fetch, link


@pytest.fixture
def a(web):
    return web.user("alice").checkout()


def page_of(copy, address, user=None):
    full = address if address.startswith("/") else f"/c/robot/{address}"
    page = fetch(copy.user.server, full, user or copy.user)
    assert page.status == 200, page.text
    return page


def text_of(markup):
    return html.unescape(re.sub(r"<[^>]*>", "", markup))


def words_of(page):
    return " ".join(text_of(page.text).split())


def all_pages(copy, address):
    """Follows the links to the last page, and checks that each link back returns to its page."""
    pages = [page_of(copy, address)]
    while 'rel="next"' in pages[-1].text:
        pages.append(page_of(copy, link(pages[-1], "Next page")))
        assert words_of(page_of(copy, link(pages[-1], "Previous page"))) == words_of(pages[-2])
    return pages


DOCUMENTED = '''\
#!/usr/bin/env python3
"""Sizes: w*h and h*w, in __init__."""

class Motor:
    def run(self, port):
        """-1 if it fails.
        --port names `/dev/tty`.

        Args:
            port: where
            speed: how fast

        >>> run(1)
        2

        :param port: the *first*
            of two
        """
'''


def test_docs_show_comments_as_written_with_contents_and_links(a):
    a.commit({"a b.py": DOCUMENTED, "c.c": "/// -1 if an error occurs\nint f();\n"})
    assert a.flr("docs").out == (
        "# robot, revision 1\n\n- [`a b.py`](#a-bpy)\n- [`c.c`](#cc)\n\n"
        "## `a b.py`\n\n[Source](a%20b.py)\n\nSizes: w\\*h and h\\*w, in \\_\\_init\\_\\_.\n\n"
        "### `def run(self, port)`\n\n`Motor.run`, [line 5](a%20b.py#L5)\n\n"
        "*Planned, and not yet written.*\n\n-1 if it fails.  \n--port names `/dev/tty`.\n\n"
        "```\nArgs:\n    port: where\n    speed: how fast\n```\n\n```\n>>> run(1)\n2\n```\n"
        "- `port`: the \\*first\\*  \n  of two\n\n"
        "## `c.c`\n\n[Source](c.c)\n\n### `int f()`\n\n[line 2](c.c#L2)\n\n"
        "-1 if an error occurs\n\n"
    )
    page = page_of(a, "docs")
    assert "<p>Sizes: w*h and h*w, in __init__.</p>" in page.text
    assert "<p>-1 if it fails.\n--port names <code>/dev/tty</code>.</p>" in page.text
    assert "<pre>Args:\n    port: where\n    speed: how fast</pre>" in page.text
    assert link(page, "line 5") == "/c/robot/files/a%20b.py#L5"
    assert f'<h3 id="{link(page, "Motor.run")[1:]}">' in page.text


def test_the_markdown_of_any_comment_renders_to_its_text(a):
    rng = random.Random(0)
    pieces = [*"*_-+#=>|~[]()!&;:.\\<1aé ", "amp", "**", "__", "1. ", "- ", "a>", "--"]
    lines = ["".join(rng.choices(pieces, k=rng.randint(1, 5))).strip() for _ in range(3000)]
    lines = ["start"] + [x for x in lines if x and "   " not in x]
    a.commit({"a.c": "".join(f"// {line}\n" for line in lines)})
    a.commit({"docs.md": a.flr("docs").out})
    (paragraph,) = re.findall(r"<p>start<br.*?</p>", page_of(a, "files/docs.md").text, re.S)
    assert text_of(paragraph).split("\n") == lines


def test_docs_pass_over_files_without_comments(a):
    a.commit({f"a/{n}.c": "int x;\n" for n in range(100)} | {"z.c": "// The last file.\n"})
    (page,) = all_pages(a, "docs")
    assert "The last file." in page.text
    assert "The last file." in page_of(a, "/api/v1/collections/robot/docs").json["markdown"]
    assert "no comments to show" in page_of(a, "docs?path=a").text
    assert "No file here has a comment" in a.flr("docs", "a").out


def test_docs_say_when_they_stopped_looking(a):
    a.commit({f"a/{n}.c": "int x;\n" for n in range(2100)} | {"z.c": "// The last file.\n"})
    first, second = all_pages(a, "docs")
    assert "The next page goes on" in first.text
    assert "The last file." in second.text


def test_large_docs_are_spread_over_pages_or_named(a):
    many = "".join(f"// Does job {n}.\nvoid f{n}();\n" for n in range(4000))
    huge = "// " + "word " * 100_000
    a.commit({"a.c": "// Intro.\n\n" + many, "b.c": huge, "c.c": huge + " " * 4 * MIB})
    pages = all_pages(a, "docs")
    assert max(len(page.bytes) for page in pages) < MIB
    text = "".join(page.text for page in pages)
    assert re.findall(r"Does job (\d+)", text) == list(map(str, range(4000)))
    assert text.count("Intro.") == text.count("too long to show") == 1
    assert "left out, because it is larger than 4" in text


def test_every_list_has_a_way_forward_and_back(a):
    function = "// Calls old_name().\nvoid f{0}() {{\n  // TODO: job {0}\n}}\n"
    source = "".join(map(function.format, range(250)))
    a.commit({"a.c": source, "b.c": "void old_name() { go(); }\n"})
    a.commit({"b.c": None})
    for address in ["notes?", "planned?", "stale?", "search?q=job&"]:
        pages = all_pages(a, address)
        places = [re.findall(r">a\.c:(\d+)<", page.text) for page in pages]
        assert [len(each) for each in places] == [100, 100, 50], address
        assert len(set().union(*places)) == 250
        beyond = page_of(a, address + ("after=z" if "search" in address else "offset=900"))
        assert words_of(page_of(a, link(beyond, "First page"))) == words_of(pages[0])


def test_the_form_shows_the_filters_that_apply(a):
    a.commit({"src/a.c": "// TODO(Ana): one\n// TODO(@ana, bob): two\n", "b.c": "// BUG: three\n"})
    chosen = r"<option[^>]* selected>(.*?)<"
    assert re.findall(chosen, page_of(a, "notes?owner=+@ANA+").text) == ["Ana (2)"]
    page = page_of(a, "notes?owner=ana&tag=todo&path=b.c")
    assert re.findall(chosen, page.text) == ["todo", "ana"]
    assert "No open note passes this filter" in words_of(page)
    assert "3 open" in page_of(a, link(page, "Clear the filter")).text
    assert "No note has been closed yet" in page_of(a, "notes?closed=1").text


@pytest.mark.parametrize("name", ["notes", "planned", "stale", "docs", "search"])
def test_a_folder_is_announced_tidied_and_checked(a, name):
    source = "// See old_name().\nvoid f() {\n  // TODO: job\n}\n"
    a.commit({"src/a.c": source, "b.c": source, "c.c": "void old_name() { go(); }\n"})
    a.commit({"c.c": None})
    page = page_of(a, f"{name}?q=job&path=+./src//+")
    assert "Only in src." in words_of(page)
    assert "src/a.c" in page.text
    assert "b.c" not in page.text
    assert "b.c" in page_of(a, link(page, "Show the whole collection")).text
    for typo in ["scr", "../src"]:
        assert f"no folder or file {typo}." in words_of(page_of(a, f"{name}?q=job&path={typo}"))
    api = f"/api/v1/collections/robot/{name.replace('notes', 'todo')}?q=job&path="
    assert "src/a.c" in page_of(a, api + "./src").text
    assert fetch(a.user.server, api + "scr", a.user).status == 404


def test_rows_tell_who_closed_a_note_and_mark_matches(web, a):
    a.commit({"a.c": "// TODO: retry\n// <b>twice</b>\n\n// See max_retry_count <b>\n"})
    b = web.user("bob").checkout()
    b.commit({"a.c": "// See max_retry_count <b>\n"})
    closed = words_of(page_of(a, "notes?closed=1"))
    assert "retry <b>twice</b> a.c:1 done in #2 by bob · just now opened by alice" in closed
    assert "max_<mark>retry</mark>_count &lt;b&gt;" in page_of(a, "search?q=retry+").text


def test_a_stale_row_shows_its_comment_and_offers_dismiss_to_who_may(web, a):
    comment = "// Call old_name() <first>.\n"
    a.commit({"mine/a.c": comment, "other/a.c": comment, "c.c": "void old_name() { go(); }\n"})
    a.commit({"c.c": None})
    limited = web.outsider("lim")
    web.root.flr("grant", "lim", "write", "--folder", "mine", "--url", web.url())
    for user, buttons in [(a.user, 2), (limited, 1), (web.user("rita", "read"), 0)]:
        page = page_of(a, "stale", user)
        assert page.text.count("Call old_name() &lt;first&gt;.") == 2
        assert page.text.count(">Dismiss<") == buttons
