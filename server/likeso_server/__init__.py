"""`likeso-lsp`: LSP in and out, positions and scheduling. The language is `likeso.analysis`'s."""

import gc
import sys
from argparse import ArgumentParser

from likeso import __version__


def main() -> None:
    parser = ArgumentParser(
        prog="likeso-lsp", description="The language server, on standard input and output."
    )
    parser.add_argument("--stdio", action="store_true", help="accepted, since clients pass it")
    parser.add_argument("--version", action="store_true", help="print the version and exit")
    # Clients add options of their own, such as --clientProcessId.
    if parser.parse_known_args()[0].version:
        print(f"likeso-lsp {__version__}")
        return
    # The import is here because the worker needs no protocol. It makes many lasting objects, so
    # the collector is kept from going over them, now and later.
    gc.disable()
    from likeso_server.app import serve

    gc.freeze()
    gc.enable()
    sys.exit(serve())
