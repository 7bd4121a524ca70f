"""The arithmetic of lessons. Python's parser reads it; only what is listed here is carried out.

There are no loops and no definitions, and a formula is short, so it ends quickly.
"""

import ast
import functools
import inspect
import warnings
from collections.abc import Callable
from typing import Any, Protocol

import numpy as np

from ...errors import InputError
from ...text.typed import quoted

LONGEST_EXPRESSION = 400
#: A number, a truth value, a list of either, or a name in quotes.
Value = Any

_OPERATORS: dict[type, Callable[..., Value]] = {
    ast.Add: np.add,
    ast.Sub: np.subtract,
    ast.Mult: np.multiply,
    ast.Div: np.divide,
    ast.Pow: np.power,
    ast.Mod: np.mod,
    ast.USub: np.negative,
    ast.UAdd: np.positive,
    ast.Not: np.logical_not,
    ast.And: np.logical_and,
    ast.Or: np.logical_or,
    ast.Lt: np.less,
    ast.LtE: np.less_equal,
    ast.Gt: np.greater,
    ast.GtE: np.greater_equal,
    ast.Eq: functools.partial(np.isclose, rtol=1e-9, atol=1e-12),
    ast.NotEq: lambda a, b: ~np.isclose(a, b, rtol=1e-9, atol=1e-12),
}
_SHAPES = (ast.BinOp, ast.UnaryOp, ast.BoolOp, ast.Compare, ast.IfExp, ast.List, ast.Subscript)
_LEAVES = (ast.Constant, ast.Name, ast.Load, ast.Call, ast.keyword, ast.Attribute)
_SPELLINGS = str.maketrans(
    {"^": "**", "−": "-", "×": "*", "·": "*", "≤": "<=", "≥": ">=", "“": '"', "”": '"'}
)


class Scope(Protocol):
    def value(self, name: str) -> Value: ...

    def function(self, name: str, scene: str | None) -> Callable[..., Value]: ...


@functools.lru_cache(maxsize=2048)
def parse(text: str) -> ast.expr:
    if len(text) > LONGEST_EXPRESSION:
        raise InputError(f"{quoted(text)} is longer than {LONGEST_EXPRESSION} characters")
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(" ".join(text.translate(_SPELLINGS).split()), mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise InputError(f"cannot read the expression {quoted(text)}") from None
    for node in ast.walk(tree):
        if isinstance(node, ast.Tuple):
            raise InputError(f"{quoted(text)}: write decimals with a point, and lists as [1, 2]")
        if not isinstance(node, (*_SHAPES, *_LEAVES, *_OPERATORS)):
            raise InputError(f"{quoted(text)} holds more than the arithmetic that lessons have")
    return tree


def evaluate(text: str, scope: Scope) -> Value:
    try:
        with np.errstate(all="ignore"):
            return _value(parse(text), scope)
    except InputError:
        raise
    except (ArithmeticError, ValueError, TypeError, IndexError, RecursionError):
        raise InputError(
            f"cannot work out {quoted(text)}: look at the lengths of lists and the ranges of values"
        ) from None


def compared(text: str, scope: Scope) -> list[Value]:
    """Both sides of each comparison in an expression, to show why it is false."""
    sides: list[ast.expr] = []
    for node in ast.walk(parse(text)):
        match node:
            case ast.Compare(left=first, comparators=rest):
                sides += [first, *rest]
            case ast.Call(func=ast.Name(id="near"), args=arguments):
                sides += arguments[:2]
    return [evaluate(ast.unparse(side), scope) for side in sides]


def index_from(number: Value, count: int, what: str) -> int:
    """Lessons count from 1; this is the index from 0."""
    if isinstance(number, str) or np.ndim(number) or number % 1 or not 1 <= number <= count:
        given = f"{number:g}" if isinstance(number, float) else quoted(str(number))
        raise InputError(f"{what} must be a whole number from 1 to {count}, not {given}")
    return int(number) - 1


def _value(node: ast.expr, scope: Scope) -> Value:
    match node:
        case ast.Constant(value=str() | bool() as literal):
            return literal
        case ast.Constant(value=int() | float() as number):
            return float(number)
        case ast.Name(id=name):
            return scope.value(name)
        case ast.List(elts=items):
            return np.array([float(_value(item, scope)) for item in items])
        case ast.Subscript(value=listed, slice=index):
            values = _value(listed, scope)
            return values[index_from(_value(index, scope), len(values), "a place in this list")]
        case ast.IfExp(test=test, body=then, orelse=otherwise):
            return _value(then if _value(test, scope) else otherwise, scope)
        case ast.Call():
            return _call(node, scope)
    return _operation(node, scope)


def _operation(node: ast.expr, scope: Scope) -> Value:
    def apply(operator: ast.AST, *operands: Value) -> Value:
        return _OPERATORS[type(operator)](*(np.asarray(operand, float) for operand in operands))

    match node:
        case ast.UnaryOp(op=operator, operand=operand):
            return apply(operator, _value(operand, scope))
        case ast.BinOp(left=left, op=operator, right=right):
            return apply(operator, _value(left, scope), _value(right, scope))
        case ast.BoolOp(op=operator, values=parts):
            truths = (_value(part, scope) for part in parts)
            return functools.reduce(functools.partial(apply, operator), truths)
        case ast.Compare(left=first, ops=operators, comparators=rest):
            sides = [_value(side, scope) for side in (first, *rest)]
            return functools.reduce(np.logical_and, map(apply, operators, sides, sides[1:]))
    raise InputError(f"{quoted(ast.unparse(node))} is not a number")


def _call(node: ast.Call, scope: Scope) -> Value:
    match node.func:
        case ast.Name(id=name):
            function = scope.function(name, None)
        case ast.Attribute(value=ast.Name(id=scene), attr=name):
            function = scope.function(name, scene)
        case _:
            raise InputError(f"{quoted(ast.unparse(node.func))} is not a function")
    given = [_value(argument, scope) for argument in node.args]
    named = {str(keyword.arg): _value(keyword.value, scope) for keyword in node.keywords}
    try:
        return function(*given, **named)
    except TypeError:  # looking at the signature first would take longer than most calls
        signature = inspect.signature(function)
        try:
            signature.bind(*given, **named)
        except TypeError:
            raise InputError(f"write it as {name}({', '.join(signature.parameters)})") from None
        raise
