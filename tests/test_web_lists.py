"""Lists and searches on the dashboard: ways forward and back, and why one is empty."""

import re

import pytest

from support.git import commit, put
from support.visitor import Visitor, form_with, words_of


@pytest.fixture
def kim(web):
    return Visitor(web, "kim")


def revisions_on(page):
    return [int(number) for number in re.findall(r"#(\d+) ·", page.text)]


def test_every_long_list_leads_forward_and_back(web, kim):
    files = [put(b"d/%03d" % number, b"%d" % number) for number in range(450)]
    stream = commit(1, *files)
    for number in range(2, 420):
        stream += commit(number, parents=[number - 1])
        stream += b"reset refs/heads/b%d\nfrom :%d\n\n" % (number, number)
    web.root.flr("import", web.url(), stdin=stream)
    web.writer.checkout().flr("lock", "d")

    def items(page):
        return re.findall(r"<li>.*?</a>|<h2>.*?</a>", page.text, re.DOTALL)

    for address, past_the_end in [
        ("log?before=140", None),
        ("log", "log?before=1"),
        ("branches", "branches?offset=999"),
        ("files/d", "files/d?offset=999"),
        ("find?q=d", "find?q=d&offset=999"),
        ("locks", "locks?after=z"),
        ("rev/1", None),
    ]:
        pages = [kim.get(f"/c/robot/{address}")]
        for _ in range(2):
            pages.append(kim.follow(pages[-1], "Next page"))
        assert len({str(items(page)) for page in pages}) == 3, address
        page = pages.pop()
        while pages:
            page = kim.follow(page, "Previous page")
            assert items(page) == items(pages.pop()), address
        assert "Previous page" not in page.text
        if past_the_end:
            empty = kim.get(f"/c/robot/{past_the_end}")
            assert "The list ends before this page" in empty.text, address
            assert items(kim.follow(empty, "First page")) == items(page)


def test_the_menu_keeps_the_default_branch_and_tags_among_many_branches(web, kim):
    stream = commit(1, put(b"f", b"1")) + commit(2, ref=b"a", parents=[1])
    stream += b"".join(b"reset refs/heads/a%d\nfrom :2\n\n" % number for number in range(150))
    web.root.flr("import", web.url(), stdin=stream + b"reset refs/tags/v1\nfrom :1\n\n")
    menu = re.search(r'<details class="menu">.*?</details>', kim.get("/c/robot").text, re.DOTALL)[0]
    names = re.findall(r'<a href="[^"]*rev=[^"]*">([^< ]*)', menu)
    assert (names[0], names[-1]) == ("main", "v1")
    assert 'class="badge">v1<' in kim.get("/c/robot/log").text


def test_searches_take_what_people_type(web, kim):
    copy = web.writer.checkout()
    for number, message in enumerate(["Fix the crash", "A crash fix", "Crash again"]):
        copy.commit({"f": str(number)}, message)
    for query, found in [
        ("q=crash+fix", [2, 1]),
        ("q=%22crash+fix%22", [2]),
        ("q=+again+&author=wendy+&since=2020-01-01+&rev=main+", [3]),
        ("rev=%232", [2, 1]),
    ]:
        assert revisions_on(kim.get(f"/c/robot/log?{query}")) == found, query
    assert "modified f" in words_of(kim.get("/c/robot/compare?from=%231+&to=+%233"))


def test_a_mistyped_filter_stays_in_its_form(web, kim):
    web.writer.checkout().commit({"f": "1"})
    page = kim.get("/c/robot/compare?from=mian&to=1")
    assert page.status == 404
    assert "mian" in re.search(r'role="alert".*?</div>', page.text, re.DOTALL)[0]
    assert form_with(page, "Compare").fields == {"from": "mian", "to": "1"}
    page = kim.get("/c/robot/log?q=crash&since=soon")
    assert (page.status, form_with(page, "Search").fields["q"]) == (400, "crash")
