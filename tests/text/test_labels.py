import pytest
from hypothesis import given
from hypothesis import strategies as st

from banditlab import Experiment, run
from banditlab.agents import AGENTS, UCB, EpsilonGreedy, Thompson
from banditlab.play.setup import Setup
from banditlab.presets import load
from banditlab.text.labels import numbered


def test_play_and_the_testbed_number_alike():
    agents = [UCB(label=label) for label in ("A", "A", "A #2")]
    assert Experiment(agents=agents).labels == Setup(agents=agents).names == ("A", "A #3", "A #2")


def test_a_number_in_a_name_is_no_parameter():
    assert UCB(label="Team 2", c=2).edit(c=1).label == "Team 2"


def test_no_agent_is_taken_for_the_user():
    assert Setup(agents=[UCB(label="You")]).names == ("You #2",)


@given(st.lists(st.sampled_from(["A", "A #2", "A #3", "A #2 #2", "B"])))
def test_names_differ_and_the_first_of_each_is_kept(names):
    labels = numbered(names)
    assert len(set(labels)) == len(names)
    assert all(labels[names.index(name)] == name for name in names)


def lines_of(agents, *vary):
    return [line.label for line in run(runs=2, steps=5, agents=agents, sweep={"vary": vary}).lines]


def test_a_sweep_of_the_problem_keeps_the_details_that_hold_all_along():
    agents = [{"kind": "discounted-ucb", "discount": value} for value in (0.9, 0.99, 0.99999)]
    assert lines_of(agents, {"name": "noise", "values": [1, 2]}) == [
        f"Discounted UCB (γ = {value})" for value in ("0.9", "0.99", "0.99999")
    ]


def test_swept_agents_have_different_and_true_labels():
    vary = [{"agent": agent, "name": "epsilon", "values": [0, 1]} for agent in (1, 2, 3)]
    agents = [EpsilonGreedy(label=label, epsilon=0) for label in (None, "Greedy", "mine")]
    assert lines_of(agents, *vary) == ["ε-greedy (varying ε)", "ε-greedy (varying ε) #2", "mine"]


@pytest.mark.parametrize("name", ["figure-2.6", "exercise-2.11"])
def test_a_label_that_leaves_its_parameter_open_stays_in_a_sweep(name):
    assert load(name).labels == tuple(agent.label for agent in load(name).agents)


@pytest.mark.parametrize(
    ("agent", "change"),
    [
        (EpsilonGreedy(label="Greedy", epsilon=0), {"epsilon": 0.2}),
        (EpsilonGreedy(label="Greedy", epsilon=0), {"schedule": "decaying"}),
        (EpsilonGreedy(label="Explore 1 in 10"), {"epsilon": 0.2}),
        (EpsilonGreedy(label="10 % of the time"), {"epsilon": 0.2}),
        (EpsilonGreedy(label="Optimist", epsilon=0, initial=5), {"initial": 0}),
        (EpsilonGreedy(label="Optimist", epsilon=0, initial=5), {"initial": -5}),
        (EpsilonGreedy(label="Q₁ = 5, 1/N", initial=5), {"step_size": 0.1}),
        (EpsilonGreedy(label="Sample average"), {"step_size": 0.1}),
        (Thompson(label="N(0, 1)", prior_mean=0, prior_sd=1), {"prior_sd": 10}),
        (Thompson(label="Fitting prior"), {"prior_mean": 3}),
        (UCB(label="UCB1"), {"c": 0.1}),
        (AGENTS["sliding-window-ucb"](label="Window 50"), {"window": 20}),
        (UCB(label="c=2"), {"c": 0.1}),
        (AGENTS["gradient"](label="With baseline"), {"baseline": False}),
    ],
)
def test_a_label_goes_with_the_value_that_it_states(agent, change):
    assert agent.edit(**change).label is None
    assert agent.edit(**change, label=agent.label).label == agent.label
    assert agent.edit(**{name: getattr(agent, name) for name in change}) == agent


@pytest.mark.parametrize("label", ["mine", "Team 3", "My ε-greedy", "Constant step, α = 0.5"])
def test_a_label_that_is_still_true_stays(label):
    assert EpsilonGreedy(label=label, step_size=0.5).edit(epsilon=0.2).label == label


def test_labels_that_differ_only_in_spaces_are_numbered():
    assert numbered(["A b", "A b ", "A\N{NO-BREAK SPACE} b"]) == ("A b", "A b #2", "A b #3")


def test_a_label_goes_when_a_new_problem_changes_the_value_that_it_states():
    agents = [UCB(label="UCB1"), UCB(label="mine"), UCB(label="UCB1, fixed", c=2**0.5)]
    coins = Experiment(problem={"rewards": "bernoulli"}, agents=agents)
    assert coins.edit(problem=coins.problem.edit(arms=3)).labels == coins.labels
    assert coins.edit(problem={}).labels == ("UCB (c = 2)", "mine", "UCB1, fixed")
    game = Setup(problem=coins.problem, agents=agents)
    assert game.with_problem(Experiment().problem).names == ("UCB", "mine", "UCB1, fixed")


def test_a_prior_is_not_called_wrong_on_another_problem():
    priors = load("wrong-prior")
    moved = priors.edit(problem=priors.problem.edit(means=[-1, 0, 1]))
    assert not any("Wrong" in label for label in moved.labels)
    assert priors.edit(runs=5).labels == priors.labels
