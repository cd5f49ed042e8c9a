"""Makes small pictures, models, sounds and documents, and reads the colours of a picture."""

import io
import json
import math
import struct
import subprocess
import wave
import zipfile

RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)


def magick(*words, stdin=b""):
    return subprocess.run(
        ["/usr/bin/convert-im6", *words], input=stdin, capture_output=True, check=True
    ).stdout


def flag(kind, top="red", bottom="blue", size=64):
    """A square picture whose halves have these colours."""
    halves = ["-size", f"{size}x{size // 2}", f"xc:{top}", f"xc:{bottom}", "-append", "+repage"]
    # ImageMagick 6 writes a TGA's rows from the top, and must be told to say so.
    return magick(*halves, "-orient", "TopLeft", "-type", "TrueColor", "-depth", "8", f"{kind}:-")


class Pixels:
    """The colours of a picture's file, or of what an element of a page shows."""

    def __init__(self, source):
        picture = source if isinstance(source, bytes) else source.screenshot()
        ppm = magick("-", "-depth", "8", "ppm:-", stdin=picture)
        _, size, _, self.bytes = ppm.split(b"\n", 3)
        self.width, self.height = map(int, size.split())

    def at(self, x, y):
        """The place is given in shares of the width and the height."""
        start = 3 * (int(y * self.height) * self.width + int(x * self.width))
        return tuple(self.bytes[start : start + 3])

    def has(self, colour, x, y):
        return math.dist(self.at(x, y), colour) < 30

    def share(self, is_counted):
        colours = zip(self.bytes[0::3], self.bytes[1::3], self.bytes[2::3], strict=True)
        return sum(is_counted(*colour) for colour in colours) / (self.width * self.height)


def box_triangles(x, y, z, left=0):
    corners = [(left + x * (n & 1), y * (n >> 1 & 1), z * (n >> 2)) for n in range(8)]
    sides = ["0231", "4576", "0154", "2673", "0462", "1375"]
    return [
        [corners[int(side[n])] for n in half] for side in sides for half in ((0, 1, 2), (0, 2, 3))
    ]


def stl(triangles):
    rows = [struct.pack("<12fH", 0, 0, 0, *a, *b, *c, 0) for a, b, c in triangles]
    return bytes(80) + struct.pack("<I", len(rows)) + b"".join(rows)


def obj(triangles):
    return "".join(
        "".join(f"v {x} {y} {z}\n" for x, y, z in triangle) + "f -3 -2 -1\n"
        for triangle in triangles
    )


def gltf(triangles, buffer_name):
    """A red model, and the file beside it that has its corners."""
    corners = [corner for triangle in triangles for corner in triangle]
    buffer = b"".join(struct.pack("<3f", *corner) for corner in corners)
    limits = {f.__name__: [f(axis) for axis in zip(*corners, strict=True)] for f in (min, max)}
    red = {"baseColorFactor": [1, 0, 0, 1], "metallicFactor": 0}
    model = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
        "materials": [{"pbrMetallicRoughness": red}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": len(corners), "type": "VEC3"} | limits
        ],
        "bufferViews": [{"buffer": 0, "byteLength": len(buffer)}],
        "buffers": [{"uri": buffer_name, "byteLength": len(buffer)}],
    }
    return json.dumps(model), buffer


def sound(*loudness):
    """A tone that has each loudness, from 0 to 1, for half a second."""
    samples = [level * math.sin(n) for level in loudness for n in range(4000)]
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, 2, 8000, 0, "NONE", ""))
        writer.writeframes(b"".join(struct.pack("<h", int(32000 * sample)) for sample in samples))
    return file.getvalue()


def pdf(red, green, blue):
    """One page, filled with a colour."""
    drawing = f"{red} {green} {blue} rg 0 0 600 600 re f"
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        "<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 600]/Contents 4 0 R>>",
        f"<</Length {len(drawing)}>>\nstream\n{drawing}\nendstream",
    ]
    body = "".join(f"{n} 0 obj\n{text}\nendobj\n" for n, text in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R>>\n%%EOF\n".encode()


def zipped(members, minute=0):
    """As a program saves a document: every member has the time of the save."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in members.items():
            member = zipfile.ZipInfo(name, (2026, 1, 1, minute // 60 % 24, minute % 60, 0))
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    return file.getvalue()
