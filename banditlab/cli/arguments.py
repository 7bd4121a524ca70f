"""The arguments that several commands take."""

from argparse import ArgumentParser
from typing import Any

from ..io.paths import given_path

LESSON = "a file, or a built-in lesson’s number or name"
CSV = "save a row for each of a class’s files, and feedback in a folder beside it"


def add_path(parser: ArgumentParser, name: str, metavar: str, purpose: str, **more: Any) -> None:
    parser.add_argument(name, metavar=metavar, type=given_path, help=purpose, **more)
