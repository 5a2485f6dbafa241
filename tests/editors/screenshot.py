"""Takes the README's picture in real VS Code: `python -m tests.editors.screenshot`."""

import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image
from tests.editors import tools, vscode

PICTURE = tools.ROOT / "docs" / "images" / "editor.png"
SOURCE = """\
@example "03/03/2024" -> "2024-03-03"
@input "11/11/2023"
@input "04/05/2024"
transform day(placed) = ?

@example "Ada Lovelace" -> "A. Lovelace"
@example "Alan M. Turing" -> "A. Turing"
@input "Grace Hopper"
transform short(name) = substring(name, 0, 1) + ". " + split(name, " ", -1)"""
SETTINGS = {
    "workbench.colorTheme": "Dark Modern",
    "workbench.activityBar.location": "hidden",
    "workbench.editor.editorActionsLocation": "hidden",
    "workbench.colorCustomizations": {"editorHoverWidget.background": "#2b2d31"},
    "breadcrumbs.enabled": False,
    "editor.fontSize": 15,
    "editor.lineNumbersMinChars": 2,
    "editor.lightbulb.enabled": "off",
    "editor.occurrencesHighlight": "off",
    "editor.renderLineHighlight": "none",
    "editor.scrollbar.vertical": "hidden",
    "editor.overviewRulerBorder": False,
    "editor.hideCursorInOverviewRuler": True,
    "editor.padding.top": 600,
}
# A hover may take a quarter of the editor's height, so the window is tall and the picture cropped.
WINDOW = {"width": 860, "height": 2000}
MARGIN = 14


def main():
    with (
        tempfile.TemporaryDirectory() as home,
        vscode.running(Path(home), SETTINGS, scale=2) as editor,
    ):
        editor.open("orders.likeso", SOURCE)
        editor.command("View: Toggle Primary Side Bar Visibility")
        editor.page.set_viewport_size(WINDOW)
        editor.until(lambda: editor.lenses().filter(has_text="confidence").count() == 2)
        editor.until(lambda: editor.underlined("warning") and "->" in editor.lines()[1])

        # The hover opens above the first line, in just enough room, so that it hides nothing.
        doubt = editor.text_at(0, "2024-")
        height, before = _hover(editor, doubt).bounding_box()["height"], doubt()
        with editor.settings({"editor.padding.top": round(height) + MARGIN}):
            editor.until(lambda: doubt() != before)
            _hover(editor, doubt)
            top = editor.page.locator(".tab.active").bounding_box()["y"]
            _, last = editor.text_at(SOURCE.count("\n"), "transform")()
            size = {"width": WINDOW["width"], "height": last + 2 * MARGIN - top}
            taken = editor.page.screenshot(clip={"x": 0, "y": top} | size, animations="disabled")
    palette = Image.open(BytesIO(taken)).quantize(method=Image.Quantize.FASTOCTREE)
    palette.save(PICTURE, optimize=True)


def _hover(editor, doubt):
    hover = editor.hover(doubt, "Two programs")
    hover.get_by_role("button", name="Quick Fix").wait_for()
    return hover


if __name__ == "__main__":
    main()
