"""Runs functions in other processes, for the language server and for filling large tables.

Unlike the standard library's pool, this one can stop a call that is under way, and can send a call
to the process that has its table in memory.
"""

from likeso.workers.pool import Pool
from likeso.workers.process import Cancelled, tell
from likeso.workers.worker import Near, Overdue, WorkerLost

__all__ = ["Cancelled", "Near", "Overdue", "Pool", "WorkerLost", "tell"]
