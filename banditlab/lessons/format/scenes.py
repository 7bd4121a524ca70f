"""A scene: a game or an experiment, and how the view beside the lesson shows it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, Self

import tomli_w

from ...agents import AGENTS, Agent
from ...bounds import bounds
from ...errors import InputError
from ...experiment import Experiment
from ...play.setup import LONGEST_BUDGET, MOST_AGENTS, Setup
from ...presets import preset_paths
from ...settings import FieldError, Settings, field_name, parameter, unknown, within
from ...text.typed import plain_name, quoted
from .folder import inside

#: Runs × steps × arms over all agents and points: a page must not keep its reader waiting.
#: Every preset fits.
MOST_SCENE_CELLS = 7_000_000_000
STUDENT = "student"
#: What a scene can hide.
PARTS = {
    "game": ("you", "agent", "race", "machine", "seed", "reveal", "parameters", "formula"),
    "experiment": ("settings", "table"),
}


class Show(Settings):
    hide: tuple[str, ...] = ()
    agent: int = parameter(
        1, "Agent", "Which agent is in view; 0 for all.", minimum=0, maximum=MOST_AGENTS
    )
    step: int = parameter(
        0, "Step", "How many steps the agents have made.", minimum=0, maximum=LONGEST_BUDGET
    )
    reveal: bool = parameter(False, "Reveal", "Show the true means.")
    pseudocode: bool = parameter(False, "Pseudocode", "Show the agent’s pseudocode.")
    shares: bool = parameter(False, "Shares", "Open the race at each arm’s share of the pulls.")
    bound: str = parameter("", "Bound", "The only one of an experiment’s bounds to draw.")


class _Header(Settings):
    name: str = parameter("", "Name", "How later scenes and expressions refer to this one.")
    type: Literal["experiment", "game"] = parameter("experiment", "Type", "Which view shows it.")
    preset: str = parameter("", "Preset", "A built-in experiment to start from.")
    like: str = parameter("", "Like", "An earlier scene to start from.")


@dataclass(frozen=True)
class Scene:
    subject: Setup | Experiment
    show: Show
    name: str = ""
    #: It takes each student's own seed.
    personal: bool = False
    #: Those of its agents, filled in once the whole lesson has been read.
    colours: list[int | None] = field(default_factory=list, compare=False)

    @property
    def type(self) -> str:
        return "game" if isinstance(self.subject, Setup) else "experiment"

    @property
    def seed_is_free(self) -> bool:
        """Whether a student may see it under another seed than the one written."""
        return self.personal or not {"seed", "settings"} & set(self.show.hide)

    @property
    def cast(self) -> list[Agent]:
        """Its agents, without what a story has filled in for them."""
        agents = list(self.subject.agents)
        if not isinstance(self.subject, Setup):
            return agents
        usual = self.subject.tale.first_estimate
        return [a.edit(initial=0) if getattr(a, "initial", None) == usual else a for a in agents]

    def as_table(self) -> dict[str, Any]:
        table = {"type": self.type, **self.subject.as_table()}
        if show := self.show.model_dump(exclude_defaults=True):
            table["show"] = show
        return table

    def as_text(self) -> str:
        """The block that stands for this scene in a lesson file."""
        return f"```scene\n{tomli_w.dumps(self.as_table())}```\n"

    @classmethod
    def read(cls, table: dict[str, Any], earlier: Mapping[str, Self], folder: Path) -> Self:
        table = {field_name(key): value for key, value in table.items()}
        given = {key: table.pop(key) for key in _Header.model_fields if key in table}
        header, show = _Header(**given), table.pop("show", {})
        table.pop("format", None)
        parent = _parent(header, earlier)
        if parent and "type" in given and header.type != parent.type:
            raise FieldError(("type",), f"must be {parent.type}, as in the scene it starts from")
        personal = bool(parent and parent.personal)
        if "seed" in table and (personal := plain_name(str(table["seed"])) == STUDENT):
            del table["seed"]
        _confine_agents(table.get("agents"), folder)
        if parent:
            subject = parent.subject.edit(**_merged(parent.subject, table))
        else:
            subject = Setup(**table) if header.type == "game" else Experiment(**table)
        _check_size(subject)
        with within("show"):
            shown = _read_show(show, parent.show if parent else Show(), subject)
        return cls(subject, shown, _new_name(header.name, earlier), personal)


def runs_code(agent: Agent) -> bool:
    return agent.kind not in AGENTS


def _new_name(name: str, earlier: Mapping[str, Scene]) -> str:
    if name and not name.isidentifier():
        raise FieldError(("name",), f"must be one word, such as three_coins, not {quoted(name)}")
    if name in earlier:
        raise FieldError(("name",), f"an earlier scene is called {name} too")
    return name


def _parent(header: _Header, earlier: Mapping[str, Scene]) -> Scene | None:
    if header.like and header.preset:
        raise FieldError(("preset",), "give either like or preset")
    if header.like:
        if header.like not in earlier:
            raise FieldError(("like",), unknown("earlier scene", header.like, list(earlier)))
        return earlier[header.like]
    if not header.preset:
        return None
    if (name := plain_name(header.preset)) not in (presets := preset_paths()):
        raise FieldError(("preset",), unknown("preset", header.preset, list(presets)))
    return Scene(Experiment.load(presets[name]), Show())


def _merged(subject: Setup | Experiment, changes: dict[str, Any]) -> dict[str, Any]:
    """Keys of [display] change one by one; every other table is replaced whole."""
    if isinstance(subject, Experiment) and isinstance(display := changes.get("display"), dict):
        with within("display"):
            return changes | {"display": subject.display.edit(**display)}
    return changes


def _confine_agents(agents: Any, folder: Path) -> None:
    for number, agent in enumerate(agents if isinstance(agents, list) else ()):
        for key in agent if isinstance(agent, dict) else ():
            if field_name(key) in ("file", "path"):
                with within("agents", number, key):
                    agent[key] = str(inside(folder, str(agent[key])))


def _check_size(subject: Setup | Experiment) -> None:
    if isinstance(subject, Setup):
        return
    points = [subject]
    if sweep := subject.sweep:
        points = [at for vary in sweep.vary for at in subject.points(vary, sweep.scale).values()]
    if (cells := sum(point.cells * len(point.agents) for point in points)) > MOST_SCENE_CELLS:
        raise InputError(
            f"runs × steps × arms adds up to {cells:,}; a scene’s limit is {MOST_SCENE_CELLS:,}"
        )


def _bound_named(name: str, experiment: Experiment) -> str:
    holding = list(dict.fromkeys(one.name for one in bounds(experiment) if not one.refusal))
    for known in holding:
        if plain_name(known) == plain_name(name):
            return known
    choices = "; ".join(holding) or "none does"
    raise FieldError(("bound",), f"must name a bound that holds here: {choices}")


def _read_show(table: Any, inherited: Show, subject: Setup | Experiment) -> Show:
    if not isinstance(table, dict):
        raise InputError("must be a table")
    table = {field_name(key): value for key, value in table.items()}
    hide = table.get("hide", inherited.hide)
    names = hide if isinstance(hide, list | tuple) else str(hide).split(",")
    show = inherited.edit(**table | {"hide": [plain_name(str(name)) for name in names]})
    parts = PARTS["game" if isinstance(subject, Setup) else "experiment"]
    for name in show.hide:
        if name not in parts:
            raise FieldError(("hide",), unknown("part", name, list(parts)))
    if isinstance(subject, Experiment):
        if for_games := [key for key in table if key not in ("hide", "bound")]:
            raise FieldError((for_games[0],), "is for games; an experiment has [display]")
        return show.edit(bound=_bound_named(show.bound, subject)) if show.bound else show
    if show.bound:
        raise FieldError(("bound",), "is for experiments")
    for key, most in (("agent", len(subject.agents)), ("step", subject.budget)):
        if getattr(show, key) > most:
            raise FieldError((key,), f"must be at most {most} in this game")
    return show
