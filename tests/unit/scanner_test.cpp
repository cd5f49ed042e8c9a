#include <gtest/gtest.h>

#include <random>

#include "lib/comments/markdown.h"
#include "lib/comments/review.h"

namespace flr::comments {
namespace {

// Lists the text of each note, and the name of each planned function followed by "()".
std::string findings_in(const std::string& path, const std::string& text) {
  const Findings findings =
      FileVersion::of(path, Source::scan(path, text), Settings().tags).findings;
  std::string found;
  for (const Note& note : findings.notes) {
    found += note.text + ' ';
  }
  for (const Plan& plan : findings.plans) {
    found += plan.name + "() ";
  }
  return found;
}

struct Sample {
  const char* path;
  const char* text;
  const char* expected;
};

void expect_all(std::initializer_list<Sample> samples) {
  for (const auto& [path, text, expected] : samples) {
    EXPECT_EQ(findings_in(path, text), expected) << text;
  }
}

TEST(Scanner, FollowsEachLanguagesStrings) {
  expect_all({
      {"a.kt", "val s = \"\"\"\n// TODO no ${ f(\"}\") /* TODO a */ }\"\"\"\" /* /* */\nTODO b */",
       "a b "},
      {"a.swift",
       "let s = #\"\\(\" // TODO no\"# + \"\\(f(\")\")) // TODO no\" // TODO a\nlet r = #/ // TODO "
       "no/#",
       "a "},
      {"a.gd", "var s = \"\"\"\n# TODO no\n\"\"\" ## TODO a\n", "a "},
      {"a.frag", "#version 330 // TODO a\n/* TODO b */", "a b "},
      {"a.hlsl", "#include \"a//TODO no\" // TODO a\n", "a "},
      {"a.c", "#include <a//TODO no>\n// TODO a", "a "},
      {"a.cs",
       "#region it's\nvar s = $\"{x:0//TODO no}\" + $$\"\"\"{{x}} // TODO no\"\"\"; // TODO a",
       "a "},
      {"a.py", "f\"{x[\"#\"]!r:#>{w}} # TODO no\" # TODO a\nf'''{\nx # TODO b\n}'''", "a b "},
      {"a.js", "if (x) /'/.test(y); // TODO a\nz = a < b ? c /2 : d > e; // TODO b /", "a b / "},
      {"a.tsx",
       "const f = <T,>(x: T) => <p>// TODO no {x}</p>; // TODO a\nlet g: <T>(x: T) => T; // TODO b",
       "a b "},
      {"a.rb", "c = ?# # TODO a\nputs $' # TODO b\nx.y /2 # TODO no/ # TODO c\n", "a b c "},
      {"a.sh", "x=\"$(case $y in a) echo \"#\";; esac # TODO a\n)\" # TODO b\necho $(z)# TODO no",
       "a b "},
      {"a.sql", "/* /* */\nTODO a */ -- TODO b", "a b "},
      {"a.sv", "wire \\a//TODO ; // TODO a", "a "},
      {"a.mk", "define X\n# TODO no\nendef\nY = $(subst # TODO no,a,b) \\\n\tc # TODO a\n", "a "},
      {"a.yml",
       "a: [x, \"y # TODO no\"] # TODO a\nb: say, \"hi # TODO b\nc:\n- |\n  # TODO no\n# TODO c\n",
       "a b c "},
      {"a.html",
       "<textarea><!-- TODO no --></textarea><script type=\"text/plain\">// TODO "
       "no</script><!--><!-- TODO a --!>",
       "a "},
      {"run", "#!/usr/bin/env python3\n# TODO a\n", "a "},
      {"A.C", "int a;\r// TODO a\rint b;\r", "a "},
      {"notes.txt", "// TODO no", ""},
  });
}

TEST(Scanner, FindsPlannedFunctionsInEachStyle) {
  expect_all({
      {"a.cpp",
       "A::A() : x{1}, y(2) { /* a */ }\nMACRO(z)\nauto B<T>::f() const -> int { /* a */ return "
       "-1; }\n"
       "bool operator==(A) { /* a */ return {}; }\nint g() { /* a */\n#if X\n#endif\n}",
       "A() f() operator==() "},
      {"a.cs",
       "class A { public T F<T>(int x) where T : class { /* a */ throw new "
       "NotImplementedException(); } }",
       "F() "},
      {"a.java",
       "class A { void f() { run(new B() { public void g() { /* a */ } }); if (x) { /* a */ } } }",
       "g() "},
      {"a.ts",
       "const f = async (x: number): Promise<void> => { /* a */ };\nclass A { g<T>(): { y: T } { "
       "/* a */ } }\n"
       "run(() => { /* a */ });\nconst o = { h: function () { /* a */ } };",
       "f() g() h() "},
      {"a.go",
       "func F[T any](x T) (interface{}, error) {\n// a\nreturn nil, nil\n}\nfunc G() {\n// "
       "a\npanic(\"boom\")\n}",
       "F() "},
      {"a.rs", "fn f<F: Fn(u8) -> u8>(x: F) -> Result<(), E>\nwhere F: Copy {\n// a\nOk(())\n}",
       "f() "},
      {"a.kt", "fun <T> List<T>.f(): Int {\n// a\nTODO()\n}", "f() "},
      {"a.swift",
       "init(x: Int) {\n// a\n}\nfunc f() throws -> Int {\n// a\nfatalError(\"not "
       "implemented\")\n}",
       "init() f() "},
      {"a.py",
       "def f():\n    pass  # a\n# outside\ndef g():\n    pass\n@abstractmethod\ndef h():\n    "
       "'a'\ndef i():\n    # a\n",
       "f() i() "},
      {"a.gd", "func f() -> void:\n\t# a\n\tpass\n", "f() "},
      {"a.rb",
       "def f?(x)\n  # a\n  nil\nend\ndef g\n  y if x\n  # a\nend\ndef self.h x\n  # a\nend",
       "f?() h() "},
      {"a.lua", "function m.a:f()\n-- a\nend\nlocal g = function()\nif x then --[[a]] end\nend",
       "f() "},
      {"a.sh", "do-it() {\n# a\n:\n}\nfunction g {\n# a\nreturn 0\n}", "do-it() g() "},
      {"a.adb", "procedure F (X : T) is\nbegin\n-- a\nnull;\nend F;", "F() "},
      {"a.vhd", "FUNCTION f RETURN bit IS BEGIN\n-- a\nRETURN '0';\nEND FUNCTION;", "f() "},
      {"a.sv", "function automatic int f(int x);\n// a\nendfunction", "f() "},
      {"a.cmake", "function(f x)\n# a\nendfunction()", "f() "},
  });
}

struct NoOtherFiles : Surroundings {
  void look_up(std::vector<Name>& /*names*/) override {}
  FileVersion read(const std::string& path) override { return {path}; }
};

Outcome review_of(const std::string& path, const std::string& before, const std::string& after) {
  const Tags tags = Settings().tags;
  Review review(1);
  review.add(FileVersion::of(path, Source::scan(path, before), tags),
             FileVersion::of(path, Source::scan(path, after), tags));
  NoOtherFiles others;
  return review.finish(others);
}

TEST(Scanner, TakesAnyBytesInAnyLanguage) {
  const std::vector<std::string> pieces = {
      "\"",        "'",      "`",      "\\",     "/",          "*",    "#",        "\n",
      "\r",        " ",      "\t",     "(",      ")",          "{",    "}",        "[",
      "]",         "<",      ">",      "$",      "-",          "=",    ":",        ";",
      "%",         "@",      "!",      "|",      "?",          "f",    "R",        "1",
      "é",         "<<",     "<!--",   "TODO",   "a_b",        "def ", "fn ",      "func ",
      "function ", "class ", "end",    "begin ", "procedure ", " is ", "operator", "@param ",
      "<script>",  "=begin", "define "};
  std::mt19937 random(1);
  const auto some_text = [&] {
    std::string text;
    for (auto count = random() % 40; count > 0; --count) {
      text += pieces[random() % pieces.size()];
    }
    return text;
  };
  for (const char* path :
       {"a.c",     "a.cs",  "a.java", "a.jsx",  "a.ts",   "a.go",  "a.rs",    "a.kt",
        "a.swift", "a.py",  "a.rb",   "a.sh",   "a.lua",  "a.mk",  "a.cmake", "a.vhd",
        "a.v",     "a.sql", "a.yml",  "a.toml", "a.html", "a.xml", "a.css"}) {
    for (int round = 0; round < 2000; ++round) {
      const std::string text = some_text();
      const auto source = Source::scan(path, text);
      std::size_t end = 0;
      for (const CommentSpan& span : source->lexed.comments) {
        ASSERT_TRUE(end <= span.begin && span.begin < span.end && span.text_end <= text.size())
            << path << ' ' << text;
        end = span.end;
      }
      markdown_of(docs_of(*source, path), path);
      ASSERT_TRUE(review_of(path, text, text).events.empty()) << path << ' ' << text;
      review_of(path, text + some_text(), text);
    }
  }
}

}  // namespace
}  // namespace flr::comments
