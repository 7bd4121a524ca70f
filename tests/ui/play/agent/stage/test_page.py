"""What is painted of a moment agrees with its sentence, its formula and the recorded step."""

import re
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtCore import QRectF

from banditlab.agents import AGENTS, BLIND_AGENTS
from banditlab.agents.base import Phase
from banditlab.agents.explain.pictures import Bonuses, Estimates, Posteriors, Probabilities
from banditlab.play.stories import STORIES
from banditlab.ui.charts.export import Picture
from banditlab.ui.play.agent.stage.page import paint_moment

ROOM = QRectF(0, 0, 1200, 560)


def painted(moment, room=ROOM, **options):
    picture = Picture(room.size(), lambda painter: paint_moment(painter, room, moment, **options))
    svg = ElementTree.fromstring(picture.encoded("svg"))
    return [part.text.replace("\xa0", " ") for part in svg.findall(".//{*}text")]


def number(text):
    return float(re.search(r"−?[\d.]*\d", text.replace("{-}", "−"))[0].replace("−", "-"))


def labelled(texts, name):
    found = [text for text in texts if re.match(rf"{name} [−+]?\d", text)]
    return number(found[0]) if found else None


def recorded(picture, arm, words):
    """The name and value of the pulled arm's main label."""
    match picture:
        case Probabilities():
            return "chance", 100 * picture.probability[arm]
        case Posteriors():
            return "belief", words.shown(picture.mean[arm])
    return picture.name, words.shown(picture.estimate[arm])


def check_moment(moment):
    step, phase, words, told = moment.step, moment.phase, moment.words, moment.narration
    texts = painted(moment, caption=False)
    state = step.after if phase is Phase.UPDATE else step.before
    picture, near = step.agent.narrator.picture(state), 0.51 * 10**-words.decimals
    name, value = recorded(picture, step.arm, words)
    assert (words.arm(step.arm) in told.headline.lower()) == (phase >= Phase.CHOOSE)
    assert (words.payment(step.reward) in told.sentence) == (phase >= Phase.REWARD)
    paid = labelled(texts, words.reward_noun)
    assert paid == (pytest.approx(words.shown(step.reward), abs=near) if phase > 1 else None)
    if phase is Phase.SCORE:
        assert labelled(texts, name) is None
    elif name != "chance" or 1 < value < 99:
        assert labelled(texts, name) == pytest.approx(
            value, abs=0.051 if name == "chance" else near
        )
    lines = [text for text in texts if text.startswith(words.highest)]
    assert bool(lines) == (
        phase is Phase.CHOOSE
        and not isinstance(picture, Probabilities)
        and step.agent.narrator.takes_the_best(step)
    )
    result = re.split(r"= (?=[\d{])", told.formula.split(r"\qquad")[0 if phase == 1 else -1])[-1]
    if phase is Phase.CHOOSE and isinstance(picture, Bonuses):
        assert labelled(texts, "score") == number(result)
        assert picture.index[step.arm] == picture.index.max()
    elif phase is Phase.CHOOSE and isinstance(picture, Posteriors):
        assert labelled(texts, "draw") == number(told.formula.split("=")[-1])
    elif phase is Phase.CHOOSE and isinstance(picture, Probabilities):
        assert number(result) == pytest.approx(value / 100, abs=1e-3)
    elif phase is Phase.UPDATE and re.search(r"[Qm] \\leftarrow", told.formula):
        assert name == "chance" or labelled(texts, name) == number(result)
        assert labelled(texts, "draw") is None


@pytest.mark.parametrize("kind", BLIND_AGENTS)
def test_picture_sentence_and_formula_show_the_same_moment(play, kind):
    for story in ("routes", "trial"):
        if AGENTS[kind]().refusal(STORIES[story].problem, 20):
            continue
        play.start(story=story, budget=20, agents=[{"kind": kind}])
        for moment in play.moments((9, 20)):
            check_moment(moment)


@pytest.mark.parametrize("kind", ["linucb", "linear-thompson", "linear-greedy", "binned-ucb"])
def test_so_they_do_with_a_context(play, kind):
    for story in ("routes", "adverts"):
        play.start(story=story, problem={"rewards": "linear"}, budget=20, agents=[{"kind": kind}])
        for moment in play.moments((9, 20)):
            check_moment(moment)
            x = play.session.stage.machine.contexts[moment.step.t - 1, 0]
            assert painted(moment, caption=False).count(moment.words.context.value(x)) >= 4
            assert (moment.fits.drawn is not None) == ("thompson" in kind and moment.phase < 3)


def test_a_page_can_do_without_its_caption_or_its_labels(play):
    play.start(agents=[{"kind": "ucb"}])
    (moment,) = play.moments([24], [Phase.CHOOSE])
    reason = "Arm 3 looks better so far, but after only 2 pulls, arm 5 could still be the best."
    assert painted(moment)[:2] == ["UCB chooses arm 5.", reason]
    assert reason not in painted(moment, caption=False)
    assert "estimate Q" in painted(moment)
    assert "estimate Q" not in painted(moment, labels=False)


def test_a_narrow_key_shortens_its_names_before_it_drops_any(play):
    play.start(agents=[{"kind": "ucb"}])
    (moment,) = play.moments([24], [Phase.UPDATE])
    assert "bonus, for doubt after N pulls" in painted(moment)
    narrow = painted(moment, QRectF(0, 0, 440, 560))
    assert {"estimate Q", "bonus", "score", "before"} <= set(narrow)


@pytest.mark.parametrize(("initial", "numbers"), [(0, 0), (5, 10)])
def test_first_guesses_are_named_as_such_and_need_no_number_at_zero(play, initial, numbers):
    play.start(agents=[{"kind": "epsilon-greedy", "initial": initial}])
    (moment,) = play.moments([0], [Phase.UPDATE])
    texts = painted(moment)
    assert "first guess, not yet tried" in texts
    assert texts.count(f"+{initial}.00") == numbers


def test_softmax_shows_how_its_chance_follows_from_the_estimates(play):
    play.start(agents=[{"kind": "softmax"}])
    (moment,) = play.moments([9], [Phase.CHOOSE])
    estimate = moment.words.tex(moment.step.before["estimate"][moment.arm])
    assert f"e^{{{estimate}/0.2}}" in moment.narration.formula
    assert painted(moment).count("<1 %") == 9


@pytest.mark.parametrize("kind", ["epsilon-greedy", "ucb", "thompson", "gradient"])
def test_a_veiled_step_gives_nothing_away(play, kind):
    play.start(agents=[{"kind": kind}])
    (moment,) = play.moments([24], [Phase.SCORE])
    veiled = replace(moment, veil="scores")
    assert (veiled.arm, veiled.narration.formula) == (None, "")
    match picture := veiled.picture:
        case Estimates():
            assert picture.coin is None or np.isnan(picture.coin.value)
            assert {moment.words.number(q) for q in picture.estimate} <= set(painted(veiled))
        case Posteriors():
            assert np.isnan(picture.draw).all()
        case _:
            assert np.isnan(picture.probability).all()
            assert not [text for text in painted(veiled) if re.search(r"\d\.\d %", text)]
