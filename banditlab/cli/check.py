"""``banditlab check``"""

import argparse
import os
from functools import partial
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..lessons.course import SUFFIXES
from ..own.agent import PythonAgent, own_agent
from ..own.arguments import key_of
from ..own.check import DEFINITIONS, check_agent
from ..own.outline import SUFFIXES as CODE_SUFFIXES
from ..text.typed import parse_number
from ..text.words import counted
from .arguments import CSV, add_path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    code = "a .py file, a notebook, or a class’s folder or zip"
    add_path(parser, "file", "FILE", f"a lesson, a running order, or code to run: {code}")
    parser.add_argument(
        "--as", dest="kind", metavar="KIND", help=f"what it should be: {', '.join(DEFINITIONS)}"
    )
    parser.add_argument("--class", dest="class_name", metavar="NAME", help="if it holds several")
    parser.add_argument("--choose", metavar="METHOD", help="the method that returns an arm")
    parser.add_argument("--update", metavar="METHOD", help="the method that takes a reward")
    parser.add_argument(
        "--set",
        dest="settings",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="an argument of the class",
    )
    add_path(parser, "--csv", "PATH", CSV)
    parser.epilog = (
        "The exit status is 0 if it is right, 1 if it is not, 2 if it cannot be loaded, "
        "and 3 if the checker cannot tell. For a folder or zip, it is 0 once each file has a row."
    )


def execute(arguments: argparse.Namespace) -> int:
    if os.path.isdir(arguments.file) or arguments.file.suffix.lower() == ".zip":  # noqa: PTH112
        return _check_class(arguments)
    if arguments.csv:
        raise InputError(f"--csv is for a folder or a zip, which {arguments.file} is not")
    if (suffix := arguments.file.suffix.lower()) in CODE_SUFFIXES:
        return _check_agent(arguments)
    if suffix not in (*SUFFIXES, ".toml"):
        endings = " or ".join((*CODE_SUFFIXES, *SUFFIXES, ".toml"))
        raise InputError(f"Cannot check {arguments.file}: it must end in {endings}")
    return _check_lesson(arguments.file) if suffix in SUFFIXES else _check_order(arguments.file)


def _check_order(path: Path) -> int:
    """The lecturer's own lessons in it are checked in full, too."""
    from ..lessons.course import is_built_in
    from ..lessons.running_order import order_of, read_order

    table = read_order(path)
    try:
        order = order_of(path, table)
    except InputError as error:
        for line in str(error).splitlines():
            print(f"{path.name}: {line}")
        return 1
    for number, stop in enumerate(order.stops, 1):
        print(f"{number:3}  {stop.name}")
    paths = dict.fromkeys(stop.lesson.path for stop in order.stops)
    print(f"{order.title}: {counted(len(order.stops), 'page')} of {counted(len(paths), 'lesson')}.")
    return max((_check_lesson(one) for one in paths if not is_built_in(one)), default=0)


def _check_lesson(path: Path) -> int:
    from ..lessons.checker import check_lesson, tally

    lesson, found = check_lesson(path, warnings=True)
    for one in found:
        print(f"{path.name}: {one}")
    mistakes = len(found) - (warnings := sum(one.warning for one in found))
    verdict = counted(mistakes, "mistake") if mistakes else "no mistakes"
    verdict += f", {counted(warnings, 'warning')}" if warnings else ""
    print(f"{tally(lesson)}: {verdict}.")
    return 1 if mistakes else 0


def _check_class(arguments: argparse.Namespace) -> int:
    from ..coursework.programs import check_programs
    from .mark import mark_and_tell

    work = partial(check_programs, arguments.file, arguments.kind, settings=_settings(arguments))
    return mark_and_tell(work, arguments.csv)


def _settings(arguments: argparse.Namespace) -> dict[str, Any]:
    if arguments.kind is None:
        raise InputError(f"Say what the agent should be, with --as {'|'.join(DEFINITIONS)}")
    settings = {"choose_method": arguments.choose, "update_method": arguments.update}
    for setting in arguments.settings:
        name, equals, value = setting.partition("=")
        if not equals:
            raise InputError(f"--set takes NAME=VALUE, such as epsilon=0.2, not {setting}")
        settings[key_of(name.strip(), PythonAgent)] = _typed(value.strip())
    return settings | {"class_name": arguments.class_name}


def _check_agent(arguments: argparse.Namespace) -> int:
    report = check_agent(own_agent(arguments.file, **_settings(arguments)), arguments.kind)
    print("\n\n".join(report.paragraphs()))
    return {"pass": 0, "fail": 1, "unsure": 3}[report.verdict]


def _typed(value: str) -> object:
    try:
        return parse_number(value)
    except InputError:
        return {"true": True, "false": False}.get(value.lower(), value)
