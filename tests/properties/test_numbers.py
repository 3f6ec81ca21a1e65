from decimal import Decimal

from hypothesis import example, given
from hypothesis import strategies as st

from tablesift.meaning.numbers import COMMA, POINT, SPACED_COMMA, is_number, parse_number
from tablesift.readers.sheets.number_formats import shower
from tests.properties.quick import quick

NOTATIONS = [(POINT, ".", ","), (POINT, ".", ""), (COMMA, ",", "."), (SPACED_COMMA, ",", "\u00a0")]
NUMBER_PIECES = [*",. -−()%$¥eE+×x'*²⁻０，．万元注/\n٣", "10", "руб", "million"]
FORMAT_PIECES = [*'0#?.,%;/ @"\\_*[]-eEymdhs12', "E+", "[>5]", "[h]", "AM/PM", "General", "[$-419]"]


@quick(400)
@given(
    st.integers(-(10**13), 10**13),
    st.integers(0, 3),
    st.sampled_from(NOTATIONS),
    st.sampled_from([("-{}", "{}"), ("({})", "+{}"), ("−{}", "¥{}"), ("$({})", "${}")]),
    st.sampled_from(["", "%", "²", "*", "注1"]),
)
def test_any_printed_number_reads_back(whole, decimals, style, signs, suffix):
    number, (notation, mark, separator) = Decimal(whole).scaleb(-decimals), style
    digits = f"{abs(number):,f}".translate({ord(","): separator, ord("."): mark})
    assert Decimal(parse_number(signs[number >= 0].format(digits) + suffix, notation).value) == number


@quick(800)
@given(st.lists(st.text("0123456789", min_size=1, max_size=3) | st.sampled_from(NUMBER_PIECES), max_size=6))
@example(["1,234.5"])
@example(["1e999"])
def test_any_text_gives_a_finite_decimal_or_nothing(pieces):
    text = "".join(pieces)
    for notation in (POINT, COMMA, SPACED_COMMA):
        number = parse_number(text, notation)
        if notation.is_plain(text):
            assert number.value == text.replace(notation.separator, "").replace(notation.mark, ".")
        if number:
            assert is_number(text) and number.value.isascii() and Decimal(number.value).is_finite()


@quick(600)
@given(st.lists(st.sampled_from(FORMAT_PIECES), max_size=9), st.sampled_from([-1.5, 0.004, 45366.2]) | st.floats())
def test_any_format_shows_any_number(pieces, number):
    text, value = shower("".join(pieces))(number)
    assert isinstance(text, str) and (value is None or Decimal(value).is_finite())
