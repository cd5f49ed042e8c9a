"""Each function that was once planned counts once, whatever has happened to it."""

import pytest


def plan(name):
    return f"void {name}() {{\n  // First find the {name}.\n}}\n\n\n"


def code(name):
    return f"void {name}() {{\n  // First find the {name}.\n  find({name}_id);\n}}\n\n\n"


PLANS = plan("f") + plan("g") + plan("h")
ONE_WRITTEN = code("f") + plan("g") + plan("h")


def counts(copy, *paths):
    found = copy.json("planned", "--count", *paths)
    return found["written"], found["written"] + found["planned"]


@pytest.fixture(autouse=True)
def _planned(a):
    a.commit({"src/a.c": PLANS})


def test_a_cherry_pick_and_a_merge_count_once(a):
    a.on_branch("side", {"src/a.c": ONE_WRITTEN})
    a.flr("cherry-pick", "side")
    a.commit(message="picked")
    a.merge("side")
    assert counts(a) == (1, 3)
    assert a.flr("planned", "--written").out == (
        "src/a.c:1: f  [planned in revision 1]\n1 of 3 functions once planned is written.\n"
    )


def test_a_backout_makes_it_planned_again(a):
    a.commit({"src/a.c": ONE_WRITTEN})
    a.flr("backout", "2")
    a.commit()
    assert counts(a) == (0, 3)
    assert [x["revision"] for x in a.json("planned")] == [1, 1, 1]
    a.commit({"src/a.c": ONE_WRITTEN})
    assert counts(a) == (1, 3)


def test_a_deleted_function_counts_only_when_it_is_back(a):
    a.commit({"src/a.c": ONE_WRITTEN})
    a.commit({"src/a.c": None})
    assert counts(a) == (0, 0)
    a.commit({"src/a.c": ONE_WRITTEN})
    assert counts(a) == (1, 3)


def test_renames_and_moves_change_no_count(a):
    a.commit({"src/a.c": ONE_WRITTEN.replace("void f", "void e").replace("void g", "void i")})
    assert [(x["name"], x["revision"]) for x in a.json("planned")] == [("i", 1), ("h", 1)]
    assert counts(a) == (1, 3)
    a.flr("mv", "src", "lib")
    a.commit()
    assert counts(a, "lib") == (1, 3)
    a.commit({"lib/a.c": plan("i"), "app/b.c": code("e") + code("h")})
    assert (counts(a, "lib"), counts(a, "app")) == ((0, 1), (2, 2))


def test_writing_a_function_while_moving_it_is_told(a):
    a.write({"src/a.c": plan("g") + plan("h"), "b.c": code("f")})
    assert [(x["kind"], x["path"]) for x in a.json("check")] == [("written", "b.c")]


def test_another_function_of_the_same_name_does_not_write_a_plan(a):
    overloads = code("f").replace("f()", "f(int n)") + PLANS
    a.commit({"src/a.c": overloads, "other.c": code("g")})
    a.commit({"src/a.c": overloads.replace(plan("f"), "")})
    assert counts(a) == (0, 2)


def test_of_two_variants_the_planned_one_comes_back(a):
    variants = "#ifdef A\nvoid f() { other(); }\n#else\n%s#endif\n"
    a.commit({"src/a.c": variants % plan("f")})
    a.commit({"src/a.c": variants % code("f")})
    a.commit({"src/a.c": None})
    a.commit({"src/a.c": variants % code("f")})
    assert [x["line"] for x in a.json("planned", "--written")] == [4]


METHODS = {
    "a.cpp": ("template <class T>\nvoid Motor<T>::run() {\n  // Turn.\n}\n", "Motor::run"),
    "b.cpp": ("struct Motor {\n public:\n  ~Motor() {\n    // Stop.\n  }\n};\n", "Motor::~Motor"),
    "a.go": ("func (m *Motor[T]) run() {\n\t// Turn.\n}\n", "Motor.run"),
    "a.java": ("class A {\n  class B {\n    void run() {\n // Turn.\n }\n }\n}\n", "A.B.run"),
    "a.js": ("Motor.prototype.run = function () {\n  // Turn.\n};\n", "Motor.run"),
    "a.lua": ("function Motor:run()\n  -- Turn.\nend\n", "Motor.run"),
    "a.py": ("class Motor:\n    def run(self):\n        # Turn.\n        pass\n", "Motor.run"),
    "b.py": ("class Motor:\n    x = 1\ndef run():\n    # Turn.\n    pass\n", "run"),
    "a.rb": ("class Motor\n  def self.run\n    # Turn.\n  end\nend\n", "Motor.run"),
    "a.rs": ("impl<T: A> Run for m::Motor<T> {\n  fn run() {\n // Turn.\n }\n}\n", "Motor::run"),
    "a.swift": ("extension Motor: Run {\n  func run() {\n    // Turn.\n  }\n}\n", "Motor.run"),
}


def test_methods_are_listed_with_their_class(a):
    a.write({"src/a.c": None} | {path: text for path, (text, _) in METHODS.items()})
    assert "a.py:2: plans Motor.run()" in a.flr("commit", "-A", "-m", "m").out
    found = {x["path"]: x["full_name"] for x in a.json("planned")}
    assert found == {path: name for path, (_, name) in METHODS.items()}
    assert "a.py:2: Motor.run  [" in a.flr("planned").out
