"""The texts that every match of a regex must hold, which let most pages be passed over unread.

This is the only use of Python's private regex parser. Should that change, no text is known, and every page is read.
"""

import re
import warnings
from typing import Any

from tablesift.language.text import squeeze

LARGEST_REGEX = 100_000
"""Compiling unrolls repeats, so `(x{9999}){9999}` would exhaust the memory."""
DEEPEST_GROUP = 30
_MOST_ALTERNATIVES = 32
_NOTHING = frozenset({""})
_parser: Any = getattr(re, "_parser", None)
op: Any = getattr(re, "_constants", None)

Texts = frozenset[str]
Node = tuple[Any, Any]


def required_texts(source: str) -> Texts:
    """Squeezed texts, one of which is in every match; the empty text stands for "unknown".

    Raises `re.error` for an invalid regex, and `OverflowError` for one that is too large.
    """
    try:
        with warnings.catch_warnings(action="ignore"):
            parsed = _parser.parse(source)
        if _unrolled_size(parsed) > LARGEST_REGEX:
            raise OverflowError("it repeats or nests too much")
        return _required(parsed)
    except (AttributeError, LookupError, TypeError):
        return _NOTHING


def _is_repeat(kind: object) -> bool:
    return kind is op.MAX_REPEAT or kind is op.MIN_REPEAT or kind is op.POSSESSIVE_REPEAT


def _required(nodes: list[Node]) -> Texts:
    candidates = []
    run = _NOTHING
    for node in nodes:
        spellings = _spellings(node)
        if spellings is None:
            candidates += [run, _required_inside(node)]
            run = _NOTHING
        else:
            candidates.append(run)
            run = _joined(run, spellings) or spellings
    return max(map(without_redundant, [*candidates, run]), key=lambda texts: (min(map(len, texts)), -len(texts)))


def without_redundant(texts: Texts) -> Texts:
    """A text that holds another one is found whenever that one is."""
    return frozenset(text for text in texts if not any(other != text and other in text for other in texts))


def _required_inside(node: Node) -> Texts:
    kind, value = node
    if kind is op.SUBPATTERN or (_is_repeat(kind) and value[0] > 0):
        return _required(value[-1])
    if kind is op.BRANCH:
        return frozenset().union(*map(_required, value[1]))
    if kind is op.ASSERT:
        return _required(value[1])
    return _NOTHING


def _spellings(node: Node) -> Texts | None:
    """All that the node can match, squeezed; None if that is too much to list."""
    kind, value = node
    if kind is op.LITERAL:
        return frozenset({squeeze(chr(value))})
    if kind is op.AT or (kind is op.CATEGORY and value is op.CATEGORY_SPACE) or kind is op.ASSERT_NOT:
        return _NOTHING
    if kind is op.ASSERT:
        return _NOTHING if "" in _required(value[1]) else None
    if kind is op.IN:
        return _either([_spellings(member) for member in value])
    if kind is op.BRANCH:
        return _either([_sequence(branch) for branch in value[1]])
    if kind is op.SUBPATTERN:
        return _sequence(value[-1])
    if _is_repeat(kind):
        _, most, body = value
        once = _sequence(body)
        if most == 1 or once == _NOTHING:
            return once if value[0] else _either([once, _NOTHING])
    return None


def _sequence(nodes: list[Node]) -> Texts | None:
    run = _NOTHING
    for node in nodes:
        if not (spellings := _spellings(node)) or not (run := _joined(run, spellings)):
            return None
    return run


def _joined(heads: Texts, tails: Texts) -> Texts:
    """Empty if there would be too many."""
    if len(heads) * len(tails) > _MOST_ALTERNATIVES:
        return frozenset()
    return frozenset(head + tail for head in heads for tail in tails)


def _either(choices: list[Texts | None]) -> Texts | None:
    texts = frozenset().union(*filter(None, choices))
    return texts if all(choices) and len(texts) <= _MOST_ALTERNATIVES else None


def _unrolled_size(part: object, depth: int = 0) -> int:
    """Of a parsed regex, or of any part of one."""
    if isinstance(part, _parser.SubPattern):
        return _unrolled_size(part.data, depth + 1) if depth < DEEPEST_GROUP else LARGEST_REGEX + 1
    if not isinstance(part, list | tuple):
        return 1
    if len(part) == 2 and _is_repeat(part[0]):
        least, _, body = part[1]
        return (int(least) + 1) * _unrolled_size(body, depth)
    return sum(_unrolled_size(member, depth) for member in part)
