import sys

from benchmarks import server


def test_the_benchmark_runs(monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["server", "--rounds", "8", "--edits", "10"])
    monkeypatch.setattr(server, "TRANSFORMS", 4)
    server.main()
    assert capsys.readouterr().out.count("× |\n") == 6
