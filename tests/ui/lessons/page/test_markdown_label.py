from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QImage

from banditlab.ui.lessons.page.markdown_label import MarkdownLabel


def shades(widget):
    image = widget.grab().toImage()
    return {image.pixel(x, y) for x in range(image.width()) for y in range(image.height())}


def test_html_and_links_stay_text_and_only_the_folders_pictures_show(desk, tmp_path):
    red = QImage(20, 20, QImage.Format.Format_RGB32)
    red.fill(QColor("red"))
    red.save(str(tmp_path / "red.png"))
    tag = f'<img src="{(tmp_path / "red.png").as_posix()}">'
    desk.open(f"## <b>Bold</b>\n{tag} [a](https://example.invalid/a)\n## P\n![a square](red.png)")
    assert desk.reader.page.title.text() == "<b>Bold</b>"
    assert "<img src=" in desk.words
    assert desk.words.endswith("a (https://example.invalid/a)")
    assert QColor("red").rgb() not in shades(desk.passages[0])
    assert desk.click(desk.reader.next).words == "a square"
    assert QColor("red").rgb() in shades(desk.passages[0])
    desk.folder = tmp_path / "inner"
    desk.folder.mkdir()
    assert not desk.window.documents.open(desk.write("## P\n![a square](../red.png)"))
    assert "outside the lesson’s folder" in desk.messages[0]


def test_a_formula_is_drawn_in_the_themes_ink(desk, themed):
    desk.open(r"## P" + "\n" + r"$\blacksquare$")
    for mode in ("light", "dark"):
        themed.set_mode(mode)
        assert themed.colour("ink").rgb() in shades(desk.settle().passages[0])


def test_a_formula_that_cannot_be_typeset_is_named(desk):
    assert r"\nosuchthing is unknown" in desk.open("## P\n" + r"So $\nosuchthing$.").words


def test_a_full_stop_never_starts_a_line(themed):
    passage = MarkdownLabel()
    passage.say("It lies around $+4$.")
    heights = {passage.heightForWidth(width) for width in range(100, 200)}
    assert len(heights) == 2
    assert passage.document.toPlainText().rstrip().endswith("\ufffc")
    assert passage.accessibleName() == "It lies around plus 4."


def test_an_aligned_column_keeps_its_alignment_and_its_rules(themed):
    text = MarkdownLabel()
    text.say("| a | b |\n|---|--:|\n| 1 | 2 |")
    (table,) = text.document.rootFrame().childFrames()
    for row in range(2):
        plain, aligned = (table.cellAt(row, column) for column in range(2))
        assert aligned.firstCursorPosition().blockFormat().alignment() & Qt.AlignmentFlag.AlignRight
        rules = (cell.format().toTableCellFormat() for cell in (plain, aligned))
        assert [(one.bottomBorder(), one.bottomBorderStyle().value > 0) for one in rules] == [
            (1, True)
        ] * 2


def test_a_paragraph_never_ends_on_a_line_with_only_a_number(themed):
    text = MarkdownLabel()
    text.say("1. Noise with standard deviation 1.\n2. Out by 0.2.")
    assert text.document.toRawText().count("\N{NO-BREAK SPACE}") == 2
