"""Puts the server together, and runs it until its client is done."""

import asyncio
import signal
from contextlib import suppress

from likeso_server.features import actions, commands, lifecycle, reading, writing
from likeso_server.server import Server


def serve() -> int:
    """The exit status, which LSP wants to be 0 only after `shutdown`."""
    server = Server()
    for features in lifecycle, reading, writing, actions, commands:
        features.register(server)
    asyncio.run(_run(server))
    return 0 if server.protocol.is_shut_down else 1


async def _run(server: Server) -> None:
    loop = asyncio.get_running_loop()
    for name in "SIGINT", "SIGTERM", "SIGHUP":
        with suppress(AttributeError, NotImplementedError):  # Windows
            loop.add_signal_handler(getattr(signal, name), server.protocol.stop)
    try:
        with suppress(EOFError):  # Input ended inside a message.
            await server.protocol.listen()
    finally:
        await server.close()
