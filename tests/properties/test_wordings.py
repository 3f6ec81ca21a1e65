from decimal import Decimal

from hypothesis import given
from hypothesis import strategies as st

from tablesift.core.model import PageText
from tablesift.facts.prose import Prose
from tablesift.facts.scales import Scales
from tablesift.facts.sentences import Question, find_in_prose
from tablesift.facts.wording import wording
from tablesift.meaning.numbers import POINT
from tests.properties.quick import quick

PIECES = [
    "员工",
    "人",
    "{}",
    "{5%}",
    "…",
    "(",
    ")",
    "[",
    "]",
    "|",
    "1,200",
    "5",
    "万元",
    " ",
    "had",
    "число",
    "\\",
    "，",
    "☑是",
]
texts = st.lists(st.sampled_from(PIECES), max_size=8).map("".join)


def answers(says, text, kind):
    prose = Prose([PageText(1, text)])
    return list(find_in_prose(prose, wording(says), Question(kind, (), POINT, 2020, Scales(prose))))


@quick(400)
@given(texts, texts, st.sampled_from(["number", "money", "text", "yes/no"]))
def test_a_wording_is_refused_or_gives_answers_that_the_text_holds(says, text, kind):
    for answer in [] if wording(says).flaw else answers(says, text, kind):
        assert all(part in "".join(text.split()) for part in "".join(answer.text.split()).split(";"))


@quick(300)
@given(st.integers(1, 10**11), st.integers(0, 40))
def test_an_amount_is_right_or_missing_wherever_the_line_breaks(cents, at):
    amount = Decimal(cents) / 100
    text = f"报告期内研发投入为{amount:,.2f}万元，较上年增长。"
    found = answers("研发投入", f"{text[:at]}\n{text[at:]}", "money")
    assert [one.value for one in found] in ([], [amount * 10_000])
    assert found or text[at - 1 : at + 1].isdigit()
