"""What students call their methods and arguments."""

import re
from collections.abc import Mapping
from typing import Any

# Names are matched in lower case, without underscores. Earlier patterns are preferred.
ARM = "(arm|action|bandit|machine|lever|option|choice)"
CHOOSING = (
    "choose",
    f"(choose|select|pick|get|take|sample|next|decide|recommend)(an|next)?{ARM}|givepull",
    "act|select|pick|decide|action|recommend|agentstep",
    f"(choose|select|pick).*|(pull|play|draw|make){ARM}?|policy|predict|sample|step|call",
    "choice",
)
LEARNING = (
    "update",
    "learn|observe|(get|give|receive|observe|record|set|process|add|register)(reward|feedback)",
    "(update|learn|observe|record).*|feedback|tell|train|fit|partialfit|reward|.*update|step",
)
WHOLE_GAME = f"(run|simulate|train|experiment).*|(pull|play|take){ARM}?|step"
STARTING = ("agentinit", "initiali[sz]e|init|setup", "reset|restart|start|startgame")
_ROLES = {
    "arms": "[kn]|arms|actions|bandits|machines|(n|nb|no|k|num|number)(of)?"
    f"{ARM}s?|karmed|{ARM}s?(count|size|dim|num|n)|getn|get(n|num){ARM}s|size",
    "rng": ".*rng|gen|.*generator|(np)?rand(om)?(state|gen)?|rs",
    "seed": "(random|rng)?seed",
    "horizon": "t|(time)?horizon|budget|(n|num|max|total)?(time)?(steps|rounds|trials|pulls|iters?)"
    "|(n|num|max)?iterations",
    "problem": "bandit|env|environment|problem|mab|testbed|actionspace",
    "name": "name|label",
    "table": "counts|values|qvalues",
}
CALL_ROLES = {
    "reward": "r|rew|.*reward.*|payoff|payout|outcome|result|feedback|success|win|won",
    "arms": f"k|(n|num){ARM}s",
    "arm": f"a|i|idx|index|(chosen|selected|last|prev|previous|pulled)?{ARM}(index|idx|id|taken)?",
    "t": "t|n|time|(time|current)?step|round|iteration|trial|turn",
    "rng": _ROLES["rng"],
    "nothing": "s|(next|new)?(state|obs|observation)|info|done|terminal|terminated",
    "context": "x|xt|ctx|(context|features?)(vector)?",
}
#: The constructor's argument for their number, in a class that asks for the context.
FEATURES = "d|(n|num)?(features|dims?|dimensions?)|(context|features?)(dim|dimension|size|length)"
#: What a setting with no default starts at, and the range of its slider.
_USUAL = {
    "e|eps|epsilon": (0.1, 0.0, 1.0),
    "alpha|lr|learningrate|stepsize": (0.1, 0.01, 1.0),
    "c|ucbc|confidence(level)?|exploration(constant|coefficient|weight)?": (2.0, 0.0, 5.0),
    "q0|q1|initial(q|value|estimate)?s?|init(q|value)|priormean|mu0": (0.0, -5.0, 10.0),
    "tau|temp|temperature|sigma0?|noise|prior(sd|std|var)": (1.0, 0.05, 5.0),
    "delta": (0.01, 0.001, 0.5),
}


def usual(name: str) -> tuple[Any, float, float]:
    """A setting's usual value (`...` if it has none), and the range worth exploring."""
    return next((row for names, row in _USUAL.items() if matches(names, name)), (..., 0, 0))


def matches(pattern: str, name: str) -> bool:
    return bool(re.fullmatch(pattern, name.replace("_", "").lower()))


def role_of(name: str, roles: Mapping[str, str] = _ROLES) -> str:
    return next((role for role, pattern in roles.items() if matches(pattern, name)), "")
