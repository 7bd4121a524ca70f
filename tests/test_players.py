import itertools

import pytest

from banditlab.agents import UCB, EpsilonGreedy, Thompson
from banditlab.experiment import Experiment
from banditlab.lessons.format.reader import read_lesson
from banditlab.lessons.format.scenes import Scene
from banditlab.play.game import Game
from banditlab.play.setup import Setup
from banditlab.players import ALIKE, cast, players
from banditlab.presets import preset_paths
from banditlab.resources import resource_path

LESSONS = sorted(resource_path("lessons").glob("*.md"))
LECTURES = sorted(resource_path("lectures").glob("*.md"))


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_an_agent_keeps_its_colour_through_a_lesson(path):
    blocks = (block.content for page in read_lesson(path)[0].pages for block in page.blocks)
    colours, wearers = {}, {}
    for scene in (content for content in blocks if isinstance(content, Scene)):
        shown = players(scene.subject.agents, tuple(scene.colours))
        assert len(set(shown)) == len(shown)
        plain = [(agent.kind, agent.label) if agent.label else agent for agent in scene.cast]
        for place, (agent, colour) in enumerate(zip(plain, shown, strict=True)):
            role = agent, plain[:place].count(agent)
            assert colours.setdefault(role, colour) == colour
            if not isinstance(agent, tuple):  # a label may be another name for one of these
                wearers.setdefault(colour, set()).add(role)
    if len(colours) <= 11:
        assert all(len(roles) == 1 for roles in wearers.values())
    for colour, kind in enumerate((EpsilonGreedy, UCB, Thompson), 1):
        assert colours.get((kind(), 0), colour) == colour


def alike(colours):
    return [pair for pair in itertools.combinations(colours, 2) if set(pair) in ALIKE]


@pytest.mark.parametrize("path", [*LESSONS, *LECTURES], ids=lambda path: path.stem)
def test_no_page_has_two_agents_in_like_colours(path):
    for page in read_lesson(path)[0].pages:
        for scene in (block.content for block in page.blocks if isinstance(block.content, Scene)):
            assert not alike(players(scene.subject.agents, tuple(scene.colours))), page.title


@pytest.mark.parametrize("name", preset_paths())
def test_no_preset_has_two_agents_in_like_colours(name):
    assert not alike(players(Experiment.load(preset_paths()[name]).agents))


def test_the_default_agent_has_its_kinds_colour_wherever_it_stands():
    assert players([EpsilonGreedy(epsilon=0), EpsilonGreedy(label="Mine"), UCB(c=1)]) == [7, 1, 2]


def test_when_colours_run_out_one_passes_from_an_agent_that_has_left():
    scenes = [[UCB(), EpsilonGreedy(epsilon=n / 50)] for n in range(20)]
    colours = cast([*scenes, scenes[0]])
    assert colours[0] == colours[-1]
    assert all(ucb == 2 != other for ucb, other in colours)
    assert [other for _, other in colours].count(colours[0][1]) == 2


def test_in_a_game_colours_stay_when_an_agent_changes_or_leaves():
    game = Game.new(Setup(agents=[EpsilonGreedy(), EpsilonGreedy(epsilon=0.3), UCB()]))
    first = players(game.setup.agents)
    game = game.with_setup(game.setup.with_agent(1, EpsilonGreedy(epsilon=0.4)))
    game = game.with_setup(game.setup.edit(agents=game.setup.agents[1:], seed=3)).restarted()
    assert players(game.setup.agents, game.colours) == first[1:]
