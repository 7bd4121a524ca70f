"""A report, a sheet or a key as one self-contained PDF or HTML file."""

import base64
import html
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QImage,
    QPageSize,
    QPainter,
    QPdfWriter,
    QTextBlock,
    QTextCursor,
    QTextFormat,
)

from banditlab.io import files
from banditlab.lessons.dry_run import DryRun
from banditlab.lessons.format.folder import read_picture
from banditlab.lessons.homework.papers import QUESTION_ANCHOR, STYLE, Paper, paper_format
from banditlab.players import Colours
from banditlab.plot import Plot
from banditlab.testbed.results import Result
from banditlab.testbed.study import StudyResult
from banditlab.text.spoken import spoken
from banditlab.text.typeset import formula_svg

from ...charts import export
from ...charts.painting import Layout
from ...testbed.export.report import Report
from ...testbed.view_state import ViewState
from ...theme import Theme
from ..page.document import Document, Illustration
from ..page.formulas import extent

_TYPE, _MARGIN, _FIGURE_WIDTH = 13, 64, 620
#: How many paragraphs stay with a lesson's heading, and with a page's.
_KEPT = {2: 4, 3: 2}
_PAGE = """<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><title>{title}</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
 content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<style>
body {{ font: 15px/1.5 Inter, system-ui, sans-serif; color: {ink}; background: white;
 max-width: 46em; margin: 2em auto; padding: 0 1em }}
img {{ max-width: 100% }} h2, h3 {{ break-after: avoid }}
blockquote {{ margin: 8px 0; padding: 2px 12px; background: {notice} }}
{style}</style></head><body>
{body}
</body></html>
"""


def publish(paper: Paper, path: Path) -> None:
    """In the format that the suffix names. Raises `InputError` if that cannot be done."""
    for _ in publishing(paper, path):
        pass


def publishing(paper: Paper, path: Path) -> Iterator[None]:
    """Does the runs and the typesetting, which need no Qt, and gives the rest in short steps."""
    paper.body(found := DryRun(typeset=True))
    results = [ViewState(one.experiment, one, colours=colours) for one, colours in found.results]
    return _steps(paper, results, path)


def _steps(paper: Paper, results: list[ViewState], path: Path) -> Iterator[None]:
    """A window stays alive between them."""
    kind, figures = paper_format(path), []
    for result in results:
        report = Report(result)
        figures.append(_Figure(report.encoded("png"), report.size, report.caption))
        yield
    if kind == "html":
        content = _WebPage(iter(figures)).of(paper)
    else:
        buffer = QBuffer()
        yield from _Print(iter(figures)).write(paper, buffer)
        content = bytes(buffer.data().data())
    files.write_bytes(path, content)


@dataclass(frozen=True)
class _Figure:
    """A result. It stays packed until it is painted: a course has dozens."""

    png: bytes
    shape: QSizeF
    caption: str

    def size(self, room: float) -> QSizeF:
        return self.shape * (min(room, _FIGURE_WIDTH) / self.shape.width())

    def paint(self, painter: QPainter, place: QRectF) -> None:
        Illustration(QImage.fromData(self.png)).paint(painter, place)


@dataclass(frozen=True)
class _Chart:
    chart: Plot

    def size(self, room: float) -> QSizeF:
        return QSizeF(min(room, 460), 250)

    def paint(self, painter: QPainter, place: QRectF) -> None:
        painter.translate(place.topLeft())
        with export.on_paper():
            Layout(self.chart, place.size()).paint(painter)


class _WebPage:
    def __init__(self, figures: Iterator[_Figure]) -> None:
        self.folder, self._figures, self._look = Path(), figures, Theme()

    def of(self, paper: Paper) -> bytes:
        colours = {"ink": self._look.palette.ink, "notice": self._look.palette.notice}
        title, body = html.escape(paper.title), paper.body(self)
        return _PAGE.format(title=title, style=STYLE, body=body, **colours).encode()

    def formula(self, latex: str, display: bool) -> str:
        box = extent(latex, 15, inline=not display)
        svg = formula_svg(latex, self._look.palette.ink, inline=not display)
        centred = "display: block; margin: 8px auto"
        inline = f"vertical-align: {-box.bottom():.1f}px"
        style = f"width: {box.width():.1f}px; {centred if display else inline}"
        return _image("image/svg+xml", svg, spoken(latex), style)

    def picture(self, name: str, description: str) -> str:
        return _image(*read_picture(self.folder, name), description)

    def chart(self, chart: Plot) -> str:
        size = _Chart(chart).size(_FIGURE_WIDTH)
        picture = export.Picture(size, lambda painter: Layout(chart, size).paint(painter), margin=0)
        width = f"width: {size.width():.0f}px"
        return f"<p>{_image('image/png', picture.encoded('png'), chart.description, width)}</p>"

    def result(self, result: Result | StudyResult, colours: Colours) -> str:
        figure = next(self._figures)
        return f"<p>{_image('image/png', figure.png, figure.caption)}</p>"


def _image(media_type: str, content: bytes, description: str, style: str = "") -> str:
    address = f"data:{media_type};base64,{base64.b64encode(content).decode()}"
    return f'<img src="{address}" alt="{html.escape(description)}" style="{style}">'


class _Print(Document):
    def __init__(self, figures: Iterator[_Figure]) -> None:
        super().__init__(Theme(), _TYPE, Path())  # a new theme is light, at the normal scale
        self._figures = figures
        self.setDefaultStyleSheet(self.defaultStyleSheet() + STYLE)
        self.setUseDesignMetrics(True)

    def chart(self, chart: Plot) -> str:
        return f"<p>{self.add(_Chart(chart), '')}</p>"

    def result(self, result: Result | StudyResult, colours: Colours) -> str:
        return f"<p>{self.add(next(self._figures), '')}</p>"

    def write(self, paper: Paper, buffer: QBuffer) -> Iterator[None]:
        buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        writer = QPdfWriter(buffer)
        writer.setTitle(paper.title)
        writer.setCreator("BanditLab")
        writer.setResolution(96)
        writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
        writer.setPageMargins(QMarginsF())
        page = QRectF(0, 0, writer.width() - 2 * _MARGIN, writer.height() - 2 * _MARGIN)
        body = paper.body(self)
        yield
        self.setPageSize(page.size())
        self.show_html(body)
        yield from self._break_pages()
        with QPainter(writer) as painter:
            painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
            for index in range(self.pageCount()):
                if index:
                    writer.newPage()
                self._paint_page(painter, page, index, paper)
                yield

    def _paint_page(self, painter: QPainter, page: QRectF, index: int, paper: Paper) -> None:
        painter.save()
        painter.translate(_MARGIN, _MARGIN)
        painter.setFont(self.look.font(11))
        painter.setPen(self.look.colour("muted"))
        foot = QRectF(0, page.bottom() + 18, page.width(), 20)
        painter.drawText(foot, " · ".join(filter(None, (paper.name[:60], paper.title))))
        painter.drawText(foot, Qt.AlignmentFlag.AlignRight, f"{index + 1} of {self.pageCount()}")
        shown = page.translated(0, index * page.height())
        painter.translate(0, -shown.top())
        painter.setClipRect(shown.adjusted(-4, 0, 4, 0))
        self.paint(painter, shown)
        painter.restore()

    def _break_pages(self) -> Iterator[None]:
        """A heading stays with its first lines, and a question with its answers if it is short."""
        layout, height = self.documentLayout(), self.pageSize().height()
        blocks = [self.findBlockByNumber(number) for number in range(self.blockCount())]
        starts = [at for at, block in enumerate(blocks) if _starts_a_part(block)]
        layout.documentSize()  # finishes a layout that Qt would do bit by bit
        for start in starts:
            style = blocks[start].blockFormat()
            last = min(start + _KEPT.get(style.headingLevel(), 0), len(blocks) - 1)
            begun = max(at for at in starts if at <= last)
            if _starts_a_question(blocks[begun]):
                last = next((at for at in starts if at > begun), len(blocks)) - 1
            kept = [layout.blockBoundingRect(block) for block in blocks[start : last + 1]]
            split = kept[0].top() // height != (kept[-1].bottom() - 1) // height
            if start and split and sum(box.height() for box in kept) < 0.55 * height:
                style.setPageBreakPolicy(QTextFormat.PageBreakFlag.PageBreak_AlwaysBefore)
                QTextCursor(blocks[start]).setBlockFormat(style)
                layout.documentSize()
                yield


def _starts_a_part(block: QTextBlock) -> bool:
    return bool(block.blockFormat().headingLevel()) or _starts_a_question(block)


def _starts_a_question(block: QTextBlock) -> bool:
    anchors = (name for part in block.textFormats() for name in part.format.anchorNames())
    return any(name.startswith(QUESTION_ANCHOR) for name in anchors)
