"""The caption of an exported figure: all that a reader needs to run it again."""

from collections.abc import Iterator

from banditlab.experiment import Experiment
from banditlab.testbed.reuse import same_luck
from banditlab.testbed.tables import extent
from banditlab.text.words import shortened

from ..results.chart_choices import key
from ..view_state import ViewState, needs_result

_LONGEST_VALUE = 120


def caption(scene: ViewState) -> str:
    parts = [scene.result and extent(scene.result), _settings(scene.experiment)]
    if needs_result(scene.experiment):
        parts += _agents(scene)
    return " ".join([*(f"{part}." for part in parts if part), key(scene)]).strip()


def _settings(experiment: Experiment) -> str:
    problem = experiment.problem
    details = ", ".join(
        f"{name.replace('_', ' ')} = {_briefly(value)}"
        for name, value in problem.as_table().items()
        if name not in ("rewards", "arms") and value != problem.parameters()[name].default
    )
    return experiment.summary + (f"; {details}" if details else "")


def _agents(scene: ViewState) -> Iterator[str]:
    """What the legend leaves unsaid: the settings behind a label, and wrong models."""
    experiment = scene.experiment
    unlabelled = tuple(agent.model_copy(update={"label": None}) for agent in experiment.agents)
    meanings = experiment.titles(unlabelled)
    for place, (agent, label) in enumerate(zip(experiment.agents, scene.labels, strict=True)):
        if place in scene.hidden:
            continue
        meaning = meanings[place]
        if agent.label and meaning.details and str(meaning) != label:
            yield f"“{label}” is {meaning}"
        if caveat := agent.caveat(experiment.problem):
            yield f"{label} {caveat}"
    for pin in () if experiment.sweep else scene.pins:
        if not same_luck(pin.experiment, experiment):
            yield f"The pinned {pin.result.label} had {_settings(pin.experiment)}"


def _briefly(value: object) -> str:
    text = str(value).lower()
    if isinstance(value, list) and isinstance(value[0], dict):
        text = " then ".join(f"{change['means']} after step {change['after']}" for change in value)
    return shortened(text, _LONGEST_VALUE)
