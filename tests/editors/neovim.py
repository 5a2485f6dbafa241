"""Drives real headless Neovim, with the plugin and nothing else."""

import os
from contextlib import contextmanager, suppress
from itertools import count
from unittest import mock

import pynvim
from tests.editors import tools
from tests.editors.waiting import SCRIPTS, until

PLUGIN = tools.ROOT / "editors" / "nvim"

# Stands in for the user at menus and messages. The choice is made later, as in a picker plugin.
_USER = """
vim.o.columns, vim.o.lines = 240, 60
_G.notes = {}
vim.notify = function(message) table.insert(notes, message) end
vim.ui.select = function(items, options, choose)
  _G.menu = { titles = vim.tbl_map(options.format_item, items), items = items, choose = choose }
end
vim.ui.input = function(_, give) _G.give = give end
"""


@contextmanager
def running(folder, *commands):
    """`commands` run before plugins load, as an init.lua does."""
    homes = (f"XDG_{kind}_HOME" for kind in ("CONFIG", "DATA", "STATE", "CACHE"))
    environment = tools.path_with(SCRIPTS) | dict.fromkeys(homes, str(folder / ".home"))
    command = [tools.nvim(), "--clean", "-n", "--headless", "--embed"]
    for each in f"lua vim.opt.runtimepath:prepend([[{PLUGIN}]])", *commands:
        command += ["--cmd", each]
    with mock.patch.dict(os.environ, environment):
        nvim = pynvim.attach("child", argv=list(map(str, command)))
    with nvim:
        nvim.exec_lua(_USER)
        nvim.chdir(str(folder))
        try:
            yield Neovim(nvim, folder)
        finally:
            with suppress(EOFError):
                nvim.quit()


class Neovim:
    def __init__(self, nvim, folder):
        self.nvim, self.folder, self.command = nvim, folder, nvim.command
        self._numbers = count()

    def lua(self, expression, *arguments):
        return self.nvim.exec_lua(f"return {expression}", *arguments)

    def until(self, condition):
        return until(condition, lambda: f"{self.screen()}\n{self.diagnostics()}\n{self.notes()}")

    def edit(self, text):
        """Opens a new file in place of all others."""
        path = self.folder / f"{next(self._numbers)}.likeso"
        path.write_text(text, encoding="utf-8", newline="")
        self.command("%bwipeout!")
        self.nvim.exec_lua("_G.notes = {}")
        self.command(f"edit {path.name}")

    def open(self, text):
        """The same, once the server is attached."""
        self.edit(text)
        self.until(lambda: self.lua("#vim.lsp.get_clients({ bufnr = 0 })"))

    @property
    def text(self):
        return "".join(f"{line}\n" for line in self.nvim.current.buffer)

    def keys(self, keys):
        """Types keys from Normal mode, with mappings."""
        self.nvim.feedkeys(self.nvim.replace_termcodes(keys), "mtx", False)

    def go(self, text):
        """Puts the cursor where a text first starts."""
        *above, line = self.text[: self.text.index(text)].split("\n")
        self.nvim.current.window.cursor = len(above) + 1, len(line.encode())

    def screen(self):
        self.command("redraw")
        return self.nvim.exec_lua("""
            local cells = {}
            for row = 1, vim.o.lines do
              for column = 1, vim.o.columns do
                table.insert(cells, vim.fn.screenstring(row, column))
              end
              table.insert(cells, '\\n')
            end
            return (table.concat(cells):gsub(' +\\n', '\\n'):gsub('~\\n', ''))
        """)

    def notes(self):
        return self.lua("notes")

    def diagnostics(self, code=None):
        return [each for each in self.lua("vim.diagnostic.get(0)") if code in (None, each["code"])]

    def codes(self):
        return {each["code"] for each in self.diagnostics()}

    def at_least(self, severity):
        return self.lua("vim.diagnostic.get(0, { severity = { min = ... } })", severity)

    def visit(self, code):
        """Waits for a diagnostic, puts the cursor on it, and gives it."""
        found = self.until(lambda: self.diagnostics(code))[0]
        self.nvim.current.window.cursor = found["lnum"] + 1, found["col"]
        return found

    def underlined(self, diagnostic):
        place = (diagnostic[key] for key in ("lnum", "col", "end_lnum", "end_col"))
        return "\n".join(self.nvim.api.buf_get_text(0, *place, {}))

    def floating(self, keys):
        """The text of the window that some keys open."""
        self.keys(keys)
        [window] = self.until(
            lambda: [each for each in self.nvim.windows if each.api.get_config()["relative"]]
        )
        text = "\n".join(window.buffer)
        window.api.close(True)
        return text

    def menu(self):
        return self.lua("menu and menu.titles") or []

    def actions(self, start="", least=1):
        """Opens the code actions at the cursor until enough titles start so, and gives those."""

        def offered():
            self.nvim.exec_lua("_G.menu, _G.notes = nil, {}")
            self.keys("gra")
            self.until(lambda: self.menu() or self.notes())
            titles = [title for title in self.menu() if title.startswith(start)]
            return titles if len(titles) >= least else None

        return self.until(offered)

    def choose(self, title):
        index = self.menu().index(title) + 1
        self.nvim.exec_lua("local m = menu; _G.menu = nil; m.choose(m.items[...], ...)", index)

    def pick(self, start):
        """Waits for a menu with an entry that starts so, and chooses it."""
        self.choose(self.until(lambda: [each for each in self.menu() if each.startswith(start)])[0])

    def enter(self, text):
        """Waits for a prompt, and answers it."""
        self.until(lambda: self.lua("give ~= nil"))
        self.nvim.exec_lua("local given = give; _G.give = nil; given(...)", text)

    def note(self, text):
        """Waits for a message with a text, and takes it."""
        found = self.until(lambda: [each for each in self.notes() if text in each])[0]
        self.nvim.exec_lua("_G.notes = {}")
        return found

    def apply(self, title):
        """Chooses an entry of the open menu, and waits for its edit."""
        before = self.text
        self.choose(title)
        self.until(lambda: self.text != before)
