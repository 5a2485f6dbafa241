"""Puts the server together, and runs it until its client is done."""

import signal

from likeso_server.features import actions, commands, grid, lifecycle, moves, reading, writing
from likeso_server.protocol import Stage
from likeso_server.server import Server


def serve() -> int:
    """The exit status, which LSP wants to be 0 only after `shutdown`."""
    server = Server()
    for features in lifecycle, reading, writing, actions, commands, grid, moves:
        features.register(server)
    # After a KeyboardInterrupt, pygls would wait for one more line of input.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        server.start_io()
    finally:
        server.close()
    return 0 if server.protocol.stage is Stage.SHUT_DOWN else 1
