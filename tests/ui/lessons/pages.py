"""Pieces of lessons, and actions, that several tests use."""

CHOICE = """
## Choice
```question
kind = "choice"
ask = "Which?"
solution = "Because of $x^2$."
[[choices]]
text = "Wrong one"
hint = "Think again."
[[choices]]
text = "Right one"
right = true
```
Afterwards.
"""

NUMBER = """
## Number
```question
kind = "number"
ask = "Half?"
answer = "0.5"
share = true
hint = "Divide."
solution = "One over two."
[[mistakes]]
answer = "0.25"
hint = "That is a quarter."
```
Afterwards.
"""

ARM = """
## Arm
```scene
type = "game"
[problem]
means = [0, 1, 5]
```
```question
kind = "arm"
ask = "The best?"
answer = "best_arm()"
hint = "Look higher."
```
Afterwards.
"""

SKETCH = """
## Sketch
```question
kind = "sketch"
ask = "Draw a ramp."
answer = "upto(11) / 10 - 0.1"
y_title = "Height"
```
Afterwards.
"""

GAME = '```scene\ntype = "game"\nseed = 5\nbudget = 30\n{more}```\n'

EXPERIMENT = "```scene\nruns = 200\nsteps = 50\n{more}```\n"

PREDICTION = """
```question
kind = "choice"
predict = true
ask = "Is there regret?"
[[choices]]
text = "Yes"
right = "regret(1) > 0"
[[choices]]
text = "No"
right = "regret(1) <= 0"
```
It is {{regret(1) | 3}}.
"""


def game(more=""):
    return "## Game\n" + GAME.format(more=more) + "Play.\n"


def experiment(more=""):
    return "## Experiment\n" + EXPERIMENT.format(more=more) + "Watch.\n"


STEPS = """
## One
First.

---

Second.
```derivation
a = b  % given
= c    % therefore
```
Third.

## Two
```numbers
x = "whole(1, 100000)"
```
```question
kind = "number"
ask = "Type {{x}}."
answer = "x"
solution = "Copied."
```
"""

REVEAL = """
## Next
```scene
name = "first"
type = "game"
budget = 300
[show]
step = 15
hide = ["you", "race", "machine", "seed", "reveal"]
```
```question
kind = "arm"
predict = true
ask = "Which?"
answer = "chosen(1, 16)"
```
```scene
like = "first"
[show]
step = 100
agent = 0
reveal = true
```
Press **Play**.
"""

DERIVATION = "## Steps\n```derivation\na = b\n= c\n= d\n```\n"


def choose(desk, action_id):
    assert desk.window.action(action_id).isEnabled()
    desk.window.action(action_id).trigger()
    return desk.settle()


def edit_and_run(desk):
    desk.window.show_view(desk.testbed)
    desk.testbed.session.edit(desk.testbed.experiment.edit(runs=200, steps=77))
    desk.testbed.run()
    desk.qtbot.waitUntil(lambda: desk.testbed.settled, timeout=60_000)
    return desk.testbed.experiment, desk.testbed.result
