"""The terminal interface. Each command is a module with `add_arguments` and `execute`."""

import argparse
import importlib
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NoReturn

from ..errors import InputError
from ..version import version
from .console import is_closed_pipe, spell_out_missing_symbols

COMMANDS = {
    "run": "run an experiment file or a preset, with no window",
    "check": "compare your own agent with an algorithm’s definition",
    "presets": "list the experiments that come with BanditLab",
    "sheets": "write homework sheets and answer keys for a list of seeds",
    "assign": "make the students’ copy of a lesson, with no answers in it",
    "mark": "mark the answers that students have handed in",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")


def main(argv: Sequence[str], draw: Callable[[Any, Path], object] | None = None) -> int:
    """Run a command; the exit status is 2 for bad input and 130 after Ctrl+C.

    `draw` saves a result as a figure, or a paper. That takes Qt, which is not known here.
    """
    spell_out_missing_symbols()
    parser = _Parser(
        prog="banditlab",
        usage="banditlab [FILE]\n       banditlab COMMAND …",
        description="Learn multi-armed bandits. With no command, open the window, and FILE in it.",
    )
    parser.add_argument("--version", action="version", version=f"BanditLab {version()}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND", prog="banditlab")
    for name, purpose in COMMANDS.items():
        command = commands.add_parser(name, help=purpose, description=purpose)
        if name in argv[:1]:
            module = importlib.import_module(f".{name}", __name__)
            module.add_arguments(command)
            command.set_defaults(execute=module.execute)
    try:
        arguments = parser.parse_args(argv, argparse.Namespace(draw=draw))
        status: int = arguments.execute(arguments)
        print(end="", flush=True)  # a closed pipe must show here, not while Python shuts down
    except OSError as error:
        if not is_closed_pipe(error):
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except InputError as error:
        print(f"banditlab: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return status
