"""What either kind of marking comes to, and the files that it is saved as."""

import html
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ..errors import InputError
from ..io import files
from ..io.archives import Entry
from ..lessons.format import prose

Cell = str | float | None
#: Told how many files are done, and of how many.
Progress = Callable[[int, int], object]
_PAGE = """<!doctype html>
<meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>{title}</title>
<style>
body {{ font: 17px/1.5 system-ui, sans-serif; max-width: 42em; margin: 2em auto; padding: 0 1em }}
h3 {{ margin: 1.6em 0 0 }} pre {{ white-space: pre-wrap }} p {{ overflow-wrap: anywhere }}
blockquote {{ margin: 0; padding-left: 1em; border-left: 3px solid #99a }}
td, th {{ padding: 0 .6em }}
</style>
{body}"""


@dataclass(frozen=True)
class Row:
    """One file's line in the table."""

    submission: Entry
    cells: dict[str, Cell]
    #: For the student, in Markdown.
    feedback: str
    #: The lecturer should look at it.
    flagged: bool = False
    #: What to call the student's feedback file, unless Moodle names them.
    stem: str = ""
    #: For the lecturer alone, in Markdown.
    remark: str = ""


@dataclass(frozen=True)
class Results:
    title: str
    headline: str
    rows: Sequence[Row]
    #: The columns that a glance needs, with their headings. The CSV has all.
    shown: Mapping[str, str]
    notes: Sequence[str] = ()
    #: Pages about the whole class, in Markdown, by their headings.
    pages: Mapping[str, str] = field(default_factory=dict)
    #: What a terminal says in place of those.
    digest: Sequence[str] = ()

    def table(self) -> list[list[Cell]]:
        """Moodle's identifier is on a student's first row alone, so that an import takes that."""
        heads = list(dict.fromkeys(head for row in self.rows for head in row.cells))
        table: list[list[Cell]] = [[*heads, "identifier"]]
        seen = set[object]()
        for row in self.rows:
            owner = row.submission.owner
            identifier = owner.identifier if owner and owner not in seen else None
            table.append([*map(row.cells.get, heads), identifier])
            seen.add(owner)
        return table if seen - {None} else [line[:-1] for line in table]

    def saving(self, path: Path) -> Iterator[Path]:
        """Write the CSV and, beside it, the rest. Yields each file once it is written."""
        files.write_csv(path, self.table())
        yield path
        pages = {beside(path, f"{name}.html"): text for name, text in self.pages.items()}
        folder = beside(path, "feedback")
        pages |= {folder / name: text for name, text in self._feedback().items()}
        files.make_folder(folder)
        for place, markdown in pages.items():
            if place.is_symlink() or folder.is_symlink():
                raise InputError(f"Cannot save {place}: a link is in its place")
            page = _PAGE.format(title=html.escape(self.title), body=as_html(markdown))
            files.write_text(place, page)
            yield place

    def where_saved(self, path: Path) -> str:
        pages = "".join(f", {beside(path, f'{name}.html').name}" for name in self.pages)
        return f"Saved {path}{pages} and the folder {beside(path, 'feedback').name}."

    def _feedback(self) -> dict[str, str]:
        """A student whom Moodle names has one file, however many they sent."""
        texts, taken = dict[str, str](), set[str]()
        for row in self.rows:
            owner, own = row.submission.owner, row.stem or str(row.submission.name.with_suffix(""))
            name = stem = file_stem(f"{owner.file_prefix}feedback" if owner else f"feedback-{own}")
            while not owner and name.casefold() in taken:
                name = f"{stem}-{len(taken)}" if name == stem else f"{name}+"
            taken.add(name.casefold())
            texts[f"{name}.html"] = f"{texts.get(f'{name}.html', '')}\n\n{row.feedback}"
        return texts


def beside(csv: Path, name: str) -> Path:
    return csv.with_name(f"{csv.stem}-{name.lower().replace(' ', '-')}")


def file_stem(text: str) -> str:
    """A name that every system allows, and that stays in its folder."""
    safe = re.sub(r"[^\w '’()-]+", "-", text).strip(" -")
    return safe.encode()[-200:].decode(errors="ignore")


def check_target(path: Path) -> None:
    """Refuse before the work what would be refused after it."""
    if path.suffix.lower() != ".csv":
        raise InputError(f"Cannot save {path}: the name must end in .csv")
    files.check_writable(path)


def as_html(markdown: str) -> str:
    return prose.as_html(markdown, _Browser())


class _Browser:
    """Browsers typeset MathML themselves, which costs a class's feedback next to no time."""

    def formula(self, latex: str, display: bool) -> str:
        from latex2mathml.converter import convert  # too slow for start-up

        try:
            return str(convert(latex, display="block" if display else "inline"))
        except Exception:  # the parser's errors share no base class
            return f"<code>{html.escape(latex)}</code>"

    def picture(self, name: str, description: str) -> str:
        return html.escape(f"[{description or name}]")
