import math

import numpy as np
import pytest

from banditlab.agents import BLIND_AGENTS, UCB, EpsilonGreedy
from banditlab.play.review.advice import advise
from banditlab.text.words import Words

WORDS = Words()


def test_advice_follows_your_history_and_not_the_truth(new_game):
    you = new_game([0, 1, 2, 2, 2, 2, 2, 0], problem={"arms": 3}).you
    scores = you.averages + 2 * np.sqrt(math.log(9) / you.counts)
    advice = advise(UCB(), you, 0, WORDS)
    assert advice.arm == scores.argmax()
    assert advice.reason.startswith(f"Arm {you.averages.argmax() + 1} looks better")
    assert f"after only {you.counts[advice.arm]:.0f} pull, arm {advice.arm + 1}" in advice.reason
    assert advise(EpsilonGreedy(epsilon=0), you, 0, WORDS).arm == you.averages.argmax()
    never_tried_best = new_game([1, 1], problem={"means": [9, 5]}).you
    assert advise(EpsilonGreedy(epsilon=0), never_tried_best, 0, WORDS).arm == 1


@pytest.mark.parametrize("kind", BLIND_AGENTS)
def test_every_agent_advises_or_says_why_not(new_game, kind):
    agent, you = BLIND_AGENTS[kind](), new_game([0, 1, 1, 1], story="trial").you
    advice = advise(agent, you, 0, WORDS)
    if agent.full_feedback:
        assert advice == (None, "It needs every arm’s reward at each step.")
    else:
        assert f"arm {advice.arm + 1}" in advice.reason.lower()
