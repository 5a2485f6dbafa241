"""Drives real VS Code: code-server in Chromium, with the packaged extension."""

import json
import os
import re
import shutil
import signal
import subprocess
from contextlib import contextmanager, suppress
from itertools import count
from urllib.parse import urlencode

from playwright.sync_api import TimeoutError as Timeout
from playwright.sync_api import sync_playwright
from tests.editors import tools
from tests.editors.waiting import PATIENCE, SCRIPTS, until

_QUIET = {
    "workbench.startupEditor": "none",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.tips.enabled": False,
    "chat.disableAIFeatures": True,
    "editor.minimap.enabled": False,
    "editor.hover.delay": 100,
    "extensions.ignoreRecommendations": True,
    "extensions.autoCheckUpdates": False,
    "files.autoSave": "off",
    "git.enabled": False,
    "security.workspace.trust.startupPrompt": "never",
}
# Milliseconds for a pop-up to open before it is asked for again.
_ATTEMPT = 3000

# Where the editor has drawn each UTF-16 unit of each line.
_DRAWN = """
    const lines = [...editor.querySelectorAll(".view-line")]
        .sort((a, b) => a.offsetTop - b.offsetTop)
        .map(line => {
            const units = [], texts = document.createTreeWalker(line, NodeFilter.SHOW_TEXT);
            for (let node; node = texts.nextNode(); ) {
                for (let i = 0; i < node.length; i++) {
                    const range = new Range();
                    range.setStart(node, i);
                    range.setEnd(node, i + 1);
                    const { x, y, width, height } = range.getBoundingClientRect();
                    const unit = node.data[i].replace("\\u00a0", " ");
                    const colour = getComputedStyle(node.parentElement).color;
                    units.push({ unit, colour, x: x + width / 2, y: y + height / 2 });
                }
            }
            return units;
        });
    const text = units => units.map(each => each.unit).join("");
"""
_LINES = f"editor => {{ {_DRAWN} return lines.map(text) }}"
_MIDDLE = f"""(editor, [line, wanted]) => {{ {_DRAWN}
    const start = text(lines[line] ?? []).indexOf(wanted);
    return start >= 0 && lines[line][start + (wanted.length >> 1)];
}}"""
_UNDERLINED = f"""(editor, severity) => {{ {_DRAWN}
    return [...editor.querySelectorAll(".squiggly-" + severity)].map(squiggle => {{
        const {{ left, right, top, bottom }} = squiggle.getBoundingClientRect();
        const over = ({{ x, y }}) => left < x && x < right && top < y && y < bottom;
        return text(lines.flat().filter(over));
    }});
}}"""


NEEDS = tools.chromium, tools.code_server, tools.vsix


@contextmanager
def running(home, settings=None, *, scale=1, trusted=True):
    """VS Code on `home/project`, whose virtual environment has the server. PATH does not."""
    project, user = home / "project", home / "data" / "User"
    user.mkdir(parents=True)
    (user / "settings.json").write_text(json.dumps(_QUIET | (settings or {})))
    (project / ".venv").mkdir(parents=True)
    (project / ".venv" / "bin").symlink_to(SCRIPTS)
    (project / ".vscode").mkdir()
    (project / ".vscode" / "settings.json").write_text("{}")
    with _serving(home, trusted) as host, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=tools.chromium(), timeout=PATIENCE * 1000
        )
        page = browser.new_page(viewport={"width": 1400, "height": 900}, device_scale_factor=scale)
        page.set_default_timeout(PATIENCE * 1000)
        page.route(re.compile(rf"^https?://(?!{re.escape(host)}/)"), lambda route: route.abort())
        page.goto(f"http://{host}/?{urlencode({'folder': project})}")
        editor = VSCode(page, project)
        editor.wait_for_watcher()
        yield editor
        browser.close()


@contextmanager
def _serving(home, trusted):
    program = tools.code_server()
    environment = tools.path_with(program.parent) | {
        "EXTENSIONS_GALLERY": "{}",
        "XDG_CONFIG_HOME": str(home / "config"),
        "XDG_DATA_HOME": str(home / "share"),
    }
    environment["PATH"] = os.pathsep.join(
        each for each in os.get_exec_path(environment) if not shutil.which("likeso-lsp", path=each)
    )
    command = [program, "--user-data-dir", home / "data", "--extensions-dir", home / "extensions"]
    tools.run(*command, "--install-extension", tools.vsix(), env=environment)
    command += ["--bind-addr", "127.0.0.1:0", "--auth", "none", "--disable-proxy"]
    command += ["--disable-telemetry", "--disable-update-check"]
    command += ["--disable-workspace-trust"] if trusted else []
    log = home / "code-server.log"
    with log.open("w") as out:
        server = subprocess.Popen(
            command, env=environment, stdout=out, stderr=out, start_new_session=True
        )
    try:
        yield until(lambda: re.search(r"http://([\d.]+:\d+)", log.read_text()), log.read_text)[1]
    finally:
        os.killpg(server.pid, signal.SIGKILL)  # It is a script, with Node processes under it.
        server.wait()


class VSCode:
    def __init__(self, page, project):
        self.page, self.project = page, project
        self.files = page.locator(".explorer-folders-view")
        self.editor = page.locator(".editor-group-container.active .monaco-editor").first

    def until(self, condition, describe=None):
        return until(condition, describe or self.page.locator("body").inner_text)

    def wait_for_watcher(self):
        """VS Code starts to watch files late, and misses what happened before."""
        probes = (self.project / f"probe-{number}" for number in count())
        self.files.get_by_text(".venv").wait_for()

        def seen():
            probe = next(probes)
            probe.touch()
            self.files.get_by_text(probe.name).wait_for(timeout=_ATTEMPT)
            return True

        self._again(seen)

    def open(self, name, text):
        """Writes a file, and opens it in place of all others."""
        (self.project / name).write_text(text, encoding="utf-8")
        self.command("View: Close All Editors")
        self.page.locator(".tab").first.wait_for(state="detached")
        self.files.get_by_text(name, exact=True).dblclick()
        self.until(lambda: self.tab() == name and self.lines())

    def tab(self):
        names = self.page.locator(".editor-group-container.active .tab.active .label-name")
        return "".join(names.all_inner_texts())

    def command(self, title):
        def offered():
            self.page.keyboard.press("Escape")
            self.page.keyboard.press("F1")
            self.page.locator(".quick-input-box input").fill(f">{title}", timeout=_ATTEMPT)
            self._row(title).click(timeout=_ATTEMPT)
            return True

        self._again(offered)

    def pick(self, label):
        self._row(label).click()

    def _row(self, label):
        rows = self.page.locator(".quick-input-list .monaco-list-row")
        return rows.filter(has=self.page.get_by_text(label, exact=True)).first

    def _again(self, attempt):
        """A pop-up closes when diagnostics change, and does not fill in later: ask again."""

        def once():
            with suppress(Timeout):
                return attempt()

        return self.until(once)

    def lines(self):
        """The lines on the screen, with their inlay hints."""
        return self.editor.evaluate(_LINES)

    def saved(self):
        """Saves the file, and gives its text."""
        self.command("File: Save")
        self.page.locator(".tab.active.dirty").first.wait_for(state="detached")
        return (self.project / self.tab()).read_text(encoding="utf-8")

    @contextmanager
    def settings(self, values):
        """Workspace settings, for a while."""
        path = self.project / ".vscode" / "settings.json"
        path.write_text(json.dumps(values))
        yield
        path.write_text("{}")

    def answer(self, title, text=None):
        """Accepts the input box with a title, as it stands or with another text."""
        self.page.locator(".quick-input-title", has_text=title).wait_for()
        if text is not None:
            self.page.locator(".quick-input-box input").fill(text)
        self.page.keyboard.press("Enter")

    def dialog(self, text, button):
        """Waits for a modal message, presses one of its buttons, and gives its words."""
        box = self.page.locator(".monaco-dialog-box", has_text=text)
        words = box.inner_text()
        box.get_by_role("button", name=button, exact=True).click()
        box.wait_for(state="detached")
        return words

    def lenses(self):
        return self.editor.locator(".codelens-decoration a")

    def underlined(self, severity):
        """The texts that have a squiggle under them."""
        return set(self.editor.evaluate(_UNDERLINED, severity))

    def colour(self, line, text):
        return self.until(lambda: self.editor.evaluate(_MIDDLE, [line, text]))["colour"]

    def text_at(self, line, text):
        """A function that gives the middle of a text on the screen, wherever it has moved."""

        def place():
            middle = self.until(lambda: self.editor.evaluate(_MIDDLE, [line, text]))
            return middle["x"], middle["y"]

        return place

    def hover(self, place, expected):
        """Rests the mouse on a place until the server's hover has a text, and gives the hover."""
        hover = self.page.locator(".monaco-hover:visible").filter(
            has=self.page.locator(".markdown-hover", has_text=expected)
        )

        def shown():
            self.page.mouse.move(0, 0)
            self.page.mouse.move(*place(), steps=3)
            hover.wait_for(timeout=_ATTEMPT)
            return hover

        return self._again(shown)

    def actions(self, place, start):
        """Opens Quick Fix at a place, and gives the entries whose titles start so."""
        entries = self.page.locator(".action-widget .monaco-list-row .title")
        entries = entries.filter(has_text=re.compile(f"^{re.escape(start)}"))

        def shown():
            self.page.keyboard.press("Escape")
            self.page.mouse.click(*place())
            self.page.keyboard.press("ControlOrMeta+.")
            entries.first.wait_for(timeout=_ATTEMPT)
            return entries

        return self._again(shown)

    def click(self, entry):
        """Quick Fix ignores the mouse until it has moved, and a menu ignores a very early click."""
        entry.hover(force=True)
        entry.click(delay=200)

    def choose(self, entry):
        """Clicks an entry of Quick Fix, and waits for its edit."""
        self.click(entry)
        self.page.locator(".tab.active.dirty").wait_for()
