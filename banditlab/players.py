"""Which colour each agent has, by number, so that it keeps it in every view. The user is 0."""

from collections.abc import Sequence

from .agents import MAIN_AGENTS, Agent

#: The colours that are not a main agent's, those least like them first.
SPARE = (7, 4, 9, 6, 5, 8, 10, 11)
#: The pairs that are hard to tell apart on one chart, in the light theme or in the dark.
ALIKE = (
    *({1, 5}, {1, 8}, {1, 10}, {2, 6}, {2, 11}, {3, 9}, {4, 8}),
    *({4, 10}, {4, 11}, {5, 9}, {6, 11}, {9, 10}, {10, 11}),
)
_OWN = {agent.kind: player for player, agent in enumerate(MAIN_AGENTS, 1)}
#: By an agent's place: the colour that it already has, if any.
Colours = tuple[int | None, ...]


def players(agents: Sequence[Agent], given: Colours = ()) -> list[int]:
    """Unless colours are `given`, a main kind's own goes to its default agent, or its first."""
    kept = [*given, *[None] * len(agents)][: len(agents)]
    own = {kind: player for kind, player in _OWN.items() if player not in kept}
    claimed = list(kept)
    for place in sorted(range(len(agents)), key=lambda place: not _usual(agents[place])):
        claimed[place] = claimed[place] or own.pop(agents[place].kind, None)
    free = [player for player in (*SPARE, *own.values()) if player not in kept]
    shown = [player for player in claimed if player]
    for place in (place for place, player in enumerate(claimed) if not player):
        shown.append(chosen := min(free or SPARE, key=lambda one: _clashes(one, shown)))
        claimed[place] = chosen
    return [player for player in claimed if player]


def followed(old: Sequence[Agent], given: Colours, new: Sequence[Agent]) -> Colours:
    """The colours that stay with their agents when one is changed, added or removed."""
    had = list(zip(old, players(old, given), strict=True))
    if len(old) == len(new):
        return tuple(c if a.kind == b.kind else None for (a, c), b in zip(had, new, strict=True))
    found = (next((pair for pair in had if pair[0] == agent), None) for agent in new)
    return tuple(had.pop(had.index(pair))[1] if pair else None for pair in found)


def cast(scenes: Sequence[Sequence[Agent]]) -> list[Colours]:
    """Colours for scene after scene: an agent keeps its own, unlike those that it meets.

    Only if no unused colour will do does one pass on, from the agent that leaves first.
    """
    named: dict[tuple[str, str], Agent] = {}
    roles = [_roles(agents, named) for agents in scenes]
    last = {role: number for number, scene in enumerate(roles) for role in scene}
    colours: dict[tuple[Agent, int], int] = {}
    for kind in MAIN_AGENTS:
        alike = [role for role in last if role[0].kind == kind.kind]
        if alike:
            colours[(kind(), 0) if (kind(), 0) in alike else alike[0]] = _OWN[kind.kind]
    # Those in crowded scenes choose first, while there are still colours unlike each other.
    for role in dict.fromkeys(
        one for scene in sorted(roles, key=len, reverse=True) for one in scene
    ):
        needed_until = dict.fromkeys((*SPARE, *_OWN.values()), -1)
        for other, colour in colours.items():
            needed_until[colour] = max(needed_until[colour], last[other])
        beside = [
            colours[one] for scene in roles if role in scene for one in scene if one in colours
        ]
        ranks = {one: (_clashes(one, beside), until) for one, until in needed_until.items()}
        colours.setdefault(role, min(ranks, key=ranks.__getitem__))
    return [tuple(colours[role] for role in scene) for scene in roles]


def _clashes(colour: int, others: Sequence[int]) -> tuple[int, int]:
    """How many of the others are the same colour, and how many are like it."""
    return others.count(colour), sum({colour, other} in ALIKE for other in others)


def _usual(agent: Agent) -> bool:
    return any(_unlabelled(agent) == kind() for kind in MAIN_AGENTS)


def _unlabelled(agent: Agent) -> Agent:
    return agent.model_copy(update={"label": None})


def _roles(agents: Sequence[Agent], named: dict[tuple[str, str], Agent]) -> list[tuple[Agent, int]]:
    """An agent is known by its parameters, or by a label met before. A twin is another agent."""
    plain = [named.setdefault((a.kind, a.label), _unlabelled(a)) if a.label else a for a in agents]
    return [(agent, plain[:place].count(agent)) for place, agent in enumerate(plain)]
