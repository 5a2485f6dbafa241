"""The server's speed and memory beside a pygls server that does nothing.

    python -m benchmarks.server

The two take turns, so that a busy machine slows both alike. A time runs from sending a message to
having parsed the answer.
"""

import sys
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

import psutil

from benchmarks.lsp import SERVER, Client

IDLE = (sys.executable, str(Path(__file__).with_name("idle_server.py")))
URI = "file:///benchmark.likeso"
TRANSFORMS = 200
TABLE_ROWS = 1_000, 100_000, 1_000_000
_POLL_SECONDS = 0.05
_fresh = count(100)

Times = list[float]


def transform(body: str = 'split(reference, "_", -1)', wrong: str = "") -> str:
    """Never the same twice, so that no cache helps. It has three doubts."""
    n = next(_fresh)
    pieces = (f"{(n * 7 + step) % 900 + 100}" for step in (0, 211, 457))
    examples = "".join(f'@example "ORD_{n}_{piece}" -> "{piece}{wrong}"\n' for piece in pieces)
    return f"{examples}transform order_{n}(reference) = {body}\n"


def timed(work: Callable[[], object]) -> float:
    start = perf_counter()
    work()
    return perf_counter() - start


def in_turns(rounds: int, ours: Callable[[], float], floor: Callable[[], float]) -> list[Times]:
    return [list(each) for each in zip(*((ours(), floor()) for _ in range(rounds)), strict=True)]


def start_up(command: tuple[str, ...]) -> float:
    """Up to the first diagnostics."""
    start = perf_counter()
    with Client(command) as client:
        client.initialize()
        client.write(URI, transform())
        client.published(URI)
        return perf_counter() - start


def edit(client: Client, text: str, code: str | None = None, uri: str = URI) -> float:
    client.unread.clear()
    start = perf_counter()
    client.write(uri, text)
    client.published(uri, code)
    return perf_counter() - start


def settle(client: Client, uri: str = URI, line: int = 0) -> None:
    """Code actions wait for the report of their transform."""
    place = {"line": line, "character": 0}
    where = {"textDocument": {"uri": uri}, "range": {"start": place, "end": place}}
    client.request("textDocument/codeAction", {**where, "context": {"diagnostics": []}})


def hover(client: Client) -> float:
    where = {"textDocument": {"uri": URI}, "position": {"line": 0, "character": 15}}
    return timed(lambda: client.request("textDocument/hover", where))


def quick_edits(ours: Client, idle: Client, rounds: int, body: str, wrong: str) -> list[Times]:
    code = "example-mismatch" if wrong else "syntax-error"
    return in_turns(
        rounds,
        lambda: edit(ours, transform(body, wrong), code),
        lambda: edit(idle, transform(body, wrong)),
    )


def hovers(ours: Client, idle: Client, rounds: int, folder: Path) -> list[Times]:
    """A second file keeps a worker busy throughout."""
    edit(ours, transform(), "similar-length")
    busy = (folder / "busy.likeso").as_uri()
    edit(ours, "\n".join(f'@data "orders.csv"\n{transform("?")}' for _ in range(200)), uri=busy)
    times = in_turns(rounds, partial(hover, ours), partial(hover, idle))
    lenses = ours.request("textDocument/codeLens", {"textDocument": {"uri": busy}})
    titles = " ".join(each["command"]["title"] for each in lenses)
    assert "learning" in titles or "checking" in titles, "the worker has finished"
    edit(ours, "", uri=busy)
    return times


def among_many(ours: Client, rounds: int, extra_lines: int) -> list[Times]:
    """Each of the others has its diagnostics, and all are sent again at each edit."""
    uri, others = f"file:///many{extra_lines}.likeso", [transform() for _ in range(TRANSFORMS - 1)]
    above, below = "\n".join(others[: TRANSFORMS // 2]), "\n".join(others[TRANSFORMS // 2 :])
    edit(ours, f"{above}\n{below}", uri=uri)
    settle(ours, uri, line=5 * (TRANSFORMS - 2))
    turns = count()

    def once(uri: str, above: str, below: str) -> float:
        own = "# a note\n" * (extra_lines * (next(turns) // 2 % 2)) + transform(wrong="x")
        seconds = edit(ours, f"{above}\n{own}\n{below}", "example-mismatch", uri)
        settle(ours, uri, line=above.count("\n") + 3)
        return seconds

    return in_turns(rounds, partial(once, uri, above, below), partial(once, URI, "", ""))


def write_table(path: Path, rows: int) -> None:
    """No two rows are alike, and their last pieces have from one to seven digits."""
    lines = (f"ORD_{2000 + n % 25}_{n * 7919 % 1_000_003}\n" for n in range(rows))
    path.write_text("reference\n" + "".join(lines))


def doubts(ours: Client, uri: str, data: str) -> float:
    """From an edit to the diagnostics of its first report."""
    start = perf_counter()
    edit(ours, data + transform("?"), uri=uri)
    ours.published(uri)
    return perf_counter() - start


def until_checked(ours: Client, uri: str) -> None:
    while True:
        [lens] = ours.request("textDocument/codeLens", {"textDocument": {"uri": uri}})
        if not any(word in lens["command"]["title"] for word in ("learning", "checking")):
            return
        sleep(_POLL_SECONDS)


def on_a_table(rows: int, rounds: int, folder: Path) -> str:
    """Each edit comes while the rows are still being checked for the edit before.

    It takes turns with an edit on the smallest table, in a server of its own.
    """
    uri, sizes = (folder / "table.likeso").as_uri(), (rows, TABLE_ROWS[0])
    large, small = (f'@data "{size}.csv"\n' for size in sizes)
    for size in sizes:
        write_table(folder / f"{size}.csv", size)
    with Client() as ours, Client() as floor:
        for client in ours, floor:
            client.initialize()
            doubts(client, uri, "")
        opening = doubts(ours, uri, large)
        doubts(floor, uri, small)
        times = in_turns(
            rounds, partial(doubts, ours, uri, large), partial(doubts, floor, uri, small)
        )
        checked = doubts(ours, uri, large) + timed(partial(until_checked, ours, uri))
        workers = sum(
            each.memory_info().rss for each in psutil.Process(ours.process.pid).children()
        )
    return (
        f"| {rows:,} | {opening:.2f} s | {_spread(times[0])} |"
        f" {median(times[0]) / median(times[1]):.2f}× | {checked:.2f} s | {workers / 1e6:.0f} MB |"
    )


def memory(ours: Client, edits: int) -> Iterator[str]:
    """Every tenth edit gets its report."""
    server = psutil.Process(ours.process.pid)
    for done in range(1, edits + 1):
        edit(ours, transform("?" if done % 2 else 'split(reference, "_", -1)'))
        if done % 10 == 0:
            settle(ours)
        if done % (edits // 5) == 0:
            workers = sum(each.memory_info().rss for each in server.children())
            yield f"| {done:,} | {server.memory_info().rss / 1e6:.1f} MB | {workers / 1e6:.1f} MB |"


def show(label: str, target: float, times: list[Times]) -> None:
    ours, floor = times
    ratio = median(ours) / median(floor)
    print(
        f"| {label} | {_spread(ours)} | {_spread(floor)} | {ratio:.2f}× | {target}× |", flush=True
    )


def _spread(times: Times) -> str:
    p95 = quantiles(times, n=20, method="inclusive")[-1]
    return f"{median(times) * 1000:,.2f} ms, {p95 * 1000:,.2f} ms"


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks.server", description=__doc__)
    parser.add_argument("--rounds", type=int, default=200, help="of each short measurement")
    parser.add_argument("--edits", type=int, default=5000, help="over which memory is watched")
    options = parser.parse_args()
    rounds, few = options.rounds, max(options.rounds // 30, 2)
    print("| measure | median, p95 | floor | ratio of medians | target |\n|---|---|---|---|---|")
    show("start-up", 1.5, in_turns(few, partial(start_up, SERVER), partial(start_up, IDLE)))
    with Client() as ours, Client(IDLE) as idle, TemporaryDirectory() as name:
        folder = Path(name)
        write_table(folder / "orders.csv", TABLE_ROWS[0])
        ours.initialize()
        idle.initialize()
        edit(ours, transform(), "similar-length")
        show("syntax diagnostics", 5, quick_edits(ours, idle, rounds, "split(reference,", ""))
        show("example diagnostics", 5, quick_edits(ours, idle, rounds, "upper(reference)", "x"))
        show(f"an edit in a file of {TRANSFORMS} transforms", 3, among_many(ours, rounds // 2, 0))
        show("the same, adding or removing a line", 3, among_many(ours, rounds // 2, 1))
        alone = [doubts(ours, URI, "") for _ in range(rounds // 4)]
        show("hover during synthesis", 3, hovers(ours, idle, rounds, folder))
    print(f"\nFrom an edit to its doubts, without a table: {_spread(alone)}\n")
    print("| rows | opening | an edit: median, p95 | ratio | all rows checked | workers' memory |")
    print("|---|---|---|---|---|---|")
    with TemporaryDirectory() as name:
        for rows in TABLE_ROWS:
            print(on_a_table(rows, 2 * few, Path(name)), flush=True)
    print("\n| edits | server's memory | workers' memory |\n|---|---|---|")
    with Client() as ours:
        ours.initialize()
        print("\n".join(memory(ours, options.edits)))


if __name__ == "__main__":
    main()
