"""The texts that every match of a regex must hold, which let most pages be passed over unread."""

from re import _constants as op  # type: ignore[attr-defined]
from typing import Any

from tablesift.text import squeeze

_MOST_ALTERNATIVES = 32
_NOTHING = frozenset({""})
REPEATS = (op.MAX_REPEAT, op.MIN_REPEAT, op.POSSESSIVE_REPEAT)

Texts = frozenset[str]
Node = tuple[Any, Any]


def required_texts(nodes: list[Node]) -> Texts:
    """Squeezed texts, one of which is in every match of the parsed regex. The empty text stands for "unknown"."""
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
    if kind is op.SUBPATTERN or (kind in REPEATS and value[0] > 0):
        return required_texts(value[-1])
    if kind is op.BRANCH:
        return frozenset().union(*map(required_texts, value[1]))
    if kind is op.ASSERT:
        return required_texts(value[1])
    return _NOTHING


def _spellings(node: Node) -> Texts | None:
    """All that the node can match, squeezed; None if that is too much to list."""
    kind, value = node
    if kind is op.LITERAL:
        return frozenset({squeeze(chr(value))})
    if kind is op.AT or (kind is op.CATEGORY and value is op.CATEGORY_SPACE) or kind is op.ASSERT_NOT:
        return _NOTHING
    if kind is op.ASSERT:
        return _NOTHING if "" in required_texts(value[1]) else None
    if kind is op.IN:
        return _either([_spellings(member) for member in value])
    if kind is op.BRANCH:
        return _either([_sequence(branch) for branch in value[1]])
    if kind is op.SUBPATTERN:
        return _sequence(value[-1])
    if kind in REPEATS:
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
