"""`python -m benchmarks.scaling`: how `likeso.learn`'s time and memory grow with its input."""

import tracemalloc
from collections.abc import Callable
from random import Random
from string import ascii_lowercase
from time import process_time

import likeso
from likeso.language.tree import Row

Call = tuple[list[tuple[Row, str]], dict[Row, str | None]]
"""Examples, and inputs with their right outputs, where the examples settle those."""


# Shared, so that each call has new rows, of which the search's index knows nothing.
random = Random(0)


def _word() -> str:
    return "".join(random.choices(ascii_lowercase, k=random.randint(3, 9)))


def _call(labelled: list[tuple[Row, str]], examples: int) -> Call:
    return labelled[:examples], dict(labelled[examples:])


def _orders(count: int) -> list[tuple[Row, str]]:
    ids = [str(random.randrange(10 ** random.randint(2, 6))) for _ in range(count)]
    return [((f"{_word().upper()}_{random.randint(1990, 2030)}_{n}",), n) for n in ids]


def examples(count: int) -> Call:
    return _call(_orders(count + 20), count)


def rows(count: int) -> Call:
    return _call(_orders(count + 2), 2)


def free_text_rows(count: int) -> Call:
    """Nearly every row has a shape of its own."""

    def line() -> tuple[Row, str]:
        words = [random.choice((str.lower, str.title, str.upper))(_word()) for _ in range(9)]
        tag = _word()
        return (" ".join(w + random.choice(["", "", ",", "."]) for w in words) + f" #{tag}",), tag

    return _call([line() for _ in range(count + 2)], 2)


def log_lines(length: int) -> Call:
    def line() -> tuple[Row, str]:
        pairs = [f"{_word()}={random.randrange(10**5)}" for _ in range(length // 13)]
        user = _word()
        pairs.insert(random.randrange(len(pairs)), f"user={user}")
        return ("2024-03-05 10:11:12 " + " ".join(pairs),), user

    return _call([line() for _ in range(22)], 2)


def columns(count: int) -> Call:
    table = [tuple(_word().title() for _ in range(count)) for _ in range(22)]
    return _call([(row, f"{row[-1]}, {row[0][0]}.") for row in table], 2)


def equal_letters(length: int) -> Call:
    return [(("a" * length,), "a" * (length // 2))], {
        ("a" * (length + n),): None for n in range(1, 6)
    }


CASES: list[tuple[Callable[[int], Call], int]] = [
    (examples, 50),
    (log_lines, 2_000),
    (columns, 30),
    (rows, 100_000),
    (free_text_rows, 100_000),
    (equal_letters, 500),
]


def measure(make: Callable[[int], Call], size: int) -> tuple[float, float]:
    """The least CPU time of a few runs in milliseconds, and the peak memory of one in MB."""
    times: list[float] = []
    while len(times) < 5 and sum(times) < 2:
        shown, wanted = make(size)
        start = process_time()
        best = likeso.learn(shown, wanted).best
        times.append(process_time() - start)
        if not best or any(right and best.output(row) != right for row, right in wanted.items()):
            raise SystemExit(f"{make.__name__} at {size} is not learned: {best}")
    call = make(size)
    tracemalloc.start()
    likeso.learn(*call)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return min(times) * 1e3, peak / 1e6


def main() -> None:
    print("| input | sizes | time | ratio | memory | ratio |\n|---|---|---|---|---|---|")
    for make, size in CASES:
        (fast, light), (slow, heavy) = measure(make, size // 10), measure(make, size)
        print(
            f"| {make.__name__.replace('_', ' ')} | {size // 10:,} → {size:,} "
            f"| {fast:,.0f} → {slow:,.0f} ms | {slow / fast:.1f} "
            f"| {light:.1f} → {heavy:.1f} MB | {heavy / light:.1f} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
