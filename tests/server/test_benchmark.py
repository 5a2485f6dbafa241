import sys

from benchmarks import server


def test_the_benchmark_runs(monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["server", "--rounds", "8", "--edits", "10"])
    monkeypatch.setattr(server, "TRANSFORMS", 4)
    monkeypatch.setattr(server, "TABLE_ROWS", (1_200,))
    server.main()
    printed = capsys.readouterr().out
    assert printed.count("× |\n") == 6 and "\n| 1,200 | " in printed
