"""Of all the places where a document states a fact, the one to believe."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import islice

from tablesift.core.model import Document, PageText, Table
from tablesift.facts.model import Answer
from tablesift.facts.prose import Prose
from tablesift.facts.scales import Scales
from tablesift.facts.sentences import OF_AN_EARLIER_YEAR, Question, find_in_prose, places_of
from tablesift.facts.wording import page_test, wording
from tablesift.meaning.identity import Identity
from tablesift.meaning.numbers import likely_notations
from tablesift.panel.facts.tables import FactTable
from tablesift.panel.model import Datum, describe_unit
from tablesift.panel.names import item_aliases
from tablesift.panel.recipe import Fact, Recipe

_MOST_PLACES = 50
_MOST_MENTIONS = 4


class Finder:
    def __init__(self, document: Document, tables: Sequence[Table], facts: Sequence[Fact], identity: Identity) -> None:
        """Only tables on pages that have some fact's label count, so skipping the other pages changes nothing."""
        has_label = page_test(tuple(text for fact in facts for text in fact.says or fact.maybe))
        pages = has_label.pages(document.texts)
        self._tables = [FactTable(one, identity) for one in tables if not one.pages or not pages.isdisjoint(one.pages)]
        self._prose = Prose(document.texts)
        self._scales = Scales(self._prose)
        self._notation = likely_notations(document.texts)[0]
        self._year = identity.year

    def find(self, fact: Fact, recipe: Recipe) -> Datum | None:
        """The recipe's aliases give the standard form of an answer in words."""
        names = item_aliases(recipe.aliases)
        question = Question(fact.asks_for, list(map(wording, fact.unless)), self._notation, self._year, self._scales)
        fallback = None
        for texts, doubts in ((fact.says, ()), (fact.maybe, ("its wording may mean something a little different",))):
            for found in self._rounds(texts, question, fact.column):
                for answer in found:
                    if isinstance(answer.value, str) and names.knows(answer.value):
                        answer.value = names.resolve(answer.value)
                current = [one for one in found if OF_AN_EARLIER_YEAR not in one.doubts and one.value is not None]
                if current:
                    return _datum(fact, current, doubts)
                fallback = fallback or (_datum(fact, found, doubts) if found else None)
        return fallback

    def mentions(self, fact: Fact) -> tuple[PageText, ...]:
        """The first sentences that have one of its wordings."""
        places = (place for text in (*fact.says, *fact.maybe) for place in places_of(self._prose, wording(text)))
        quoted = (PageText(passage.page, passage.sentence(*found.span())) for passage, found in places)
        return tuple(dict.fromkeys(islice(quoted, _MOST_MENTIONS)))

    def _rounds(self, texts: Sequence[str], question: Question, columns: Sequence[str]) -> Iterator[list[Answer]]:
        """The best evidence first: whole labels in tables, ends of labels, then sentences; each by its wording."""
        wordings = list(map(wording, texts))
        in_tables = [
            [found for table in self._tables for found in table.find(one, question, columns)]
            if one.may_be_label
            else []
            for one in wordings
        ]
        for is_exact in (True, False):
            for labelled in in_tables:
                yield [one.answer for one in labelled if one.answer and one.is_exact is is_exact][:_MOST_PLACES]
        for one, labelled in zip(wordings, in_tables, strict=True):
            # The text of a row with a blank cell would give the figure of the next column.
            blank = {found.page for found in labelled}
            stated = (answer for answer in find_in_prose(self._prose, one, question) if answer.page not in blank)
            yield list(islice(stated, _MOST_PLACES))


def _datum(fact: Fact, found: Sequence[Answer], doubts: tuple[str, ...]) -> Datum:
    first = found[0]
    rivals = [one for one in found if not first.agrees_with(one)] if fact.take != "first" else []
    answer = first if rivals or fact.take == "first" else min(found, key=lambda one: (len(one.doubts), one.step))
    doubts += answer.doubts
    for rival in rivals[:1]:
        doubts += (f"{f'page {rival.page}' if rival.page else 'another place'} says {rival.text}",)
    number = answer.value if isinstance(answer.value, Decimal) else None
    least, most = fact.limits
    if number is not None and ((least is not None and number < least) or (most is not None and number > most)):
        doubts += ("it is outside the range that the rules expect",)
    return Datum(
        number,
        answer.sentence,
        answer.text,
        answer.page,
        is_proved=False,
        sources=(),
        doubts=doubts,
        words=answer.value if isinstance(answer.value, str) else "",
        unit=describe_unit(answer.unit)[0],
        is_corrected=answer.is_corrected,
    )
