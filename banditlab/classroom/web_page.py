"""A challenge as one web page. All its rewards are worked out here; the page looks them up."""

import base64
import hashlib
import html
import json
from string import Template
from typing import Any

import numpy as np

from banditlab.resources import resource_path

from ..errors import Cancelled, StoppedError, never
from ..play.machine import Machine
from ..play.setup import Setup
from ..play.storage.codes import bytes_of
from ..text.words import sentence
from .comparison import agents_games
from .result_codes import AIDS, LONGEST_NAME


def web_page(setup: Setup, art: dict[str, Any] | None = None, cancelled: Cancelled = never) -> str:
    """`art` is the story's pictures, which need Qt to draw: see ui/classroom/web_page.py."""
    machine, words, tale = Machine.of(setup), setup.words, setup.tale
    rows = []
    for pull in range(setup.budget):
        if cancelled():
            raise StoppedError
        rows.append(machine.rewards(pull, np.full(machine.arms, pull)))
    rewards = np.array(rows) * words.shown(1)
    games = agents_games(setup, machine, cancelled)
    totals = {setup.names[at]: game.total for at, game in games.items()}
    facts = {
        "challenge": list(bytes_of(setup)),
        "arms": machine.arms,
        "budget": setup.budget,
        "byStep": machine.by_step,
        "rivals": [[name, words.shown(total)] for name, total in totals.items()],
        "restartBit": 1 << AIDS.index("restart"),
        "longestName": LONGEST_NAME,
        "story": setup.story,
        "results": tale.results,
        "binary": bool(words.outcomes),
        "totalHeading": tale.total_heading,
        "words": {
            "arm": sentence(words.arm_noun),
            "outcomes": words.outcomes,
            **{
                name: getattr(words, name)
                for name in ("pull", "pulls", "paid", "unit", "minimise", "signed", "decimals")
            },
        },
    }
    if machine.contexts is not None:
        context, xs = words.context, machine.contexts[:, 0].tolist()
        facts["contexts"] = {
            "news": [context.told(x) for x in xs],
            "phrases": [context.at([x]) for x in xs],
            "places": [round((x + 1) / 2, 3) for x in xs],
            "ticks": [context.tick(x) for x in (-1, 0, 1)],
        }
    parts = {name: _resource(name) for name in ("page.css", "code.js", "chart.js", "page.js")}
    return Template(_resource("page.html")).substitute(
        title=html.escape(tale.title),
        invitation=html.escape(tale.on_a_phone or tale.invitation),
        budget=words.pulls_of(setup.budget),
        chart=html.escape(tale.paid_heading),
        style=parts.pop("page.css"),
        script="\n".join(parts.values()),
        art=json.dumps(art or {}).replace("<", r"\u003c"),
        sealed=_sealed(json.dumps(facts).encode(), rewards.astype(">f8").tobytes()),
    )


def _resource(name: str) -> str:
    return resource_path("web", name).read_text(encoding="utf-8")


def _sealed(facts: bytes, rewards: bytes) -> str:
    """Scrambled, so that View Source shows nothing. A programmer can undo it: the page has to."""
    plain = len(facts).to_bytes(4) + facts + rewards
    key = hashlib.sha256(plain).digest()[:16]
    data = np.frombuffer(plain, np.uint8) + np.resize(np.frombuffer(key, np.uint8), len(plain))
    return base64.b64encode(key + data.cumsum(dtype=np.uint8).tobytes()).decode()
