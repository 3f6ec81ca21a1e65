"""What a fact asks for, and what a document answers."""

from decimal import Decimal
from typing import Literal

from msgspec import Struct

from tablesift.facts.answers import read_choice, read_quantity
from tablesift.facts.prose import comparable
from tablesift.meaning.numbers import POINT, SPACED_COMMA, parse_number
from tablesift.meaning.units import Unit

Kind = Literal["number", "money", "percent", "count", "text", "yes/no"]

_PERCENT = Unit("percent", 0.01)
_UNIT_KINDS: dict[Kind, tuple[str, ...]] = {
    "money": ("money", "per share", "amount"),
    "percent": ("percent", "ratio"),
    "count": ("count", "shares", "amount"),
}


class Answer(Struct, kw_only=True):
    value: Decimal | str | None
    """In base units; 1 or 0 for yes or no. None where the place is found and gives no value that can be trusted."""
    text: str
    """The value as printed."""
    unit: Unit | None = None
    step: Decimal = Decimal(0)
    """What one unit of its last digit is worth."""
    sentence: str = ""
    page: int | None = None
    doubts: tuple[str, ...] = ()
    is_corrected: bool = False

    def agrees_with(self, other: "Answer") -> bool:
        if isinstance(self.value, Decimal) and isinstance(other.value, Decimal):
            return self.value == other.value or abs(self.value - other.value) < max(self.step, other.step)
        one, another = ("".join(filter(str.isalnum, str(answer.value))) for answer in (self, other))
        return one in another or another in one


def quantity_of(text: str) -> Decimal | None:
    """What a user types, in base units: 1200, 11.52%, 5万元."""
    number = parse_number(text)
    return Decimal(number.value) * Decimal(str((number.unit and number.unit.scale) or 1)) if number else None


def kind_of_sample(sample: str) -> Kind:
    text = comparable(sample.strip())
    if read_choice(text, 0, bare=True):
        return "yes/no"
    quantity = read_quantity(text, 0, POINT if "." in text else SPACED_COMMA) or read_quantity(text, 0, POINT)
    if quantity is None:
        return "text" if any(map(str.isalpha, text)) else "number"
    own = quantity.unit and quantity.unit.kind
    return next((kind for kind, units in _UNIT_KINDS.items() if own in units[:2]), "number")


def fits(unit: Unit | None, kind: Kind) -> bool:
    return unit is None or kind not in _UNIT_KINDS or unit.kind in _UNIT_KINDS[kind]


def measured(number: Decimal, text: str, unit: Unit | None, kind: Kind) -> Answer:
    """A figure in base units. Money or a percentage whose unit nothing states has no value, unless it is 0."""
    doubts: tuple[str, ...] = ()
    if unit is None or unit.scale is None:
        if kind == "percent" and abs(number) > 1:
            unit, doubts = _PERCENT, ("it has no % sign, and was taken for a percentage",)
        elif number and (kind in ("money", "percent") or (unit and kind == "number")):
            return Answer(value=None, text=text, unit=unit, doubts=("unknown scale",))
    scale = Decimal(str(unit.scale or 1)) if unit else Decimal(1)
    step = Decimal(1).scaleb(int(number.as_tuple().exponent)) * scale
    return Answer(value=number * scale, text=text, unit=unit, step=step, doubts=doubts)
