"""Runs a job, whole or in steps. Any process can take up any job, and gives the same report."""

from collections.abc import Callable
from functools import wraps
from time import perf_counter
from typing import TYPE_CHECKING, TypeVar

from cachetools import LRUCache, cached

from likeso.analysis.jobs.job import Job
from likeso.analysis.jobs.report import Alternative, OutputReport, Remark, Report
from likeso.analysis.wording import sentence
from likeso.errors import LikesoError
from likeso.language.messages import RUNAWAY_ADVICE

if TYPE_CHECKING:
    from likeso.analysis.jobs.progress import Progress

Found = TypeVar("Found", bound=Report | None)

# Rows are checked for this long at a time, which is the most that the next edit has to wait.
_STEP_SECONDS = 0.01
_RUNAWAY = f"This program takes too long. {RUNAWAY_ADVICE}"
# The jobs that take turns in one worker. Any other starts again.
_under_way: "LRUCache[Job, Progress]" = LRUCache(4)


@cached(_under_way, key=lambda job: job)
def _progress(job: Job) -> "Progress":
    # The server imports this module to name its functions, and must load no network.
    from likeso.analysis.jobs.progress import Progress

    return Progress(job)


def _reporting_errors(step: Callable[[Job], Found]) -> Callable[[Job], Found | Report]:
    @wraps(step)
    def reporting(job: Job) -> Found | Report:
        try:
            return step(job)
        except TimeoutError:
            remark = Remark("runaway-regex", _RUNAWAY)
        except LikesoError as error:
            remark = Remark("too-large", sentence(str(error)))
        _under_way.pop(job, None)
        return Report(remarks=(remark,))

    return reporting


def read_tables(job: Job) -> None:
    """Keeps the job's tables in this process, for it and for the jobs of later edits."""
    from likeso.analysis.jobs.profiles import profiles

    profiles(job.data, job.parameters)


@_reporting_errors
def first_report(job: Job) -> Report:
    """It takes about as long on a table of any size. If it is not final, go on by `check_more`."""
    return _progress(job).report


@_reporting_errors
def check_more(job: Job) -> Report | None:
    """Checks some more rows. Gives the final report once there are none left."""
    progress, due = _progress(job), perf_counter() + _STEP_SECONDS
    for _ in progress.steps:
        if perf_counter() > due:
            return None
    return progress.report


def run_job(job: Job) -> Report:
    """The final report."""
    while (report := check_more(job)) is None:
        pass
    return report


def alternatives(job: Job, output: int, count: int) -> tuple[Alternative, ...]:
    """The first `count` for an output, or all if there are fewer."""
    return _progress(job).alternatives[output].first(count) if run_job(job).outputs else ()


def stopped_report(job: Job) -> Report:
    """For a job that took too long or died: the detector's word alone."""
    from likeso.networks.detector import probabilities

    hints = (probabilities(examples) for examples in job.examples)
    return Report(tuple(OutputReport(complete=False, hints=each) for each in hints), stopped=True)


def warm_up() -> None:
    """Loads the networks and all else that a job needs, so that the first real one need not."""
    import likeso.analysis.jobs.progress

    likeso.learn([("a-1", "1")], ["b-2"])
    likeso.learn([("a-1", "1")])
