"""Search finds the parts of names, and shows comments as they were written."""

from support.terminal import on_terminal


def marked(copy, query):
    """Each matching line, with brackets around its marks."""
    lines = []
    for match in copy.json("search", query):
        text = match["text"].encode()
        for mark in reversed(match["marks"]):
            begin, end = mark["begin"], mark["end"]
            text = b"%s[%s]%s" % (text[:begin], text[begin:end], text[end:])
        lines.append(text.decode())
    return lines


def test_a_line_keeps_its_first_characters(a):
    lines = ["-1 if", "!busy if", "--port if", "/dev/tty if", "*p if", "#define if", "<b> if"]
    frames = {"c": "/// {}\n", "h": "/**\n * {}\n */\n", "py": "## {}\n", "sql": "-- {}\n"}
    for suffix, frame in frames.items():
        a.write({f"a.{suffix}": "\n".join(map(frame.format, lines))})
    a.commit({"b.c": "int x;  ///< -1 if\nint y;  //!busy if\nint z;  /*! *p if **/\n"})
    expected = lines * len(frames) + ["-1 if", "!busy if", "*p if"]
    assert [match["text"] for match in a.json("search", "if")] == expected


def test_parts_of_names_and_unspaced_words_are_found_and_marked(a):
    comments = ["max_retry_count", "maxRetryCount", "HTTPServer2x", "entry", "连接超时后重试三次"]
    comments += ["データベース接続エラー", "Größe_der_Cafe\u0301s", "max_reconnection_attempts"]
    a.commit({"a.c": "".join(f"// {comment}\n\n" for comment in comments)})
    assert marked(a, "retry") == ["max_[retry]_count", "max[Retry]Count"]
    assert marked(a, "retry_c") == ["max_[retry_c]ount"]
    assert marked(a, "count MAX") == ["[max]_retry_[count]", "[max]Retry[Count]"]
    assert marked(a, "server") == ["HTTP[Server]2x"]
    assert marked(a, "重试 超时") == ["连接[超时]后[重试]三次"]
    assert marked(a, "接続エラー") == ["データベース[接続エラー]"]
    assert marked(a, "GRÖßE café") == ["[Größe]_der_[Cafe\u0301]s"]
    assert marked(a, "reconnection_att") == ["max_[reconnection_att]empts"]
    assert marked(a, "try") == marked(a, "时重") == marked(a, "reconnected") == []
    assert "max_\x1b[31mretry\x1b[" in on_terminal(a.user, a.root, "search", "retry")


def test_a_long_line_is_shown_around_its_match(a):
    a.commit({"a.c": "// " + "é" * 500 + " needle " + "é" * 500})
    assert marked(a, "needle") == ["…" + "é" * 40 + " [needle] " + "é" * 106 + "…"]


def test_no_match_of_a_crowded_file_is_dropped(a):
    a.commit({"a.c": "int x;  // needle\n" * 6000, "b.c": "// needle\n"})
    found = [(match["path"], match["line"]) for match in a.json("search", "needle")]
    assert found == [("a.c", n + 1) for n in range(6000)] + [("b.c", 1)]
