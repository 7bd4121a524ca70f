"""Generated students, for a class to show."""

import numpy as np

from banditlab.classroom.result_codes import Result
from banditlab.play.machine import Machine
from banditlab.play.storage.codes import bytes_of

NAMES = ("Zoë", "李雷", "محمد", "Ольга", "=1+1", "<b>Ann</b>", "अनु", "O’Neil, J")


def generated(setup, count, seed=0):
    """Each explores for a while, and then mostly keeps to the best average."""
    machine, dice, results = Machine.of(setup), np.random.default_rng(seed), []
    for number in range(count):
        counts, totals, pulls = np.zeros(machine.arms, int), np.zeros(machine.arms), []
        trying, whim = dice.integers(1, 2 + setup.budget // 2), dice.random() ** 2 / 3
        for step in range(setup.budget):
            arm = int(np.where(counts, totals / np.maximum(counts, 1), -np.inf).argmax())
            if step < trying or dice.random() < whim:
                arm = int(dice.integers(machine.arms))
            totals[arm] += machine.rewards(step, counts)[arm]
            counts[arm] += 1
            pulls.append(arm)
        name = f"{NAMES[number % len(NAMES)]} {number}"
        results.append(Result(bytes_of(setup), tuple(pulls), name, tag=dice.bytes(3)))
    return results


def chat(results):
    return "".join(
        f"10:{at % 60:02} Someone: here {one.code} thanks\n" for at, one in enumerate(results)
    )
