from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from banditlab.classroom.finding import find_codes
from banditlab.classroom.result_codes import AIDS, Result, read_result, tidy_name
from banditlab.play.setup import Setup
from banditlab.play.storage.codes import bytes_of


def results(entries):
    return [entry.result for entry in entries]


@given(st.data(), st.integers(2, 20), st.text(max_size=60), st.frozensets(st.sampled_from(AIDS)))
def test_a_code_gives_back_the_game_the_name_and_the_aids(data, arms, name, aids):
    pulls = tuple(data.draw(st.lists(st.integers(0, arms - 1), min_size=1, max_size=40)))
    result = Result(bytes_of(Setup(budget=len(pulls), problem={"arms": arms})), pulls, name, aids)
    assert read_result(result.code) == replace(result, name=tidy_name(name))


def test_the_longest_game_fits():
    result = Result(bytes_of(Setup(budget=10_000, problem={"arms": 20})), tuple(range(20)) * 500)
    assert results(find_codes(result.code, "")) == [result]
