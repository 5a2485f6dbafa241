"""Takes the README's picture in real VS Code: `python -m tests.editors.screenshot [THEME FILE]`."""

import sys
import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image
from tests.editors import tools, vscode
from tests.editors.vscode_grid import Grid

PICTURE = tools.ROOT / "docs" / "images" / "grid.png"
FIRST = "Ada Grace Claude Emmy Kurt Sophie George Lise Blaise Rosalind Niels Marie Carl Irene Max"
LAST = "Lovelace Hopper Shannon Noether Hilbert Germain Boole Meitner Pascal Franklin Bohr Curie"
UNUSUAL = {41: "John von Neumann", 97: "Alan M. Turing", 130: "Hypatia", 166: "Simon van der Meer"}
SOURCE = """\
@data "orders.csv"
@example "Ada Lovelace" -> "Lovelace, A."
@example "Claude Shannon" -> "Shannon, C."
transform customer(buyer) = ?

@data "orders.csv"
@example "ORD_2021_117" -> "2021", "117"
@example "RET_2024_1228" -> "2024", "1228"
transform parts(reference) -> year, number = ?"""
SETTINGS = {
    "workbench.activityBar.location": "hidden",
    "workbench.statusBar.visible": False,
    "workbench.editor.openSideBySideDirection": "down",
    "breadcrumbs.enabled": False,
    "editor.fontSize": 13,
    "editor.lineNumbersMinChars": 2,
    "editor.lightbulb.enabled": "off",
    "editor.occurrencesHighlight": "off",
    "editor.renderLineHighlight": "none",
    "editor.scrollbar.vertical": "hidden",
    "editor.overviewRulerBorder": False,
    "editor.hideCursorInOverviewRuler": True,
    "editor.padding.top": 6,
}
WINDOW = {"width": 1380, "height": 765}
SOURCE_HEIGHT = 250


def orders():
    yield "buyer,reference\n"
    first, last = FIRST.split(), LAST.split()
    for row in range(180):
        name = UNUSUAL.get(row, f"{first[row % 15]} {last[(row + row // 60) % 12]}")
        kind = "RET" if row % 7 == 3 else "ORD"
        yield f"{name},{kind}_{2021 + row % 4}_{117 + row * 1111 // 3 % 9000}\n"


def main(theme="Dark Modern", picture=PICTURE):
    settings = SETTINGS | {"workbench.colorTheme": theme}
    with (
        tempfile.TemporaryDirectory() as home,
        vscode.running(Path(home), settings, scale=2) as editor,
    ):
        page = editor.page
        (editor.project / "orders.csv").write_text("".join(orders()), encoding="utf-8")
        editor.open("orders.likeso", SOURCE)
        editor.command("View: Toggle Primary Side Bar Visibility")
        page.set_viewport_size(WINDOW)
        editor.command("likeso: Open Grid")
        Grid(editor)
        editor.command("View: Move Editor Group Up")
        border = max(each.bounding_box()["y"] for each in page.locator(".tab").all())
        page.mouse.move(WINDOW["width"] / 2, border)
        page.mouse.down()
        page.mouse.move(WINDOW["width"] / 2, WINDOW["height"] - SOURCE_HEIGHT, steps=5)
        page.mouse.up()

        grid = Grid(editor)
        grid.cell(grid.rows()[0][0], 1).click()
        grid.until(lambda: grid.marked() and "Counting" not in grid.programs.inner_text())
        page.mouse.move(0, 0)
        top = min(each.bounding_box()["y"] for each in page.locator(".tab").all())
        clip = WINDOW | {"x": 0, "y": top, "height": WINDOW["height"] - top}
        taken = page.screenshot(clip=clip, animations="disabled")
    palette = Image.open(BytesIO(taken)).quantize(method=Image.Quantize.FASTOCTREE)
    palette.save(picture, optimize=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
