import pytest
from typer.testing import CliRunner

from likeso.cli.app import app


@pytest.fixture
def likeso(tmp_path, monkeypatch):
    """Runs a command in a scratch folder, after writing `text` to a.likeso there."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, text=None):
        if text is not None:
            (tmp_path / "a.likeso").write_bytes(text if isinstance(text, bytes) else text.encode())
        return CliRunner().invoke(app, arguments, catch_exceptions=False)

    return run
