"""Whose a file is, by the name that Moodle gives it."""

import re
from dataclasses import dataclass
from pathlib import PurePosixPath

#: It starts the name of a folder or, in older versions, of the file itself.
PREFIX = re.compile(r"(.*?)_(\d+)_assignsubmission_(?:file|onlinetext)_?")


@dataclass(frozen=True)
class Owner:
    """A student as Moodle names them."""

    name: str
    participant: str

    @property
    def identifier(self) -> str:
        """As in Moodle's grading worksheet."""
        return f"Participant {self.participant}"

    @property
    def file_prefix(self) -> str:
        """By this, Moodle gives an uploaded feedback file to its student."""
        return f"{self.name[:60]}_{self.participant}_assignsubmission_file_"


def owner_of(name: PurePosixPath) -> Owner | None:
    found = next(filter(None, map(PREFIX.match, name.parts)), None)
    return Owner(found[1].strip(), found[2]) if found else None
