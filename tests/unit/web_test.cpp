// The views and the template loader of lib/web, with no server and no browser.
#include <gtest/gtest.h>

#include <optional>
#include <stdexcept>
#include <string>
#include <utility>

#include "lib/content/media.h"
#include "lib/content/patch.h"
#include "lib/web/assets.h"
#include "lib/web/change_view.h"
#include "lib/web/code_view.h"
#include "lib/web/diff_table.h"
#include "lib/web/html.h"
#include "lib/web/long_text.h"
#include "lib/web/templates.h"

namespace flr::web {
namespace {

std::string text_in(const Data& data, std::string_view key) {
  return data.find(key)->as<std::string>();
}

FileDiff diff_of_texts(const std::string& before, const std::string& after) {
  FileDiff diff{.change = {.path = "f.txt"}};
  diff.set_hunks(diff_lines(before, after));
  return diff;
}

TEST(Html, EscapesTextButNotOtherHtml) {
  const Html bold = Html().add("<b>{}</b>", "<&\">\x01");
  EXPECT_EQ(Html().add("<p id={1}>{0}", bold, 7).markup(),
            "<p id=7><b>&lt;&amp;&quot;&gt;\\x01</b>");
}

TEST(Assets, DropTheLayoutOfATemplateButKeepTheSpaceBetweenLines) {
  const Assets::Files files{{"app/templates/page.html",
                             "{{! A comment\n    of two lines. }}\n<p>\n  one\n\n  {{#more}}\n"
                             "    two  words\n  {{/more}}\n</p>\n"}};
  EXPECT_EQ(Assets(files, "app").template_text("page"),
            "<p>\none\n{{#more}}two  words\n{{/more}}</p>\n");
}

TEST(Assets, PreferTheFrontEndsPartToTheSharedOne) {
  const Assets::Files files{{"lib/web/templates/page.html", "{{>a}}, {{>b}}."},
                            {"lib/web/templates/parts/a.html", "shared a\n"},
                            {"lib/web/templates/parts/b.html", "shared b\n"},
                            {"app/templates/parts/b.html", "own b\n"}};
  const Assets assets(files, "app");
  EXPECT_EQ(assets.template_text("page"), "shared a, own b.\n");
  EXPECT_THROW((void)assets.template_text("absent"), std::logic_error);
}

TEST(Templates, EscapeTextAndPassLongMarkupThrough) {
  const Assets::Files files{{"app/templates/frame.html", "[{{{content_html}}}]"},
                            {"app/templates/page.html", "{{name}} {{{rows_html}}}"}};
  const std::string rows = "<i>" + std::string(5000, 'x');
  // The name imitates the placeholder that stands for the long markup while the page is rendered.
  const Data data{{"name", "<\0010\001"}, {"rows_html", rows}};
  EXPECT_EQ(Templates(Assets(files, "app")).render_page("page", data),
            "[&lt;\\x010\\x01 " + rows + "\n]\n");
}

TEST(Templates, OfTwoFrontEndsDoNotMix) {
  const Assets::Files files{{"lib/web/templates/frame.html", "{{{content_html}}}"},
                            {"one/templates/page.html", "one"},
                            {"two/templates/page.html", "two"}};
  EXPECT_TRUE(Templates(Assets(files, "one")).render_page("page", {}).starts_with("one"));
  EXPECT_TRUE(Templates(Assets(files, "two")).render_page("page", {}).starts_with("two"));
}

TEST(CodeView, GoesOnWhereThePageBeforeEnded) {
  const std::string text = std::string(20'000, '\n') + "<last>\n";
  Data data;
  CodeView view{.path = "f.txt", .text = text};
  view.skipped_lines = view.add_to(data);
  EXPECT_EQ(view.skipped_lines, 20'000U);
  EXPECT_EQ(view.add_to(data), 0U);
  EXPECT_EQ(text_in(data, "lines_html"),
            "<tr id=L20001><th><a href=#L20001 tabindex=-1>20001</a><td>&lt;last&gt;\n");
}

TEST(CodeView, CutsALongLineBetweenCharacters) {
  const std::string start(kMaxShownLineBytes - 1, 'x');
  EXPECT_TRUE(shown_line(start + "é", nullptr).markup().starts_with(start + " <span"));
}

TEST(CodeView, DumpsBytesAtTheirOffset) {
  EXPECT_EQ(hex_dump("A\xff", 32), "00000020  41 ff" + std::string(44, ' ') + "A.\n");
}

TEST(DiffTable, PairsRemovedAndAddedLinesOnlySideBySide) {
  const FileDiff diff = diff_of_texts("same\nold\n", "same\nnew\nmore\n");
  EXPECT_EQ(DiffTable(diff, DiffLayout::kUnified).rows().size(), 5U);

  const DiffTable table(diff, DiffLayout::kSideBySide);
  ASSERT_EQ(table.rows().size(), 4U);
  Html rows;
  table.write(table.rows()[2], rows);
  table.write(table.rows()[3], rows);
  EXPECT_EQ(rows.markup(),
            "<tr><th>2<td class=minus>old<th>2<td class=plus>new\n"
            "<tr><th><td class=none><th>3<td class=plus>more\n");
}

TEST(ChangeView, InterruptsTheTableBelowARowThatHasSomething) {
  const FileDiff diff = diff_of_texts("old\n", "new\n");
  ChangeView view(diff.change, "/f.txt");
  view.show_rows(DiffTable(diff, DiffLayout::kUnified), 0, 100, [](const DiffRow& row) {
    return row.shows_line(DiffSide::kOld, 1) ? std::optional(Data{{"text", "why?"}}) : std::nullopt;
  });
  const Data data = std::move(view).take_data();
  const auto& blocks = data.find("blocks")->as<nymph::Array>();
  ASSERT_EQ(blocks.size(), 2U);
  EXPECT_TRUE(text_in(blocks[0].as<Data>(), "rows_html").ends_with("minus>old\n"));
  EXPECT_EQ(text_in(blocks[0].as<Data>().find("below")->as<Data>(), "text"), "why?");
  EXPECT_EQ(text_in(blocks[1].as<Data>(), "rows_html"), "<tr><th><th>1<td class=plus>new\n");
}

TEST(Media, IsToldByTheExtensionInAnyCase) {
  EXPECT_EQ(media_of("art/Logo.PNG").content_type, "image/png");
  EXPECT_EQ(media_of("theme.opus").kind, MediaKind::kSound);
  EXPECT_EQ(media_of("index.html").content_type, "application/octet-stream");
  EXPECT_EQ(media_of("png").kind, MediaKind::kNone);
}

}  // namespace
}  // namespace flr::web
