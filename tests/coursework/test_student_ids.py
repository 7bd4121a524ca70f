import pytest

from banditlab.coursework.student_ids import seed_of, tidy_id
from banditlab.errors import InputError


@pytest.mark.parametrize(
    "spellings",
    [
        ("s1234", "S1234", " s 12 34\n", "S001234", "s-1234", "Ｓ１２３４", "\u200es1234", "s١٢٣٤"),
        ("1234", "0001234", "12 34", "12.34"),
    ],
)
def test_an_id_gives_the_same_numbers_however_it_is_typed(spellings):
    assert len(set(map(seed_of, spellings))) == 1


def test_different_ids_differ_and_seeds_never_change():
    assert len({seed_of(one) for one in ("s1234", "1234", "s12340", "s10234", "0", "a")}) == 6
    assert seed_of("s1234") == 435605265
    assert tidy_id(" 00 12 ") == "0012"
    with pytest.raises(InputError, match="a letter or a digit"):
        tidy_id(" - ")
