import pytest

from banditlab.errors import InputError
from banditlab.play import quiz
from banditlab.text.words import Words

WORDS = Words()


@pytest.fixture(scope="module")
def steps(new_game, played):
    """Step 30 of ε-greedy, UCB and Thompson."""
    return [rival.track.steps[29] for rival in played(new_game(budget=30))[1].rivals]


def test_a_certain_choice_is_marked_from_the_step(steps):
    step = steps[1]
    verdicts = [quiz.mark_arm(step, arm, WORDS) for arm in range(10)]
    assert [arm for arm, verdict in enumerate(verdicts) if verdict.right] == [step.chosen]
    assert verdicts[0].chances is None


def test_a_random_choice_is_marked_against_its_chances(new_game, played):
    steps = played(new_game())[1].rivals[0].track.steps
    step = next(s for s in steps[5:] if s.chosen != s.before["estimate"].argmax())
    greedy = step.before["estimate"].argmax()
    verdict = quiz.mark_arm(step, greedy, WORDS)
    assert verdict.right
    assert "91 %" in verdict.narration.sentence
    assert f"chose arm {step.chosen + 1}" in verdict.narration.sentence
    assert sorted(verdict.chances) == pytest.approx([0.01] * 9 + [0.91])
    assert not quiz.mark_arm(step, step.chosen, WORDS).right


def test_any_of_the_tied_arms_is_right(new_game, played):
    first = played(new_game(budget=1))[1].rivals[1].track.steps[0]
    assert all(quiz.mark_arm(first, arm, WORDS).right for arm in range(10))


def test_an_estimate_worked_from_the_screen_is_right(steps):
    step = steps[0]
    old, count = round(step.before["estimate"][step.arm], 2), step.after["count"][step.arm]
    new = old + (round(step.reward, 2) - old) / count
    assert f"It was {old:.2f}" in quiz.ask_estimate(step, WORDS)
    for typed in (f"{new:.2f}", f" +{new:.3f} ", f"{new:.2f}".replace(".", ",")):
        assert quiz.mark_estimate(step, typed, WORDS).right
    assert not quiz.mark_estimate(step, f"{new + 0.04:.2f}", WORDS).right
    with pytest.raises(InputError):
        quiz.mark_estimate(step, "about two", WORDS)
