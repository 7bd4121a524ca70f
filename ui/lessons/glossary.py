"""Help's glossary of symbols."""

import unicodedata

from PySide6.QtWidgets import QWidget

from banditlab.lessons.glossary import SYMBOLS
from banditlab.text.words import sentence

from ..widgets.buttons import button
from ..widgets.controls import line_edit
from ..widgets.labels import muted
from ..widgets.layouts import Card, Column, Row, Scroller, row
from ..widgets.messages import Dialog
from .page.markdown_label import MarkdownLabel


class Glossary(Dialog):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window, "Glossary of symbols")
        self.search = line_edit("Search the glossary", hint="Search, such as “alpha” or “regret”")
        self.search.textChanged.connect(self._filter)
        self.entries: list[tuple[QWidget, str]] = []
        self.nothing = muted("No symbol matches.")
        for latex, name, meaning in SYMBOLS:
            symbol, words = MarkdownLabel(), MarkdownLabel()
            entry = Row(symbol, words, spacing=6, stretch=symbol, margins=(0, 0, 8, 0))
            entry.body.setStretch(1, 5)
            symbol.say(f"${latex}$")
            words.say(f"**{sentence(name)}.** {meaning}")
            self.entries.append((entry, f"{latex} {words.accessibleName()}".lower()))
        listed = Column(self.nothing, *(entry for entry, _ in self.entries), None, spacing=8)
        close = button("Close", self.accept)
        close.setAutoDefault(False)
        self.lay_out(self.search, Card("", Scroller(listed, "Symbols")), row(None, close))
        self.resize(700, 620)
        self._filter("")

    def _filter(self, typed: str) -> None:
        wanted = [in_letters(word) for word in typed.lower().split()]
        for entry, words in self.entries:
            entry.setHidden(not all(word in in_letters(words) for word in wanted))
        self.nothing.setVisible(all(entry.isHidden() for entry, _ in self.entries))


def in_letters(text: str) -> str:
    """Greek letters by their names, as LaTeX has them."""
    names = (unicodedata.name(letter, "") for letter in text)
    return "".join(
        name.split()[-1].lower() if name.startswith("GREEK") else letter
        for letter, name in zip(text, names, strict=True)
    )
