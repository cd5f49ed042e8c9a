"""What the viewers really draw, in Chromium."""

import base64
import struct

import pytest
from playwright.sync_api import expect

from support import artwork
from support.artwork import BLUE, GREEN, RED, Pixels, box_triangles, flag
from support.chromium import axe_faults, follow, log_in
from support.content import noise
from support.programs import wait_for

MARK = (255, 0, 170)


@pytest.fixture
def a(web, page):
    copy = web.user("alice", password="secret").checkout()
    log_in(page)
    return copy


def view(page, address):
    page.goto(f"/c/robot/{address}")
    viewer = page.locator("flr-viewer")
    expect(viewer).to_have_attribute("aria-busy", "false")
    return viewer


def compare(page, copy, name, before, after):
    copy.commit({name: before})
    return view(page, f"rev/{copy.commit({name: after})}")


def shown_sheet(page):
    return page.locator(".sheet:visible").last


def test_each_format_of_picture_is_drawn_the_right_way_up(page, a):
    kinds = ["tga", "psd", "hdr", "dds", "tiff", "png"]
    a.commit({f"p.{kind.upper()}": flag(kind) for kind in kinds})
    for kind in kinds:
        expect(view(page, f"files/p.{kind.upper()}")).to_contain_text("64 × 64")
        drawn = Pixels(shown_sheet(page))
        assert drawn.has(RED, 0.5, 0.2), kind
        assert drawn.has(BLUE, 0.5, 0.8), kind


def test_a_page_loads_only_the_viewer_that_it_needs(page, a):
    a.commit({"p.png": flag("png"), "f.txt": "text\n"})
    asked = []
    page.on("request", lambda request: asked.append(request.url.rpartition("/")[2]))
    page.goto("/c/robot/files/f.txt")
    view(page, "files/p.png")
    assert [name for name in asked if "viewer" in name or "wasm" in name] == ["picture_viewer.js"]


def test_a_chequerboard_shows_through_what_is_transparent(page, a):
    a.commit({"p.tga": artwork.magick("-size", "64x64", "xc:rgba(255,0,0,0)", "tga:-")})
    view(page, "files/p.tga")
    drawn = Pixels(shown_sheet(page))
    for grey in (0xBB, 0xEE):
        assert 0.4 < drawn.share(lambda *colour, grey=grey: colour == (grey,) * 3) < 0.6


def test_two_pictures_are_swiped_and_their_differing_pixels_marked(page, a):
    viewer = compare(page, a, "p.tga", flag("tga"), flag("tga", bottom="lime"))
    follow(page, "Swipe", "button")
    drawn = Pixels(shown_sheet(page))
    assert drawn.has(BLUE, 0.25, 0.8)
    assert drawn.has(GREEN, 0.75, 0.8)
    page.get_by_role("slider").press("End")
    assert Pixels(shown_sheet(page)).has(BLUE, 0.75, 0.8)

    follow(page, "Differences", "button")
    expect(viewer).to_contain_text("2,048 pixels differ (50%)")
    drawn = Pixels(shown_sheet(page))
    assert drawn.has(MARK, 0.5, 0.8)
    assert not drawn.has(MARK, 0.5, 0.2)
    assert axe_faults(page) == []


def test_two_pictures_zoom_and_pan_together(page, a):
    viewer = compare(page, a, "p.png", flag("png", size=1000), flag("png", "lime", size=1000))
    before, after = page.locator(".pane").all()
    follow(page, "1:1", "button")
    for _ in range(2):
        follow(page, "Zoom in", "button")
    expect(viewer).to_contain_text("200%")
    assert Pixels(before).has(BLUE, 0.5, 0.6)

    after.hover(position={"x": 100, "y": 20})
    page.mouse.down()
    after.hover(position={"x": 100, "y": 400})
    page.mouse.up()
    wait_for(lambda: Pixels(before).has(RED, 0.5, 0.6))
    assert Pixels(after).has(GREEN, 0.5, 0.6)
    follow(page, "Fit", "button")
    assert Pixels(shown_sheet(page)).has(BLUE, 0.5, 0.6)


def is_drawn(red, green, blue):
    return max(red, green, blue) < 225 or min(red, green, blue) < 200


def test_each_format_of_model_is_drawn_and_measured(page, a):
    box = box_triangles(2, 3, 4)
    model, buffer = artwork.gltf(box, "data/box%201.bin")
    files = {"m.stl": artwork.stl(box), "m.obj": artwork.obj(box) + "l 1 2\n", "3d/m.gltf": model}
    a.commit(files | {"3d/data/box 1.bin": buffer})
    for name in files:
        expect(view(page, f"files/{name}")).to_contain_text(
            "12 triangles · 36 vertices · 1 part · 2 × 3 × 4"
        )
        drawn = Pixels(page.locator(".stage"))
        assert is_drawn(*drawn.at(0.5, 0.5)), name
        assert not is_drawn(*drawn.at(0.05, 0.5)), name
    red, green, _ = drawn.at(0.5, 0.5)
    assert red > 2 * green


def test_two_models_share_one_camera(page, a):
    small = box_triangles(1, 1, 1)
    compare(page, a, "m.stl", artwork.stl(small), artwork.stl(small + box_triangles(3, 3, 3, 2)))
    before, after = page.locator(".stage:visible").all()
    start = Pixels(before)
    assert 0 < 4 * start.share(is_drawn) < Pixels(after).share(is_drawn)

    after.hover(position={"x": 50, "y": 50})
    page.mouse.down()
    after.hover(position={"x": 200, "y": 80})
    page.mouse.up()
    wait_for(lambda: Pixels(before).bytes != start.bytes)

    follow(page, "Overlay", "button")
    follow(page, "Fit", "button")
    overlay = Pixels(page.locator(".stage:visible"))
    assert overlay.share(lambda red, green, _: green > red + 40) > 0.02
    assert overlay.share(lambda red, green, _: red > green + 40) == 0
    assert axe_faults(page) == []


def test_a_model_loads_nothing_from_another_host(page, a):
    model, _ = artwork.gltf(box_triangles(1, 1, 1), "http://other.invalid/box.bin")
    a.commit({"m.gltf": model})
    expect(view(page, "files/m.gltf")).to_contain_text("without http://other.invalid/box.bin")


def test_sounds_get_waveforms_on_one_scale(page, a):
    viewer = compare(page, a, "s.wav", artwork.sound(1, 0), artwork.sound(0, 0.55, 1, 1))
    expect(viewer).to_contain_text("2.00 s · 1 channel")
    places = (0.12, 0.37, 0.62)
    heights = [
        [sum(is_drawn(*drawn.at(x, y / 100)) for y in range(100)) for x in places]
        for drawn in map(Pixels, page.locator(".waveform").all())
    ]
    assert heights == [pytest.approx(each, abs=8) for each in ([98, 0, 0], [0, 54, 98])]
    page.locator(".waveform").last.click()
    assert page.locator("audio").last.evaluate("it => it.currentTime") == pytest.approx(1, abs=0.05)
    assert axe_faults(page) == []


RECORD_A_RED_VIDEO = """async () => {
  const canvas = document.createElement("canvas");
  const drawing = canvas.getContext("2d");
  drawing.fillStyle = "red";
  const painter = setInterval(() => drawing.fillRect(0, 0, 300, 150), 20);
  const recorder = new MediaRecorder(canvas.captureStream(), { mimeType: "video/webm" });
  const pieces = [];
  await new Promise((done) => {
    recorder.ondataavailable = ({ data }) => data.size > 0 && pieces.push(data) === 3 && done();
    recorder.start(100);
  });
  clearInterval(painter);
  return new Uint8Array(await new Blob(pieces).arrayBuffer()).toBase64();
}"""


def test_video_and_pdf_show_in_the_browsers_players_inside_the_sandbox(page, a):
    video = base64.b64decode(page.evaluate(RECORD_A_RED_VIDEO))
    a.commit({"v.webm": video, "d.pdf": artwork.pdf(0, 1, 0)})
    expect(view(page, "files/v.webm")).to_contain_text("300 × 150")
    wait_for(lambda: Pixels(page.locator("video")).at(0.1, 0.05)[0] > 180)

    page.goto("/c/robot/files/d.pdf")
    frame = page.locator("iframe")
    wait_for(lambda: Pixels(frame).share(lambda *colour: colour == GREEN) > 0.1)
    headers = page.request.get(frame.get_attribute("src")).headers
    assert headers["content-security-policy"].endswith("; sandbox")
    assert headers["content-type"] == "application/pdf"


def test_tables_are_compared_by_cell(page, a):
    before = "part,value,count\nR1,10k,1\nR2,4k7,2\nC1,100n,3\nC2,1µ,4\n"
    # As Excel saves it in much of Europe.
    after = 'part;value;maker;count\r\nR1;10k;;1\r\nC1;"<b>220n";;3\r\nC2;1µ;;4\r\nD1;red;Ä;5\r\n'
    viewer = compare(page, a, "bom.csv", before, after.encode("utf-16"))
    expect(viewer).to_contain_text("1 cell changed, 1 row added, 1 row removed, 1 column added.")
    expect(viewer.locator(".altered")).to_have_text(["100n <b>220n"])
    expect(viewer.locator("td.old")).to_have_text(["R2", "4k7", "2"])
    expect(viewer.locator("tbody tr").last.locator("td.new")).to_have_text(["D1", "red", "Ä", "5"])
    assert axe_faults(page) == []


def test_a_row_is_paired_with_its_own_new_version_and_a_moved_column_is_compared(page, a):
    before = "part,value,size,count\nR1,10k,0603,1\nR2,10k,0603,1\n"
    viewer = compare(page, a, "bom.csv", before, "part,count,size,value\nR2,2,0603,10k\n")
    expect(viewer).to_contain_text("1 cell changed, 1 row removed, 2 columns moved.")
    expect(viewer.locator(".altered")).to_have_text(["1 2"])


def test_sorting_a_table_hides_no_edit(page, a):
    rows = [f"R{n},{n}" for n in range(30)]
    after = "\n".join(["part,count", *reversed(rows)]).replace("R7,7", "R7,8")
    viewer = compare(page, a, "bom.csv", "\n".join(["part,count", *rows]), after)
    expect(viewer).to_contain_text("1 cell changed, 30 rows moved.")


def test_a_table_is_split_as_its_spreadsheet_meant_it(page, a):
    cells = {
        "Länge, mm;Breite, mm\n1,5;2,5\n": ["1,5", "2,5"],
        "Preis\n1,5\n2,5\n": ["1,5", "2,5"],
        "sep=|\r\na|b\r\n1,5|2;5\r\n": ["1,5", "2;5"],
        "Title\na,b\n1,2\n": ["a", "b", "1", "2"],
    }
    files = {f"{n}.csv": text for n, text in enumerate(cells)}
    a.commit(files | {"quote.csv": 'a,b\n"5" nail,2\nx,3\n'})
    for name, text in files.items():
        expect(view(page, f"files/{name}").locator("td")).to_have_text(cells[text])
    expect(view(page, "files/quote.csv")).to_contain_text("Row 2 has a misplaced quote")


def test_a_member_shows_a_change_of_an_accent_or_at_the_end_of_a_long_line(page, a):
    before = {"a.txt": b"caf\xe9\n", "b.json": "[" + "0," * 20_000 + "1]"}
    after = {"a.txt": b"caf\xe8\n", "b.json": "[" + "0," * 20_000 + "2]"}
    viewer = compare(page, a, "p.zip", artwork.zipped(before), artwork.zipped(after))
    expect(viewer.locator(".minus, .plus")).to_have_text(["café", "cafè", "1]", "2]"])


def test_a_zipped_document_shows_its_preview_and_its_changed_members(page, a):
    same = {"shape.brp": noise(999), "thumbnails/Thumbnail.png": flag("png")}
    before = same | {"Document.xml": "<a><length>10</length><b/></a>", "old.bin": noise(9)}
    after = same | {"Document.xml": "<a><length>12</length><b/></a>"}
    viewer = compare(page, a, "p.FCStd", artwork.zipped(before), artwork.zipped(after, minute=5))
    assert Pixels(page.get_by_alt_text("Preview: After")).has(RED, 0.5, 0.2)
    expect(viewer).to_contain_text("Changed: 2 of 4 members.")
    expect(viewer.locator(".minus, .plus")).to_have_text(
        ["<length>10</length>", "<length>12</length>"]
    )
    viewer.get_by_text("old.bin").click()
    expect(viewer).to_contain_text("This member is not text.")
    assert axe_faults(page) == []


def test_a_damaged_or_huge_file_gets_a_plain_note(page, a):
    damaged = [f"bad.{kind}" for kind in ("png", "psd", "stl", "glb", "wav", "webm", "kra")]
    huge_tga = struct.pack("<2xB9x2H2B", 10, 20_000, 20_000, 24, 0) + b"\xff\0\0\0" * 100
    a.commit(
        dict.fromkeys(damaged, noise(500)) | {"huge.tga": huge_tga, "x.csv": "a\n" * 5_000_000}
    )
    for name in damaged:
        expect(view(page, f"files/{name}").locator(".remark").first).to_contain_text("be damaged")
    for name in ("huge.tga", "x.csv"):
        expect(view(page, f"files/{name}")).to_contain_text("too large to show")


def test_a_purged_version_is_named_beside_the_other(page, web, a):
    compare(page, a, "p.tga", flag("tga"), flag("tga", "lime"))
    web.root.flr("purge", "p.tga", "--apply", "--url", web.url())
    expect(view(page, "rev/2")).to_contain_text("The content of this version was purged.")
    assert Pixels(shown_sheet(page)).has(GREEN, 0.5, 0.2)


def test_a_folder_is_a_grid_and_a_history_is_a_strip(page, a):
    a.commit({"art/p.tga": flag("tga"), "art/bad.psd": noise(99), "art/sub/f.txt": "f"})
    a.commit({"art/p.tga": flag("tga", "lime")})
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto("/c/robot/files/art")
    follow(page, "Grid")
    for source in ("/c/robot/thumb/", "data:image/webp"):
        pictures = page.locator(".tiles img")
        expect(pictures).to_have_count(1)
        assert pictures.get_attribute("src").startswith(source)
        expect(pictures).to_have_js_property("naturalWidth", 64)
        assert Pixels(pictures).has(GREEN, 0.5, 0.2)
        page.reload()
    assert axe_faults(page) == []

    page.goto("/c/robot/log?path=art/p.tga")
    for picture, colour in zip(page.locator(".strip img").all(), (GREEN, RED), strict=True):
        expect(picture).to_have_js_property("naturalWidth", 64)
        assert Pixels(picture).has(colour, 0.5, 0.2)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
