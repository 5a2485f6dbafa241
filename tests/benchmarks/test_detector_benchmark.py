import json
import sys

from benchmarks.detector import main


def test_reports_the_recipe_and_each_task_file(tmp_path, monkeypatch, capsys):
    rows = [{"inputs": [f"ORD_2024_{k}"], "output": str(k)} for k in (123, 535, 90412)]
    path = tmp_path / "orders.jsonl"
    path.write_text(json.dumps({"name": "orders", "rows": rows}), encoding="utf-8")
    monkeypatch.setattr(sys, "argv", ["detector", str(path), "--triples", "20"])
    main()
    printed = capsys.readouterr().out
    assert "| property | holds | accuracy | precision | recall |" in printed
    assert "| all | 3 | 100.0 | 100.0 | 100.0 | 100.0 | 100.0 | 100.0 |" in printed
