"""The truth behind a game, the luck that all players share, and what one player got from them."""

import itertools
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Self

import numpy as np

from ..agents.base import Agent, Learner
from ..driving import Outcome
from ..errors import InputError
from ..experiment import LARGEST_SEED
from ..numerics.arrays import Indices, Reals
from ..numerics.dice import Dice
from ..problems.base import Problem, Stretch
from .setup import Setup, fresh_seed

#: The arguments of `Machine.moved`.
Move = tuple[int, int, float]
#: A context is worth about this share of the spread at each step, on average over machines.
_WORTH = 0.15
_MOST_DEALS = 30


@dataclass(frozen=True, eq=False)
class Machine:
    """Steps are counted from 0 here, and all values are rewards."""

    problem: Problem
    #: ``(step, arm)``
    means: Reals
    #: What regret is counted against at each step.
    benchmark: Reals
    #: ``(n, arm)``: the luck of an arm's n-th pull or, if `by_step`, of the n-th step.
    luck: Reals
    by_step: bool
    #: ``(step, feature)``: what every player sees before each step, if anything.
    contexts: Reals | None = None
    #: ``(1 + feature, arm)``: the intercepts and slopes that make the means of those.
    weights: Reals | None = None

    @classmethod
    def of(cls, setup: Setup) -> Self:
        """Tables fill row by row, so a longer budget extends the same machine and luck."""
        problem, dice = setup.for_engine(setup.problem), Dice(setup.seed, "play")
        shape = (setup.budget, problem.arms)
        means, benchmark = np.empty(shape), np.empty(setup.budget)
        for stretch in problem.unfold(dice.branch("problem"), 1, setup.budget, setup.budget):
            means[stretch.start : stretch.stop] = stretch.means[..., 0]
            benchmark[stretch.start : stretch.stop] = stretch.benchmark[:, 0]
        luck = problem.on_arm(problem.luck(dice.branch("luck"), shape), np.arange(problem.arms))
        # A problem with contexts has no changes, so it came in one stretch.
        lines = (None if of is None else of[..., 0] for of in (stretch.contexts, stretch.weights))
        return cls(problem, means, benchmark, luck, setup.luck_by_step, *lines)

    @property
    def steps(self) -> int:
        return len(self.means)

    @property
    def arms(self) -> int:
        return self.problem.arms

    @cached_property
    def still(self) -> bool:
        return bool((self.means == self.means[0]).all())

    @property
    def movable(self) -> bool:
        """An adversary's script and a context's lines have no means to drag."""
        return "means" in self.problem.parameters()

    @property
    def regret_name(self) -> str:
        if self.problem.stationary and not self.still:
            return self.problem.edit(switch_every=1).regret_name
        return self.problem.regret_name

    def admit(self, agent: Agent, runs: int, dice: Dice) -> Learner:
        """Start the agent on this machine, or raise `InputError` with its reason for refusing."""
        if reason := agent.refusal(self.problem, self.steps):
            raise InputError(f"{agent.name} cannot run here: {reason}.")
        return agent.start(self.problem.conditions(self.steps), runs, dice)

    def stretches(self, runs: int) -> Iterator[Stretch]:
        """Its truth for a batch of runs, one step at a time."""
        for step, benchmark in enumerate(self.benchmark[:, None, None]):
            if not (step and self.still):
                means = self.means[step].repeat(runs).reshape(1, -1, runs)
                best = self.means[step].max().reshape(1, 1)
            seen = None if self.contexts is None else self.contexts[None, step, :, None]
            contexts = None if seen is None else seen.repeat(runs, axis=2)
            yield Stretch(step, 1, means, best, benchmark, contexts)

    def rewards(self, step: int, counts: Indices) -> Reals:
        """What each arm would pay a player who has pulled them `counts` times."""
        luck = self.luck[step] if self.by_step else self.luck[counts, np.arange(self.arms)]
        return self.problem.payout(self.means[step], luck)

    def outcomes(self, agent: Agent, forced: Mapping[int, int]) -> Callable[[int], Outcome]:
        """What comes of each choice in turn, unless another arm is `forced` at that step."""
        steps, counts = itertools.count(), [0] * self.arms

        def outcome(chosen: int) -> Outcome:
            step = next(steps)
            arm = forced.get(step, chosen)
            luck = self.luck[step if self.by_step else counts[arm], arm]
            seen = self.rewards(step, np.array(counts)) if agent.full_feedback else None
            counts[arm] += 1
            return arm, float(self.problem.payout(self.means[step, arm], luck)), seen

        return outcome

    def history(self, pulls: Sequence[int]) -> "History":
        arms, steps = np.array(pulls, dtype=np.intp), np.arange(len(pulls))
        rows = steps.copy()
        if not self.by_step:
            for arm in range(self.arms):
                rows[arms == arm] = np.arange(np.count_nonzero(arms == arm))
        rewards = self.problem.payout(self.means[steps, arms], self.luck[rows, arms])
        return History(self, arms, rewards)

    def moved(self, step: int, arm: int, mean: float) -> Self:
        """The machine with one arm's mean shifted, so that it is `mean` at `step`."""
        if step >= self.steps:
            return self
        means = self.means.copy()
        wander = 0 if self.problem.stationary else means[step:, arm] - means[step, arm]
        means[step:, arm] = mean + wander
        if self.problem.bounded:
            means = means.clip(0, 1)
        return replace(self, means=means, benchmark=means.max(axis=1))

    def agrees_with(self, other: "Machine") -> bool:
        """Whether the two pay alike for as long as both last."""
        shared = min(self.steps, other.steps)
        return (
            self.by_step == other.by_step
            and np.array_equal(self.means[:shared], other.means[:shared])
            and np.array_equal(self.luck[:shared], other.luck[:shared])
        )


def reseeded(setup: Setup) -> Setup:
    return worth_playing(setup.edit(seed=fresh_seed(setup.seed)))


def worth_playing(setup: Setup) -> Setup:
    """With a context, the first seed from its own on at which ignoring that would cost much."""
    if not setup.problem.context_size:
        return setup
    for seed in range(setup.seed, min(setup.seed + _MOST_DEALS, LARGEST_SEED)):
        means = Machine.of(setup.edit(seed=seed, budget=200)).means
        if means.max(axis=1).mean() - means.mean(axis=0).max() > _WORTH * setup.conditions.spread:
            return setup.edit(seed=seed)
    return setup


@lru_cache(maxsize=4)
def after_moves(machine: Machine, moves: tuple[Move, ...]) -> Machine:
    for move in moves:
        machine = machine.moved(*move)
    return machine


@dataclass(frozen=True, eq=False)
class History:
    """One player's pulls so far."""

    machine: Machine
    arms: Indices
    rewards: Reals

    def __len__(self) -> int:
        return len(self.arms)

    @property
    def total(self) -> float:
        return float(self.rewards.sum())

    @cached_property
    def counts(self) -> Indices:
        return np.bincount(self.arms, minlength=self.machine.arms)

    @cached_property
    def averages(self) -> Reals:
        """NaN for an arm not tried."""
        totals = np.bincount(self.arms, self.rewards, minlength=self.machine.arms)
        return np.where(self.counts > 0, totals / np.maximum(self.counts, 1), np.nan)

    def shares(self, steps: Indices) -> Reals:
        """``(step, arm)``: each arm's share of the pulls up to each of these steps, from 0."""
        pulled = (np.flatnonzero(self.arms == arm) for arm in range(self.machine.arms))
        counts = np.column_stack([when.searchsorted(steps, "right") for when in pulled])
        shares: Reals = counts / (steps[:, None] + 1)
        return shares

    def paid_by(self, arm: int) -> Reals:
        paid: Reals = self.rewards[self.arms == arm]
        return paid

    @cached_property
    def true_means(self) -> Reals:
        """The mean of the arm pulled at each step."""
        return self.machine.means[np.arange(len(self)), self.arms]

    @property
    def gaps(self) -> Reals:
        return self.machine.benchmark[: len(self)] - self.true_means

    @property
    def regret(self) -> float:
        """What the choices lose on average against the benchmark. Luck has no part in it."""
        return float(self.gaps.sum())
