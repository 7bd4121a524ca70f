import re

import numpy as np
import pytest

from banditlab.agents import BLIND_AGENTS
from banditlab.agents.base import Phase
from banditlab.agents.explain.recording import explain
from banditlab.errors import InputError
from banditlab.play import quiz
from banditlab.play.review.debrief import costliest_habit, exploring
from banditlab.play.review.outcome import headline, luck_told, regret_defined
from banditlab.play.setup import Setup
from banditlab.play.stories import CONTEXT_STORIES, SLOTS, STORIES

COMMUTE = {"story": "routes", "problem": {"means": [35, 20, 28], "noise": 2}}


def all_words(snapshot):
    you, tale, words = snapshot.you, snapshot.story, snapshot.words
    told = [headline(you, [], words), exploring(you, tale), costliest_habit(you, tale)]
    told += [regret_defined(you, tale, words), luck_told(you, tale, words)]
    for step in snapshot.rivals[0].track.steps:
        told += [explain(step, phase, snapshot.words).sentence for phase in Phase]
        told += [line.text for line in step.agent.narrator.pseudocode(step, snapshot.words)]
        told.append(quiz.ask_estimate(step, snapshot.words))
    return " ".join(told)


def test_agents_seek_the_quickest_route(new_game, played):
    _, snapshot = played(new_game([0] * 10, **COMMUTE))
    assert [rival.track.history(100).counts.argmax() for rival in snapshot.rivals] == [1, 1, 1]
    assert snapshot.you.regret == 150
    assert "150.0 min: how much longer" in regret_defined(
        snapshot.you, snapshot.story, snapshot.words
    )
    assert "never trying route 2" in costliest_habit(snapshot.you, snapshot.story)
    assert 330 < float(snapshot.total(snapshot.you).removesuffix(" min")) < 370


def test_minutes_read_the_right_way_round(new_game, played):
    _, snapshot = played(new_game(**COMMUTE))
    step = snapshot.rivals[1].track.steps[20]
    minutes, score = (-step.before[name][step.arm] for name in ("estimate", "index"))
    assert 0 < score < minutes
    assert score == min(-step.before["index"])
    formula = explain(step, Phase.CHOOSE, snapshot.words).formula
    assert f"= {minutes:.1f} − " in formula and formula.endswith(f"= {score:.1f}")
    told = explain(step, Phase.REWARD, snapshot.words).sentence
    assert ("better" in told) == (-step.reward < minutes)
    assert f"took {-step.reward:.1f} min" in told
    assert quiz.mark_estimate(
        step, f"{-step.after['estimate'][step.arm]} min", snapshot.words
    ).right


@pytest.mark.parametrize("story", ["routes", "pages", "trial", "adverts"])
def test_a_story_never_speaks_of_slot_machines(new_game, played, story):
    for kind in BLIND_AGENTS:
        _, snapshot = played(new_game([0, 1] * 6, story=story, budget=12, agents=[{"kind": kind}]))
        assert not re.findall(r"\b(?:arms?|pulls?|pulled|paid)\b", all_words(snapshot)), kind


def test_what_a_set_up_leaves_out_is_the_storys_own():
    setup = Setup(story="Routes", problem={"Arms": 3}, agents=[{"kind": "epsilon-greedy"}])
    assert (setup.problem.arms, setup.problem.centre, setup.agents[0].initial) == (3, 30, 30)
    assert Setup(story="trial", problem={"means": [0.2, 0.4]}).problem.rewards == "bernoulli"
    chosen = Setup(story="routes", agents=[{"kind": "epsilon-greedy", "initial": 0}])
    assert chosen.agents[0].initial == 0


@pytest.mark.parametrize(
    ("setup", "cause"),
    [
        ({"problem": {"arms": 21}}, "problem.arms: must be from 2 to 20"),
        ({"story": "routes", "problem": {"arms": 7}}, "from 2 to 6"),
        ({"story": "trial", "problem": {"rewards": "gaussian"}}, "must be bernoulli"),
        ({"story": "casino", "problem": {}, "agents": [{"kind": "ucb"}]}, "story: must be one of"),
        ({"agents": []}, "1 to 6 agents"),
        ({"budget": 10_001}, "budget"),
    ],
)
def test_a_wrong_set_up_names_its_field(setup, cause):
    with pytest.raises(InputError, match=cause):
        Setup(**setup)


@pytest.mark.parametrize("story", STORIES)
def test_a_storys_first_guess_lies_among_its_means(new_game, story):
    means = [new_game(story=story, seed=seed, budget=1).original.means for seed in range(40)]
    setup = Setup(story=story)
    guess = setup.for_engine(setup.agents[0]).initial
    assert np.percentile(means, 30) < guess < np.percentile(means, 70)


@pytest.mark.parametrize(("name", "story"), [*STORIES.items(), *CONTEXT_STORIES.items()])
def test_only_a_slot_machine_is_pulled(name, story):
    words = story.words(story.problem)
    verbs = ("pull", "pulled") if name == SLOTS else ("try", "chose")
    assert (words.to_pull, words.pulled) == verbs
