from banditlab.text.latex_lines import halves


def test_a_formula_is_halved_at_a_space_or_else_before_an_equals_sign():
    assert halves(r"a = a + 1, \qquad b = b + 2") == ["a = a + 1, ", " b = b + 2"]
    assert halves(r"N, \quad m + (r - m) / N = 1 + (2 - 1) / 4 = 1.25") == [
        r"N, \quad m + (r - m) / N ",
        "= 1 + (2 - 1) / 4 = 1.25",
    ]
    assert halves(r"\frac{a = b}{c = d}") == [r"\frac{a = b}{c = d}"]
