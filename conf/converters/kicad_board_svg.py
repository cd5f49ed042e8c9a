#!/usr/bin/python3
"""A converter for flr-server: draws a KiCad board as an SVG picture, seen from its top.

Usage: kicad_board_svg.py BOARD.kicad_pcb PICTURE.svg

It uses the Python module of Debian's package kicad, whose version 6 has no kicad-cli.
"""

import sys
import tempfile
from xml.etree import ElementTree

import pcbnew

SVG = "{http://www.w3.org/2000/svg}"
UNDRAWN = {f"{SVG}title", f"{SVG}desc", f"{SVG}text"}
BACKGROUND = "#001023"
# From the bottom up: each layer with its colour and its opacity. Inner layers would hide these.
LAYERS = [
    (pcbnew.B_Cu, "#4d7fc4", 1.0),
    (pcbnew.F_Cu, "#c83434", 0.8),
    (pcbnew.F_SilkS, "#f2eda1", 1.0),
    (pcbnew.Edge_Cuts, "#d0d2cd", 1.0),
]
MARGIN_MM = 3
PIXELS_PER_MM = 10


def plot_layer(board: pcbnew.BOARD, layer: int) -> ElementTree.Element:
    """KiCad draws it in black on a whole sheet of paper, with its holes in white."""
    with tempfile.TemporaryDirectory() as folder:
        plotter = pcbnew.PLOT_CONTROLLER(board)
        options = plotter.GetPlotOptions()
        options.SetOutputDirectory(folder)
        options.SetPlotFrameRef(False)
        options.SetUseAuxOrigin(False)
        options.SetMirror(False)
        options.SetNegative(False)
        options.SetScale(1)
        options.SetExcludeEdgeLayer(True)
        plotter.SetLayer(layer)
        plotter.OpenPlotfile("layer", pcbnew.PLOT_FORMAT_SVG, "")
        plotter.PlotLayer()
        name = plotter.GetPlotFileName()
        plotter.ClosePlot()
        return ElementTree.parse(name).getroot()


def coloured_group(sheet: ElementTree.Element, colour: str, opacity: float) -> ElementTree.Element:
    # The sheet's own units become millimetres.
    scale = float(sheet.attrib["width"].removesuffix("cm")) * 10
    scale /= float(sheet.attrib["viewBox"].split()[2])
    group = ElementTree.Element(f"{SVG}g", opacity=str(opacity), transform=f"scale({scale})")
    group.extend(sheet)
    for element in list(group.iter()):
        # Letters are drawn as lines. The texts beside them are invisible, and crash some renderers.
        element[:] = [part for part in element if part.tag not in UNDRAWN]
        if style := element.get("style"):
            element.set("style", style.replace("#000000", colour).replace("#FFFFFF", BACKGROUND))
    return group


def draw(board: pcbnew.BOARD) -> ElementTree.Element:
    # The outline frames the picture, so that two versions line up unless the outline has changed.
    box = board.GetBoardEdgesBoundingBox()
    if box.GetWidth() == 0:
        box = board.ComputeBoundingBox()
    left, top = (pcbnew.ToMM(edge) - MARGIN_MM for edge in (box.GetX(), box.GetY()))
    width, height = (
        pcbnew.ToMM(side) + 2 * MARGIN_MM for side in (box.GetWidth(), box.GetHeight())
    )

    picture = ElementTree.Element(
        f"{SVG}svg",
        width=str(round(width * PIXELS_PER_MM)),
        height=str(round(height * PIXELS_PER_MM)),
        viewBox=f"{left} {top} {width} {height}",
    )
    frame = {"x": str(left), "y": str(top), "width": str(width), "height": str(height)}
    ElementTree.SubElement(picture, f"{SVG}rect", frame, fill=BACKGROUND)
    for layer, colour, opacity in LAYERS:
        picture.append(coloured_group(plot_layer(board, layer), colour, opacity))
    return picture


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    ElementTree.register_namespace("", SVG.strip("{}"))
    ElementTree.ElementTree(draw(pcbnew.LoadBoard(sys.argv[1]))).write(sys.argv[2], "utf-8")


if __name__ == "__main__":
    main()
