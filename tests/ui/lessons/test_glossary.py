from banditlab.lessons.glossary import SYMBOLS
from banditlab.ui.lessons.glossary import Glossary
from banditlab.ui.lessons.page.markdown_label import MarkdownLabel


def test_the_glossary_typesets_every_symbol_and_can_be_searched(desk):
    desk.window.action("help.glossary").trigger()
    glossary = desk.window.findChild(Glossary)
    assert len(glossary.entries) == len(SYMBOLS)
    assert not any(passage.problem for passage in glossary.findChildren(MarkdownLabel))
    for typed in ("α", "Alpha", "step size"):
        glossary.search.setText(typed)
        assert any("step size." in words for entry, words in glossary.entries if entry.isVisible())
        assert sum(entry.isVisible() for entry, _ in glossary.entries) < 4
