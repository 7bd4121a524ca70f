"""Which run a replay is, what went wrong in it, and at which step."""

from typing import NamedTuple

import numpy as np

from ...agents.base import Phase
from ...numerics.arrays import Flags, Indices, Reals
from ...problems.best_arms import best_at_each_step, best_throughout
from ...text.words import Words, counted, decimals_for, percent, sentence, written
from .replay import Replay
from .run_distributions import notable_runs

#: Missing the best arm is a lasting mistake if it goes on for this share of the run, and this
#: many steps at least.
LASTING, FEWEST_STEPS = 0.1, 10
_TIE = 1e-9


class RunStory(NamedTuple):
    title: str
    account: str
    #: The moment to look at; steps count from 1.
    step: int
    phase: Phase = Phase.CHOOSE


def run_story(replay: Replay, regrets: Reals) -> RunStory:
    """`regrets` are the final regrets of all the agent's runs."""
    return RunStory(_title(replay, regrets), *_Run(replay).account())


def _title(replay: Replay, regrets: Reals) -> str:
    if len(regrets) == 1:
        return f"The only run of {replay.label}: regret {_size(regrets[0])}."
    notable = notable_runs(regrets)
    name = next((name for name, run in notable.items() if run == replay.run), "")
    which = f"Run {replay.run + 1} is " + (f"the {name} of" if name else "one of")
    usual = f", where the median is {_size(regrets[notable['median']])}" * (name != "median")
    return f"{which} {len(regrets)} by {replay.label}: regret {_size(regrets[replay.run])}{usual}."


def _size(regret: float) -> str:
    return written(regret, decimals_for(abs(regret) / 10)) if abs(regret) > _TIE else "0"


class _Run:
    def __init__(self, replay: Replay) -> None:
        self._steps, self._means = replay.steps, replay.means
        self._words = Words.of(replay.experiment.problem, revealed=True)
        self._arms: Indices = np.array([step.arm for step in replay.steps])
        self._gaps = np.diff(replay.regret, prepend=0)
        self._best = best_throughout(replay.experiment.problem, self._means)
        best = best_at_each_step(replay.experiment.problem, self._means)
        self._hits: Flags = best[np.arange(len(self._arms)), self._arms]
        self._still = bool((self._means == self._means[0]).all())

    def account(self) -> tuple[str, int, Phase]:
        if self._hits.all():
            return f"Nothing went wrong: every pull went to {self._name}.", 1, Phase.CHOOSE
        edges = np.flatnonzero(np.diff(np.r_[True, self._hits, True])).reshape(-1, 2)
        lasting = edges[np.diff(edges)[:, 0] >= max(FEWEST_STEPS, LASTING * len(self._arms))]
        start, stop = max(lasting.tolist(), key=lambda ends: self._cost(*ends), default=(0, 0))
        return self._lapse(start, stop) if self._cost(start, stop) > _TIE else self._scattered()

    @property
    def _name(self) -> str:
        if len(self._best) != 1:
            return "a best arm" if len(self._best) else "the best arm of the moment"
        return f"{self._words.arm(self._best[0])}, the best{' overall' * (not self._still)}"

    @property
    def _named(self) -> str:
        """`_name`, in the middle of a sentence."""
        return self._name + "," * (len(self._best) == 1)

    def _cost(self, start: int, stop: int) -> float:
        return float(self._gaps[start:stop].sum())

    def _lapse(self, start: int, stop: int) -> tuple[str, int, Phase]:
        """The steps from `start` up to `stop`, counted from 0, all missed the best arm."""
        words, arms, for_good = self._words, self._arms[start:stop], stop == len(self._arms)
        favourite = int(np.bincount(arms).argmax())
        count = int((arms == favourite).sum())
        share = f"all {count}" if count == len(arms) else f"{count} of the {len(arms)}"
        cost = (
            f"That lapse cost a regret of {_size(self._cost(start, stop))}. "
            f"{sentence(words.arm(favourite))} had {share} pulls in it."
        )
        if not start:
            until = f"did not try {self._named} until step {stop + 1}"
            first = int((arms == favourite).argmax()) + 1
            told = f"It {f'never tried {self._name}' if for_good else until}."
            began = f"It first pulled {words.arm(favourite)} at step {first}."
            return f"{told} {cost} {began}", first, Phase.UPDATE
        back = "never again" if for_good else f"not again until step {stop + 1}"
        last, leader = int(self._arms[start - 1]), int(self._means[start].argmax())
        if not len(self._best) and self._means[start, last] < self._means[start, leader]:
            missed = "to the end" if for_good else f"until step {stop + 1}"
            told = f"At step {start + 1} {words.arm(leader)} was the best, and {words.arm(last)}"
            told += f" no longer. It missed the best arm from then {missed}."
            return f"{told} {cost}", start + 1, Phase.CHOOSE
        told = f"It pulled {self._named} at step {start}, and {back}."
        paid = [step.reward for step in self._steps[:start] if step.arm == last]
        average, truth = (words.value(x) for x in (float(np.mean(paid)), self._means[0, last]))
        if self._still and np.mean(paid) < self._means[0, last] and average != truth:
            told += (
                f" That arm had been unlucky: an average of {average} over "
                f"{counted(len(paid), 'pull')}, where its true mean is {truth}."
            )
        return f"{told} {cost}", start, Phase.UPDATE

    def _scattered(self) -> tuple[str, int, Phase]:
        step = int(np.where(self._hits, -np.inf, self._gaps).round(9).argmax())
        told = f"No single lapse stands out: {percent(self._hits.mean())} of its pulls went to "
        told += f"{self._name}."
        if self._gaps[step] > _TIE:
            told += (
                f" No pull cost more than that of {self._words.arm(self._arms[step])} "
                f"at step {step + 1}, a regret of {_size(self._gaps[step])}."
            )
        return told, step + 1, Phase.CHOOSE
