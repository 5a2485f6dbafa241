"""Drives the grid's page inside real VS Code."""

import re

_ROWS = """rows => rows
    .sort((a, b) => a.getAttribute("row-index") - b.getAttribute("row-index"))
    .map(row => [...row.querySelectorAll(".cell")].map(cell => cell.textContent))
    .filter(cells => cells.length)"""


class Grid:
    def __init__(self, editor):
        self.editor, self.keyboard = editor, editor.page.keyboard
        outer = editor.page.frame_locator("iframe.webview.ready:visible")
        self.page = outer.frame_locator("#active-frame")
        self.lead, self.programs = self.page.locator("#lead"), self.page.locator("#programs")
        self.current()

    def until(self, condition):
        return self.editor.until(condition, self.page.locator("body").inner_text)

    def current(self):
        """Waits until the rows on the screen are those of the file as it is."""
        counted = "body:is([data-phase=open], [data-phase=settled])"
        self.page.locator(f"{counted} #table[aria-busy=false]").wait_for()

    def rows(self):
        """The texts of the rows that are drawn."""
        return self.page.locator(".ag-row").evaluate_all(_ROWS)

    def has(self, *cells):
        """Waits for a current row that starts so."""
        self.until(lambda: any(tuple(row[: len(cells)]) == cells for row in self.rows()))
        self.current()

    def cell(self, text, column):
        """In the first row that has a cell with just this text."""
        own = self.page.locator(".cell", has_text=re.compile(f"^{re.escape(text)}$"))
        return self.page.locator(".ag-row").filter(has=own).locator(f'[col-id="{column}"]').first

    def cursor(self):
        """The row and column of the cell that has the keyboard."""
        return self.page.locator("body").evaluate("""() => {
            const cell = document.hasFocus() && document.activeElement.closest(".ag-cell");
            const row = cell?.closest?.(".ag-row");
            return row && [+row.getAttribute("row-index"), +cell.getAttribute("col-id")];
        }""")

    def type(self, text, then="Enter"):
        self.keyboard.type(text)
        self.keyboard.press(then)

    def button(self, name):
        return self.page.get_by_role("button", name=name).first

    def show(self, view):
        self.page.locator(f"[name={view}]").click()
        self.page.locator(f"[name={view}][aria-pressed=true]").wait_for()
        self.current()

    def count(self, view):
        return int(self.page.locator(f"[name={view}] .count").inner_text().replace(",", ""))

    def marked(self):
        return self.page.locator("#table mark").all_text_contents()
