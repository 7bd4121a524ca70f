"""Rich text whose formulas, pictures and charts are drawn in place, on screen and in a PDF."""

import functools
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Protocol, cast

from PySide6.QtCore import QRect, QRectF, QSizeF, QUrl
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QImage,
    QPainter,
    QPalette,
    QPyTextObject,
    QTextDocument,
    QTextFormat,
    QTextTable,
)

from banditlab.errors import InputError
from banditlab.lessons.format.folder import read_picture
from banditlab.text.spoken import spoken
from banditlab.text.typed import quoted

from ...theme import Theme
from .formulas import DisplayFormula, InlineFormula, extent

_NOTE_PADDING = 10
_JOINER = "\N{WORD JOINER}"
_PUNCTUATED = re.compile(r'(?P<image><img src="(?P<index>\d+)"[^>]*>)(?P<tail>[.,;:?!)]+)')
_NUMBERED = re.compile(r"\b(arm|route|step|lesson) (?=\d)", re.IGNORECASE)
#: Alone on the last line, it would look like the number of an item in a list.
_CLOSING_NUMBER = re.compile(r" (?=[\d.]+\.</(?:p|li)>)")
#: What a quotation is filled and edged with. Gold is for what is true, not for a student's words.
NOTE, QUOTATION = ("notice", "gold"), ("window", "outline")
_STYLE = """
p, li {{ line-height: {leading}; -qt-line-height-type: line-distance }}
p, ul, ol, pre {{ margin-top: 0; margin-bottom: {gap}px }}
li {{ margin-bottom: {item_gap}px }}
strong, b, th, h3 {{ font-weight: 600 }}
h3, h4 {{ font-size: {size}px; margin-top: 4px; margin-bottom: 4px }}
pre {{ white-space: pre-wrap; font-size: {small}px }}
table {{ border-collapse: collapse; margin-top: 6px; margin-bottom: 9px }}
th, td {{ padding: {cell}px 7px; vertical-align: middle;
    border-bottom: 1px solid {border}; font-size: {small}px }}
th {{ text-align: left; color: {muted} }}
td.note {{ padding: {padding}px {padding}px 5px {padding}px; font-size: {size}px;
    background-color: {fill}; border-bottom: none; border-left: 3px solid {edge} }}
"""


class Drawing(Protocol):
    def size(self, room: float) -> QSizeF: ...

    def paint(self, painter: QPainter, place: QRectF) -> None: ...


@dataclass(frozen=True)
class Illustration:
    image: QImage

    def size(self, room: float) -> QSizeF:
        return QSizeF(self.image.size()) * min(1, room / self.image.width())

    def paint(self, painter: QPainter, place: QRectF) -> None:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(place, self.image)


class Document(QTextDocument):
    """The `Artist` for its own HTML. It opens no file and no address itself."""

    def __init__(
        self, look: Theme, size: float, folder: Path, ink: str = "ink", quote: Sequence[str] = NOTE
    ) -> None:
        super().__init__()
        self.look, self.folder, self.ink = look, folder, look.colour(ink)
        self.centred = True
        self.drawings: list[tuple[Drawing, str]] = []
        self.setDefaultFont(look.font(size))
        self.type_size = size = self.defaultFont().pixelSize()
        self.setDocumentMargin(0)
        self.setIndentWidth(1.4 * size)
        self.setUndoRedoEnabled(False)
        lengths = {"size": size, "small": size - 1, "gap": round(0.6 * size), "leading": size // 4}
        lengths["item_gap"] = max(4, size - 9)
        lengths["cell"] = max(4, round(0.3 * size))
        roles = {"border": "border", "muted": "muted", "fill": quote[0], "edge": quote[1]}
        colours = {name: look.colour(role).name() for name, role in roles.items()}
        self.setDefaultStyleSheet(_STYLE.format(padding=_NOTE_PADDING, **lengths, **colours))
        self.documentLayout().registerHandler(QTextFormat.ObjectTypes.ImageObject, _image_handler())

    def formula(self, latex: str, display: bool) -> str:
        ink, size = self.ink.name(), self.type_size
        extent(latex, size, inline=not display)  # a mistake is raised now, not while painting
        if display:
            return self.add(DisplayFormula(latex, ink, size, self.centred), spoken(latex))
        inline = InlineFormula(latex, ink, self.defaultFont())
        return self.add(inline, spoken(latex), "middle" if inline.deep else "baseline")

    def picture(self, name: str, description: str) -> str:
        if (image := QImage.fromData(read_picture(self.folder, name)[1])).isNull():
            raise InputError(f"the picture {quoted(name)} is damaged")
        return self.add(Illustration(image), description)

    def add(self, drawing: Drawing, words: str, align: str = "baseline") -> str:
        self.drawings.append((drawing, words))
        return f'<img src="{len(self.drawings) - 1}" style="vertical-align: {align}">'

    def show_html(self, html: str) -> None:
        html = re.sub(r"\b([εQ]-)", rf"\1{_JOINER}", html)  # no line ends in a lone letter
        html = _NUMBERED.sub("\\1\N{NO-BREAK SPACE}", html)
        html = _CLOSING_NUMBER.sub("\N{NO-BREAK SPACE}", html)
        html = _PUNCTUATED.sub(self._attach_punctuation, html)
        # A cell with a style of its own would lose its rule.
        html = re.sub(r'(<t[dh]) style="text-align:(\w+)"', r'\1 align="\2"', html)
        note = '<table width="100%"><tr><td class="note">'
        html = html.replace("<table>", '<table width="100%">').replace("<blockquote>", note)
        self.setHtml(html.replace("</blockquote>", "</td></tr></table>"))

    def _attach_punctuation(self, found: re.Match[str]) -> str:
        """Qt would break the line between a formula and the full stop after it."""
        drawing, words = self.drawings[index := int(found["index"])]
        if not isinstance(drawing, InlineFormula):
            return found[0]
        self.drawings[index] = replace(drawing, tail=found["tail"]), words + found["tail"]
        return found["image"]

    def words(self) -> str:
        """The text, with words in place of what is drawn."""
        texts = self.toPlainText().replace(_JOINER, "").split("\ufffc")
        drawn = [*(words for _, words in self.drawings), ""]
        return "".join(text + words for text, words in zip(texts, drawn, strict=False)).strip()

    def paint(self, painter: QPainter, clip: QRectF) -> None:
        context = QAbstractTextDocumentLayout.PaintContext()
        palette = QPalette()
        palette.setColor(QPalette.ColorRole.Text, self.ink)
        context.palette, context.clip = palette, clip
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.documentLayout().draw(painter, context)

    def loadResource(self, kind: int, name: QUrl | str) -> None:
        return None

    def room_at(self, position: int) -> float:
        depth = items.format().indent() if (items := self.findBlock(position).textList()) else 0
        room = self.textWidth() - depth * self.indentWidth()
        if isinstance(table := self.frameAt(position), QTextTable):
            room = room / table.columns() - 2 * _NOTE_PADDING - 4
        return max(40.0, room - 1)


class _ImageHandler(QPyTextObject):
    """Stands in for Qt's own handler of images."""

    def intrinsicSize(self, doc: QTextDocument, position: int, format: QTextFormat) -> QSizeF:
        return _drawing(doc, format).size(cast(Document, doc).room_at(position))

    def drawObject(
        self,
        painter: QPainter,
        rect: QRectF | QRect,
        doc: QTextDocument,
        _: int,
        format: QTextFormat,
    ) -> None:
        painter.save()
        _drawing(doc, format).paint(painter, QRectF(rect))
        painter.restore()


def _drawing(document: QTextDocument, format: QTextFormat) -> Drawing:
    return cast(Document, document).drawings[int(format.toImageFormat().name())][0]


_image_handler = functools.cache(_ImageHandler)
