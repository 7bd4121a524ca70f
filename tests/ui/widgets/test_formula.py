import pytest
from PySide6.QtGui import QImage, QPainter

from banditlab.errors import InputError
from banditlab.text.typeset import formula_svg
from banditlab.ui.widgets.formula import paint_formula

UPDATE = r"Q \leftarrow Q + \frac{1}{N}(r - Q)"


pytestmark = pytest.mark.usefixtures("themed")


def painted(latex, width, rows=1):
    """The lightness of each pixel that is not the background's, by place."""
    image = QImage(width, 60, QImage.Format.Format_RGB32)
    image.fill("grey")
    with QPainter(image) as painter:
        paint_formula(painter, image.rect().toRectF(), latex, rows)
    pixels = {(x, y): image.pixelColor(x, y).lightness() for x in range(width) for y in range(60)}
    return {place: light for place, light in pixels.items() if light != pixels[0, 0]}


def span(latex, width, rows=1):
    across = [x for x, _ in painted(latex, width, rows)]
    return max(across) - min(across)


@pytest.mark.parametrize(("mode", "strongest"), [("light", min), ("dark", max)])
def test_a_formula_appears_in_ink(themed, mode, strongest):
    themed.set_mode(mode)
    lightness = strongest(painted(UPDATE, 300).values())
    assert lightness == pytest.approx(themed.colour("ink").lightness(), abs=10)


def test_a_formula_shrinks_to_fit_but_never_grows():
    assert 45 < span(UPDATE, 50) < 50
    assert span(UPDATE, 300) == span(UPDATE, 600) > 100


def test_broken_latex_is_named_but_painting_it_raises_nothing():
    assert span("x^", 300) > span("x", 300)
    with pytest.raises(InputError, match="x\\^"):
        formula_svg("x^")


def test_with_two_rows_a_long_formula_is_broken_rather_than_shrunk():
    first = r"a \leftarrow a + r = 3 + 1 = 4,"
    both = first + r" \qquad " + first.replace("a ", "b ")
    width = span(first, 600, 2)
    assert span(both, width + 20, 2) == pytest.approx(width, abs=4)
    assert span(both, 600, 2) > 2 * width
