import re
from pathlib import Path

import banditlab
from banditlab.agents import AGENTS
from banditlab.agents.base import Phase
from banditlab.agents.explain import bonuses
from banditlab.agents.explain.recording import explain
from banditlab.testbed.single_runs.replay import replay
from banditlab.text.words import Words

PAGE = Path(__file__).parents[2] / "docs" / "contributing.md"


def test_the_example_algorithm_learns_and_explains_itself(monkeypatch):
    code, narrator = re.findall(r"```python\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)
    narrators = dict(vars(bonuses))
    exec(narrator, narrators)
    name = "FixedConfidenceNarrator"
    monkeypatch.setattr(bonuses, name, narrators[name], raising=False)
    module = {"__name__": "banditlab.agents.example", "__package__": "banditlab.agents"}
    exec(code, module)
    monkeypatch.setitem(AGENTS, "fixed-confidence", module["FixedConfidence"])
    agents = [{"kind": "fixed-confidence", "delta": 0.1}, {"kind": "random"}]
    result = banditlab.run(agents=agents, runs=50, steps=200)
    new, floor = result.agents
    assert new.regret.mean < floor.regret.mean / 3
    step = replay(result.experiment, 0, 0).steps[-1]
    assert r"\ln(1/0.1)" in explain(step, Phase.CHOOSE, Words.of(result.experiment.problem)).formula
