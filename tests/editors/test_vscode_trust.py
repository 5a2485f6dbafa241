"""Real VS Code on a folder that the user has not trusted."""

from tests.editors import vscode


def test_the_workspaces_server_runs_only_once_it_is_trusted(need, tmp_path):
    need(*vscode.NEEDS)
    with vscode.running(tmp_path, trusted=False) as editor:
        editor.open("a.likeso", "transform t(a) = a\n")
        editor.page.locator(".notification-toast", has_text="only once you trust it").wait_for()
        assert not editor.lenses().count()

        editor.command("Workspaces: Manage Workspace Trust")
        editor.page.get_by_role("button", name="Trust", exact=True).click()
        editor.page.keyboard.press("Escape")
        editor.open("b.likeso", "transform t(a) = a\n")
        editor.until(editor.lenses().count)
