# ruff: noqa: NPY002
"""UCB as students write it.

A class with `mistake` is faulty, and the report must hold those words.
"""

import math
import random

import numpy as np

C = 1.5


class Textbook:
    def __init__(self, k, rng, c=2):
        self.rng, self.c, self.t = rng, c, 0
        self.Q, self.N = np.zeros(k), np.zeros(k, dtype=int)

    def bonus(self):
        return self.c * np.sqrt(np.log(self.t) / self.N)

    def pick(self, scores):
        best = (scores == scores.max()).nonzero()[0]
        return best[int(self.rng.random() * len(best))]

    def choose(self):
        self.t += 1
        if not self.N.all():
            return self.pick(self.N == 0)
        return self.pick(self.Q + self.bonus())

    def update(self, arm, reward):
        self.N[arm] += 1
        self.Q[arm] += (reward - self.Q[arm]) / self.N[arm]


class UCB1InOrder:
    def __init__(self, n):
        self.counts, self.totals = [0] * n, [0] * n

    def score(self, arm):
        mean = self.totals[arm] / self.counts[arm]
        return mean + math.sqrt(2 * math.log(sum(self.counts)) / self.counts[arm])

    def choose(self):
        if sum(self.counts) < len(self.counts):
            return sum(self.counts)
        return max(range(len(self.counts)), key=lambda arm: (self.score(arm), random.random()))

    def update(self, arm, reward):
        self.counts[arm] += 1
        self.totals[arm] += reward


class PopsAQueue(Textbook):
    def __init__(self, k, rng):
        super().__init__(k, rng, 1)
        self.queue = list(rng.permutation(k))

    def choose(self, t):
        self.t = t
        return self.queue.pop() if self.queue else self.pick(self.Q + self.bonus())


class TinyCount(Textbook):
    def choose(self):
        self.t += 1
        return self.pick(self.Q + self.c * np.sqrt(np.log(self.t + 1) / (self.N + 1e-5)))


class MaskedInfinity(Textbook):
    def choose(self):
        self.t += 1
        return self.pick(np.where(self.N == 0, np.inf, self.Q + self.bonus()))


class HalfCWithTwoInside(Textbook):
    def __init__(self, k, rng):
        super().__init__(k, rng, 0.5)

    def bonus(self):
        return self.c * np.sqrt(2 * np.log(self.t) / self.N)


class AlphaInside(Textbook):
    alpha = 3

    def bonus(self):
        return np.sqrt(self.alpha * np.log(self.t) / (2 * self.N))


class ScoresInUpdate(Textbook):
    def choose(self):
        return self.pick(getattr(self, "scores", self.Q))

    def update(self, arm, reward):
        super().update(arm, reward)
        self.scores = np.array(
            [
                q + C * math.sqrt(math.log(self.N.sum()) / n) if n else math.inf
                for q, n in zip(self.Q, self.N, strict=True)
            ]
        )


class Jitter(Textbook):
    def pick(self, scores):
        return np.argmax(scores + 1e-9 * np.random.rand(len(scores)))


class ConstantStep(Textbook):
    def update(self, arm, reward):
        self.N[arm] += 1
        self.Q[arm] += 0.1 * (reward - self.Q[arm])


class OptimisticConstantStep(ConstantStep):
    def __init__(self, k, rng):
        super().__init__(k, rng)
        self.Q += 5


class Argmax(Textbook):
    def pick(self, scores):
        return np.argmax(scores)


class CInside(Textbook):
    def bonus(self):
        return np.sqrt(self.c * np.log(self.t) / self.N)


class GlobalCInside(UCB1InOrder):
    def score(self, arm):
        mean = self.totals[arm] / self.counts[arm]
        return mean + (C * math.log(sum(self.counts)) / self.counts[arm]) ** 0.5


class Stale(Textbook):
    mistake = "Only the pulled"

    def __init__(self, k, rng):
        super().__init__(k, rng)
        self.index = np.full(k, np.inf)

    def choose(self):
        self.t += 1
        return self.pick(self.index)

    def update(self, arm, reward):
        super().update(arm, reward)
        self.index[arm] = self.Q[arm] + self.c * math.sqrt(math.log(self.t) / self.N[arm])


class NoTime(Textbook):
    mistake = "does not grow"

    def bonus(self):
        return self.c / np.sqrt(self.N)


class NoTimeAndOneMorePull(Textbook):
    mistake = "does not grow"

    def bonus(self):
        return self.c / np.sqrt(self.N + 1)


class FixedConfidenceAndOneMorePull(Textbook):
    delta = 0.01

    def bonus(self):
        return np.sqrt(2 * np.log(1 / self.delta) / (self.N + 1))


class NoLogarithm(Textbook):
    mistake = "logarithm is missing"

    def bonus(self):
        return self.c * np.sqrt(self.t / self.N)


class OwnCountInTheLog(Textbook):
    mistake = "of N, not t"

    def bonus(self):
        return self.c * np.sqrt(np.log(self.N + 1) / self.N)


class OwnCountInTheLogBare(Textbook):
    mistake = ""

    def bonus(self):
        return self.c * np.sqrt(np.log(self.N) / self.N)


class TimeStuck(Textbook):
    mistake = "no bonus"

    def choose(self):
        self.t = 0
        return super().choose()


class DividesByZero(UCB1InOrder):
    mistake = "ZeroDivisionError"

    def choose(self):
        return max(range(len(self.counts)), key=self.score)


class NotANumber(Textbook):
    mistake = ""

    def choose(self):
        self.t += 1
        return self.pick(self.Q + self.bonus())


class OneMore(Textbook):
    def choose(self):
        self.t += 1
        return self.pick(self.Q + self.c * np.sqrt(np.log(self.t) / (self.N + 1)))


class LikeTheCounts(Textbook):
    mistake = "whole numbers"

    def __init__(self, k, rng):
        super().__init__(k, rng)
        self.Q = np.zeros_like(self.N)


class CountOutsideTheRoot(Textbook):
    mistake = "N is outside"

    def bonus(self):
        return self.c * np.sqrt(np.log(self.t)) / self.N


class CountsInChoose(Textbook):
    def choose(self):
        arm = super().choose()
        self.N[arm] += 1
        return arm

    def update(self, arm, reward):
        self.Q[arm] += (reward - self.Q[arm]) / self.N[arm]


class ConfidenceInside(Textbook):
    confidence = 3

    def bonus(self):
        return np.sqrt(self.confidence * np.log(self.t) / self.N)


class ConfidenceOutside(Textbook):
    confidence = 1

    def bonus(self):
        return self.confidence * np.sqrt(np.log(self.t) / self.N)


class ThreeEachFirst(Textbook):
    def choose(self):
        arm = super().choose()
        return arm if self.N.min() >= 3 else int(self.N.argmin())


class KnowsTheHorizon(Textbook):
    def __init__(self, k, horizon, rng):
        super().__init__(k, rng)
        self.horizon = horizon

    def bonus(self):
        return np.sqrt(2 * np.log(self.horizon) / self.N)


class FixedConfidence(Textbook):
    def bonus(self):
        return np.sqrt(np.log(2 / 0.05) / (2 * self.N))


class AnytimeConfidence(Textbook):
    def bonus(self):
        return np.sqrt(2 * np.log(len(self.N) * self.t**2 / 0.1) / self.N)


class Tuned(Textbook):
    squares = 0

    def bonus(self):
        width = np.log(self.t) / self.N
        return np.sqrt(
            width * np.minimum(0.25, self.squares / self.N - self.Q**2 + (2 * width) ** 0.5)
        )

    def update(self, arm, reward):
        super().update(arm, reward)
        self.squares = self.squares + np.eye(len(self.N))[arm] * reward**2


class Random(Textbook):
    mistake = ""

    def choose(self):
        return self.rng.integers(len(self.N))


class SkipsTheLastArm(Textbook):
    mistake = "leaves the last arm out"

    def pick(self, scores):
        return super().pick(scores[:-1] if self.N.all() else scores)


class BestStartsAtZero(Textbook):
    mistake = "above 0"

    def pick(self, scores):
        return super().pick(scores) if scores.max() > 0 else 0


class KeepsTheBonusInTheEstimate(Textbook):
    mistake = ""

    def choose(self):
        self.t += 1
        if not self.N.all():
            return self.pick(self.N == 0)
        self.Q += self.bonus()
        return self.pick(self.Q)


class CountsStepsTwice(Textbook):
    mistake = "grows by two"

    def update(self, arm, reward):
        super().update(arm, reward)
        self.t += 1


class StopsTheClock(Textbook):
    mistake = "does not grow"

    def bonus(self):
        return self.c * np.sqrt(np.log(len(self.N)) / self.N)


class DropsFirstRewards(Textbook):
    mistake = ""

    def update(self, arm, reward):
        super().update(arm, reward * (self.N[arm] > 0))


class FortyStepsInTurn(Textbook):
    def choose(self):
        arm = super().choose()
        return arm if self.t > 40 else self.t % len(self.N)


class NoBonusUntilTried(Textbook):
    mistake = "while an arm is untried"

    def choose(self):
        self.t += 1
        return self.pick(self.Q + np.where(self.N > 0, self.bonus(), 0))


class Moss(Textbook):
    def bonus(self):
        return np.sqrt(4 * np.maximum(0, np.log(self.t / (len(self.N) * self.N))) / self.N)


class KullbackLeibler(Textbook):
    def bonus(self):
        q = np.clip(self.Q, 1e-9, 1 - 1e-9)
        low, high = q, np.ones_like(q)
        for _ in range(12):
            p = (low + high) / 2
            kl = q * np.log(q / p) + (1 - q) * np.log((1 - q) / (1 - p))
            low, high = np.where(self.N * kl <= np.log(self.t), (p, high), (low, p))
        return low - self.Q


class WithVariance(Textbook):
    def __init__(self, k, rng):
        super().__init__(k, rng)
        self.squares = np.zeros(k)

    def variance(self):
        return np.maximum(self.squares / self.N - self.Q**2, 0)

    def bonus(self):
        level = np.log(self.t) / self.N
        return np.sqrt(2 * self.variance() * level) + 3 * level

    def update(self, arm, reward):
        super().update(arm, reward)
        self.squares[arm] += reward**2


class Normal(WithVariance):
    def bonus(self):
        return np.sqrt(16 * self.variance() / (self.N - 1) * np.log(self.t - 1))

    def choose(self):
        if self.N.min() < max(2, math.ceil(8 * math.log(self.t + 1))):
            self.t += 1
            return self.N.argmin()
        return super().choose()


class LogLog(Textbook):
    def bonus(self):
        return np.sqrt(2 * (np.log(self.t) + 3 * np.log(np.log(self.t))) / self.N)


class BetaDeviations:
    def __init__(self, k, c=3):
        self.c, self.a, self.b = c, [1] * k, [1] * k

    def choose(self):
        beliefs = [(a / (a + b), a + b + 1) for a, b in zip(self.a, self.b, strict=True)]
        return np.argmax([m + self.c * math.sqrt(m * (1 - m) / n) for m, n in beliefs])

    def update(self, arm, reward):
        self.a[arm] += reward
        self.b[arm] += 1 - reward


class Discounted:
    def __init__(self, k, gamma=0.98):
        self.gamma, self.n, self.total = gamma, np.zeros(k), np.zeros(k)

    def choose(self):
        if not self.n.all():
            return self.n.argmin()
        return np.argmax(self.total / self.n + np.sqrt(np.log(self.n.sum()) / self.n))

    def update(self, arm, reward):
        self.n *= self.gamma
        self.total *= self.gamma
        self.n[arm] += 1
        self.total[arm] += reward


class Windowed(Discounted):
    def __init__(self, k, window=40):
        super().__init__(k)
        self.window, self.pulls = window, []

    def update(self, arm, reward):
        self.pulls = [*self.pulls, (arm, reward)][-self.window :]
        arms, rewards = zip(*self.pulls, strict=True)
        self.n, self.total = (np.bincount(arms, each, len(self.n)) for each in (None, rewards))


class BaseTen(Textbook):
    doubtful = True

    def bonus(self):
        return self.c * np.sqrt(np.log10(self.t) / self.N)


class KeepsOldIndices(Textbook):
    mistake = "Only the pulled arm’s bonus"

    def __init__(self, k, rng):
        super().__init__(k, rng)
        self.kept = np.full(k, np.inf)

    def choose(self):
        self.t += 1
        return self.kept.argmax()

    def update(self, arm, reward):
        super().update(arm, reward)
        self.kept[arm] = self.Q[arm] + self.c * math.sqrt(math.log(self.t + 1) / self.N[arm])


class LogOfShare(Textbook):
    mistake = "logarithm is of t/N"

    def bonus(self):
        return self.c * np.sqrt(np.log(self.t / self.N))


class CountsAStepForEachArm(Textbook):
    mistake = "once for each arm"

    def choose(self):
        if not self.N.all():
            return self.N.argmin()
        steps, self.t = self.t + 1 + np.arange(len(self.N)), self.t + len(self.N)
        return np.argmax(self.Q + np.sqrt(2 * np.log(steps) / self.N))
