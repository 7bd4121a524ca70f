import pytest

from banditlab.errors import InputError
from banditlab.text.spoken import spoken
from banditlab.text.typeset import formula_svg
from banditlab.ui.widgets.formula import Formula, typesetter

UPDATE = r"Q \leftarrow Q + \frac{1}{N}(r - Q)"


@pytest.fixture
def formula(qtbot, themed):
    qtbot.addWidget(made := Formula(60))
    qtbot.waitUntil(lambda: not typesetter().running, timeout=60_000)
    return made


def painted(formula, latex, width):
    """The lightness of each pixel that is not the background's, by place."""
    formula.set_latex(latex)
    formula.resize(width, 60)
    image = formula.grab().toImage()
    pixels = {(x, y): image.pixelColor(x, y).lightness() for x in range(width) for y in range(60)}
    return {place: light for place, light in pixels.items() if light != pixels[0, 0]}


def span(formula, latex, width):
    across = [x for x, _ in painted(formula, latex, width)]
    return max(across) - min(across)


@pytest.mark.parametrize(("mode", "strongest"), [("light", min), ("dark", max)])
def test_a_formula_appears_in_ink(formula, themed, mode, strongest):
    themed.set_mode(mode)
    lightness = strongest(painted(formula, UPDATE, 300).values())
    assert lightness == pytest.approx(themed.colour("ink").lightness(), abs=10)


def test_a_screen_reader_gets_words(formula):
    formula.set_latex(UPDATE)
    assert formula.accessibleDescription() == spoken(UPDATE)
    assert "\\" not in formula.accessibleDescription()


def test_a_formula_shrinks_to_fit_but_never_grows(formula):
    assert 45 < span(formula, UPDATE, 50) < 50
    assert span(formula, UPDATE, 300) == span(formula, UPDATE, 600) > 100


def test_broken_latex_is_named_but_painting_it_raises_nothing(formula):
    assert span(formula, "x^", 300) > span(formula, "x", 300)
    with pytest.raises(InputError, match="x\\^"):
        formula_svg("x^")


def test_with_two_rows_a_long_formula_is_broken_rather_than_shrunk(formula):
    first = r"a \leftarrow a + r = 3 + 1 = 4,"
    both = first + r" \qquad " + first.replace("a ", "b ")
    formula.set_height(60, 2)
    width = span(formula, first, 600)
    assert span(formula, both, width + 20) == pytest.approx(width, abs=4)
    assert span(formula, both, 600) > 2 * width
