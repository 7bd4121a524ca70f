"""Save a screenshot of the real window for each page of a lesson, and contact sheets.

    python scripts/lesson_pages.py 1 my-lesson.md --out pages --theme dark

Each page is shown as it opens (``03a.png``), and again with every question answered
(``03b.png``, then ``03c.png`` and so on if it scrolls). The contact sheets have all of these;
``panels-N.png`` has only the panel, at its full length. It needs no display.
"""

import argparse
import os
import sys
import tempfile
from pathlib import Path

from banditlab.lessons.checker import load_lesson

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from banditlab.errors import InputError
from banditlab.lessons.course import find_lesson
from banditlab.lessons.format.questions import Question
from banditlab.lessons.homework import marking
from banditlab.ui.lessons.feature import Lessons
from banditlab.ui.lessons.page.markdown_label import MarkdownLabel
from banditlab.ui.lessons.presenter import zoom_for
from banditlab.ui.registry import FEATURES, VIEWS
from banditlab.ui.theme import theme
from banditlab.ui.widgets.formula import typesetter
from banditlab.ui.window.main_window import Window


def settle(panel):
    for _ in range(2):
        while not panel.settled or typesetter().running:
            QApplication.processEvents()
            panel.thread().msleep(10)
        QTest.qWait(60)


def unfold(panel, wrongly):
    """Answer each question as it comes."""
    session = panel.reader.session
    while stop := session.reading.cursor.stop:
        if isinstance(question := stop.content, Question):
            key = None
            while key is None:
                key = session.when_ready(stop, lambda at, q=question: marking.right_answers(q, at))
                settle(panel)
            session.answer(stop, wrong_answer(key) if wrongly else key[0])
        if session.reading.cursor.stop is stop:
            session.forward()
        settle(panel)


def wrong_answer(key):
    if isinstance(key[0], tuple):
        return (sum(key[0]) / len(key[0]),) * len(key[0])
    return 2 if 1 in key else 1


def whole_page(panel):
    page = panel.reader.page
    image = QImage(page.width() + 16, page.height(), QImage.Format.Format_RGB32)
    image.fill(theme.colour("surface"))
    with QPainter(image) as painter:
        page.render(
            painter,
            page.rect().translated(12, 0).topLeft(),
            renderFlags=page.RenderFlag.DrawChildren,
        )
    return image


def save_sheets(images, stem, columns, rows, scale):
    for number, start in enumerate(range(0, len(images), columns * rows), 1):
        some = images[start : start + columns * rows]
        width = round(scale * max(image.width() for image in some)) + 8
        height = round(scale * max(image.height() for image in some)) + 8
        size = width * min(columns, len(some)), height * -(-len(some) // columns)
        sheet = QImage(*size, QImage.Format.Format_RGB32)
        sheet.fill(Qt.GlobalColor.gray)
        with QPainter(sheet) as painter:
            for index, image in enumerate(some):
                place = QRect(index % columns * width + 4, index // columns * height + 4, 0, 0)
                smooth = Qt.TransformationMode.SmoothTransformation
                painter.drawImage(
                    place.topLeft(), image.scaledToWidth(round(scale * image.width()), smooth)
                )
        sheet.save(f"{stem}-{number}.png")


def photograph(window, path, folder, arguments):
    panel = window.findChild(Lessons).show_panel()
    panel.library.change_student(seed=arguments.seed)
    panel.open(lesson := load_lesson(path), 0)
    folder.mkdir(parents=True, exist_ok=True)
    for old in folder.glob("*.png"):
        if old.stem[:2].isdecimal() or old.stem.startswith(("contact-", "panels-")):
            old.unlink()
    shots, panels = [], []

    size = QSize(*map(int, arguments.size.split("x")))

    def shoot(name):
        window.resize(size)
        settle(panel)
        shots.append(window.grab().toImage())
        shots[-1].save(str(folder / f"{name}.png"))

    for index, page in enumerate(lesson.pages):
        if arguments.pages and index + 1 not in arguments.pages:
            continue
        panel.reader.session.turn_to(index)
        shoot(f"{index + 1:02}a")
        bar, folded = (
            panel.reader.scroll_area.verticalScrollBar(),
            panel.reader.session.reading.cursor.stop,
        )
        unfold(panel, arguments.wrong)
        for letter, top in zip(
            "bcdefgh", range(0, bar.maximum() + bar.pageStep(), bar.pageStep()), strict=False
        ):
            bar.setValue(top)
            if folded or top:
                shoot(f"{index + 1:02}{letter}")
        panels.append(whole_page(panel))
        problems = [text.problem for text in window.findChildren(MarkdownLabel)]
        if window.size() != size:
            problems.append(f"The window has grown to {window.width()}x{window.height()}.")
        problems = filter(None, [*problems, panel.reader.page.problem.text()])
        print(
            f"{index + 1:2} {page.title}: {1 + bar.maximum() / bar.pageStep():.1f} screens",
            *problems,
        )
    save_sheets(shots, folder / "contact", 2, 2, min(1, 1024 / window.width()))
    save_sheets(panels, folder / "panels", 5, 1, 1)
    print(f"Saved in {folder}")


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("lessons", nargs="+", help="files, or built-in lessons' numbers or names")
    parser.add_argument("--out", type=Path, default=Path("build/pages"))
    parser.add_argument("--theme", choices=("light", "dark"), default="light")
    parser.add_argument("--size", default="1280x720")
    parser.add_argument("--seed", type=int, default=1, help="the student's seed")
    parser.add_argument("--pages", type=int, nargs="+", help="only these pages")
    parser.add_argument("--wrong", action="store_true", help="answer wrongly, to see the hints")
    parser.add_argument("--presenter", action="store_true")
    arguments = parser.parse_args()
    app = QApplication(sys.argv[:1])
    with tempfile.TemporaryDirectory() as home:
        os.environ["BANDITLAB_HOME"] = home
        window = Window(VIEWS, FEATURES)
        theme.set_mode(arguments.theme)
        theme.set_reduced_motion(True)
        size = QSize(*map(int, arguments.size.split("x")))
        if arguments.presenter:
            window.action("lessons.present").trigger()
            window.set_full_screen(False)
            theme.zoom = zoom_for(size)
            theme.apply()
        window.resize(size)
        window.show()
        try:
            for path in map(find_lesson, arguments.lessons):
                folder = arguments.out / f"{path.stem}-{arguments.theme}"
                photograph(window, path.absolute(), folder, arguments)
        except InputError as error:
            sys.exit(str(error))
        finally:
            window.close_checks.clear()
            window.close()
            app.processEvents()


if __name__ == "__main__":
    main()
