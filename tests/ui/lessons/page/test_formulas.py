import pytest

from banditlab.text.latex_lines import aligned, pieces
from banditlab.ui.lessons.page.formulas import broken, extent


def test_a_long_formula_is_broken_outside_its_brackets(themed):
    latex = r"a = \left( b = c \right) + \frac{d = e}{2} = (f = g) \le -h"
    cut = [r"a ", r"= \left( b = c \right) + \frac{d = e}{2} ", "= (f = g) ", r"\le -h"]
    assert pieces(latex, ("=", r"\le")) == cut
    lines = broken(latex, 14, 110)
    assert "".join(lines) == latex
    assert len(lines) > 1
    assert all(extent(line, 14, inline=False).width() < 130 for line in lines)


def test_a_derivation_has_its_relations_under_one_another():
    lines = aligned([r"Q_{n+1} = f(a = b)", r"\leq c", "no relation", "= d"])
    assert lines == [r"Q_{n+1} = f(a = b)", r"\hphantom{Q_{n+1} } \leq c", "no relation", "= d"]
    first, second = (extent(line, 20, inline=False) for line in aligned(["Q_{n+1} = x", "= x"]))
    assert second.right() == pytest.approx(first.right(), abs=0.5)
    assert broken(lines[1] + " + x" * 9, 20, 400)[0].startswith(r"\leq")


def test_a_sum_in_the_text_has_one_size_whatever_follows_it():
    plain, squared = (extent(rf"\sum {term}", 20, inline=True) for term in ("x_n", "x_n^2"))
    assert squared.bottom() == pytest.approx(plain.bottom(), abs=0.5)
