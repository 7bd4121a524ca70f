"""``banditlab run``"""

import argparse
import itertools
import json
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..display import figure_format
from ..errors import InputError
from ..experiment import Experiment
from ..io.files import InUseError, check_writable
from ..io.paths import given_path
from ..own.agent import PythonAgent, python_files
from ..own.consent import ConsentError
from ..presets import load
from ..testbed.results import Result, interval_caveat
from ..testbed.run import run
from ..testbed.study import StudyResult
from ..testbed.tables import as_json, extent, no_shares, save_csv, save_shares_csv, text_table
from .arguments import add_path
from .console import as_printed, progress_bar

_OVERRIDES = ("runs", "steps", "seed")
_STANDARD_OUTPUT = 1


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "source", metavar="FILE_OR_PRESET", help="a .toml file, or a name from banditlab presets"
    )
    for name in _OVERRIDES:
        parser.add_argument(f"--{name}", metavar="N", help=f"in place of the file’s {name}")
    add_path(parser, "--csv", "PATH", "save the curves as a tidy table")
    add_path(parser, "--shares", "PATH", "save each arm’s share of the pulls")
    add_path(parser, "--figure", "PATH", "save the chart as .png, .svg or .pdf")
    parser.add_argument("--json", action="store_true", help="print the final figures as JSON")
    parser.add_argument(
        "--allow-python", action="store_true", help="run the Python files that the experiment names"
    )


def execute(arguments: argparse.Namespace) -> int:
    given = {name: getattr(arguments, name) for name in _OVERRIDES}
    changes = {name: value for name, value in given.items() if value is not None}
    experiment = load(arguments.source).edit(**changes)
    if arguments.figure:
        if arguments.draw is None:
            raise InputError("--figure works only from the banditlab command")
        figure_format(arguments.figure)
    if arguments.shares and (reason := no_shares(experiment)):
        raise InputError(reason)
    inputs = [given_path(arguments.source), *python_files(experiment.agents)]
    _check_outputs([*filter(None, (arguments.csv, arguments.shares, arguments.figure))], inputs)
    try:
        experiment = experiment.pinned(allow=arguments.allow_python)
    except ConsentError as error:
        raise InputError(f"{error} If you trust it, add --allow-python") from None
    with _interruption() as interrupted, progress_bar("Running") as show:
        report = (lambda outcome: show(outcome.progress, 1)) if show else None
        result = run(experiment, report=report, cancelled=interrupted.is_set)
    _show_prints(result.experiment)
    try:
        if arguments.json:
            print(json.dumps(as_json(result)))
        else:
            _print_table(result)
    finally:  # a closed pipe must not cost the files
        if not result.partial:  # files from an earlier, whole run stay as they are
            _save(result, arguments)
    return 130 if result.partial else 0


def _save(result: Result | StudyResult, arguments: argparse.Namespace) -> None:
    tables = (save_csv, arguments.csv), (save_shares_csv, arguments.shares)
    for save, path in (*tables, (arguments.draw, arguments.figure)):
        try:
            if path:
                save(result, path)
        except InUseError:  # opened during the run, which must not be lost
            names = (path.with_stem(f"{path.stem} ({number})") for number in itertools.count(2))
            save(result, spare := next(name for name in names if not name.exists()))
            print(f"{path} is open in another program: saved as {spare.name}", file=sys.stderr)


def _show_prints(experiment: Experiment) -> None:
    for agent, label in zip(experiment.agents, experiment.labels, strict=True):
        if isinstance(agent, PythonAgent) and agent.printed:
            print(f"{label} printed:\n{agent.printed}", file=sys.stderr)


def _check_outputs(outputs: list[Path], inputs: list[Path]) -> None:
    """Fail before a long run, not after it."""
    if len({os.path.realpath(path) for path in outputs}) < len(outputs):
        raise InputError("--csv, --shares and --figure need different files")
    for path in outputs:
        if any(_same_file(path, other) for other in inputs):
            raise InputError(f"Cannot save {path}: it is the experiment’s own file")
        if _same_file(path, _STANDARD_OUTPUT):
            raise InputError(f"Cannot save {path}: the final figures are printed there")
        check_writable(path)


def _same_file(path: Path, other: Path | int) -> bool:
    """By identity, since Windows and macOS ignore the case of a name."""
    try:
        return os.path.samestat(path.stat(), os.stat(other))  # noqa: PTH116 - takes a descriptor
    except OSError:
        return False


@contextmanager
def _interruption() -> Iterator[threading.Event]:
    """Turn Ctrl+C into a request to stop, so that what is done so far can be shown."""
    interrupted = threading.Event()
    usual = signal.signal(signal.SIGINT, lambda *_: interrupted.set())
    try:
        yield interrupted
    finally:
        signal.signal(signal.SIGINT, usual)


def _print_table(result: Result | StudyResult) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table

    experiment = result.experiment
    heads, cells = text_table(result)
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False)
    for place, head in enumerate(heads):
        table.add_column(as_printed(head), justify="right" if place else "left", overflow="fold")
    for row in cells:
        table.add_row(*map(as_printed, row))
    width = None if sys.stdout.isatty() else 200
    console = Console(markup=False, emoji=False, highlight=False, width=width)
    if experiment.title:
        console.print(experiment.title, style="bold")
    console.print(experiment.summary, table)
    caveats = [
        f"{label} {caveat}."
        for agent, label in zip(experiment.agents, experiment.labels, strict=True)
        if (caveat := agent.caveat(experiment.problem))
    ]
    caveats.append(interval_caveat(experiment))
    footer = f"Means ± standard errors over runs. Took {result.seconds:.2f} s."
    for note in filter(None, (extent(result), *caveats, experiment.caption, footer)):
        console.print(note)
