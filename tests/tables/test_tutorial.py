"""Each command of the tutorial prints just what the page shows."""

import os
import re
import subprocess
import sysconfig
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/tutorial.md").read_text(encoding="utf-8")
STEPS = re.findall(r"(?s)```console\n\$ (.*?)\n(.*?)```", PAGE)


@pytest.mark.parametrize(("line", "shown"), STEPS, ids=[line for line, _ in STEPS])
def test_a_step(line, shown):
    path = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]
    ran = subprocess.run(
        line,
        shell=True,
        cwd=ROOT,
        env=os.environ | {"PATH": path},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )
    assert ran.stdout == shown


def test_it_ends_with_a_clean_table():
    assert "\n012;Edsger Dijkstra;ewd@math.test;2024-05-05;2048.00;math.test\n" in STEPS[-1][1]
