"""What an expression rests on, found without working it out."""

import re
from collections.abc import Iterator
from unicodedata import normalize

from ..format.lesson import Context, Definition
from ..format.scenes import Scene
from .functions import DRAWS, FUNCTIONS

#: A name in an expression, the scene in front of it, and the bracket of a call.
_NAME = re.compile(r"(?:([^\W\d]\w*)\.)?\b([^\W\d]\w*)\s*(\(?)")
_NEED_NO_SCENE = {*FUNCTIONS, *DRAWS, "and", "or", "not", "if", "else"}


def calls(expression: str) -> list[tuple[str, str]]:
    """The functions that it calls, each after the name of its scene, if it gives one."""
    return [(scene, name) for scene, name, call in _NAME.findall(expression) if call]


def references(
    expressions: list[str], context: Context
) -> Iterator[tuple[str, Definition | Scene]]:
    """The named numbers and the scenes that expressions rest on, however indirectly."""
    followed, waiting = set[Definition](), [(expression, context) for expression in expressions]
    while waiting:
        expression, context = waiting.pop()
        for scene_name, name, call in _NAME.findall(expression):
            if not call and (definition := context.numbers.get(normalize("NFKC", name))):
                if definition not in followed:
                    followed.add(definition)
                    waiting.append((definition.expression, definition.context))
                    yield name, definition
                continue
            scene = context.scenes.get(scene_name) if scene_name else context.scene
            asks_scene = name not in _NEED_NO_SCENE if call else name in ("k", "T")
            if scene and (scene_name or asks_scene):
                yield scene_name, scene
