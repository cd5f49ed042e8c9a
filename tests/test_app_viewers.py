"""The app has the dashboard's viewers, also for work that is not committed yet."""

from playwright.sync_api import expect

from support import artwork
from support.artwork import BLUE, GREEN, RED, Pixels, box_triangles, flag


def shown(window):
    viewer = window.page.locator("flr-viewer")
    expect(viewer).to_have_attribute("aria-busy", "false")
    return viewer


def test_uncommitted_work_is_compared(open_app, a):
    model, buffer = artwork.gltf(box_triangles(1, 1, 1), "../box.bin")
    a.commit({"p.tga": flag("tga"), "t.csv": "a,b\n1,2\n", "3d/m.gltf": model, "box.bin": buffer})
    a.write({"p.tga": flag("tga", bottom="lime"), "t.csv": "a,b\n1,3\n", "3d/m.gltf": model + "\n"})
    window = open_app(a)
    window.go("Changes")
    window.choose("p.tga")
    before, after = map(Pixels, shown(window).locator(".sheet").all())
    assert before.has(BLUE, 0.5, 0.8)
    assert after.has(GREEN, 0.5, 0.8)
    window.choose("t.csv")
    expect(shown(window)).to_contain_text("1 cell changed.")
    window.choose("m.gltf")
    expect(shown(window).locator("figcaption:visible")).to_contain_text(["12 triangles"] * 2)


def test_a_large_uncommitted_file_is_served_whole(open_app, a):
    a.commit({"p.tga": flag("tga")})
    a.write({"p.tga": flag("tga", size=1000)})
    window = open_app(a)
    window.go("Changes")
    expect(shown(window)).to_contain_text("1000 × 1000")
    with window.page.expect_download() as download:
        window.page.get_by_role("link", name="Download").last.click()
    assert download.value.path().read_bytes() == flag("tga", size=1000)


def test_the_server_supplies_thumbnails_and_conversions(open_app, server, a):
    server.configure('[Converter raw]\nfiles = *.raw\ncommand = cp "$1" "$2"\nmakes = png\n')
    a.commit({"p.psd": flag("psd"), "c.raw": flag("png")})
    a.write({"c.raw": flag("png", "lime")})
    window = open_app(a)
    window.follow("Grid")
    thumbnail = window.page.locator(".as-grid img")
    expect(thumbnail).to_have_js_property("naturalWidth", 64)
    assert Pixels(thumbnail).has(RED, 0.5, 0.2)
    window.row("p.psd").get_by_role("link", name="History").click()
    expect(window.page.locator(".strip img")).to_have_js_property("naturalWidth", 64)

    window.go("Changes")
    expect(shown(window)).to_contain_text("once it is committed or shelved")
    assert Pixels(shown(window).locator(".sheet")).has(RED, 0.5, 0.2)
