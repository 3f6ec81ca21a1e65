import random

import pytest

from tablesift.core.errors import Status, UnreadableError
from tablesift.language.text import fold, squeeze
from tablesift.rules import pattern as patterns
from tablesift.rules.pattern import Pattern


@pytest.mark.parametrize(
    ("pattern", "line"),
    [
        ("合并资产负债表", "1、合 并 资 产\n负债表"),
        ("(一) 员工情况", "（一）员工情况"),
        ("*ST", "关于＊ＳＴ股票"),
        ("（续）$", "利润表 (续)"),
        (r"第\d+节 财务报告", "第１２节　财务报告"),
        (r"合并\s+利润表$", "合并  利润表"),
        ("合并 *利润表$", "合并利润表"),
        ("Balance +Sheets?$", "BALANCE   SHEET"),
        ("^Таблица [０-９]", "ТАБЛИЦА 4"),
        ("^[A-Z]{3}$", "abc"),
        ("Balance Sheet", "Consolidated Balance Shee t"),
        ("Straße.", "STRASSEN"),
        (r"\（续\）$", "表（续）"),
        ("a{e<=1}.", "a{e<=1}b"),
    ],
)
def test_matches(pattern, line):
    assert Pattern(pattern).found_in(fold(line))


@pytest.mark.parametrize(
    ("pattern", "line"),
    [
        ("利润表（续）", "利润表续"),
        ("利润表？", "利润"),
        ("合并 *利润表$", "合利润表"),
        ("net income$", "netincome"),
        ("^(?!.*母公司).*利润表", "母 公司利润表"),
        ("*ST", "ST"),
        (r"^\D+$", "123"),
    ],
)
def test_does_not_match(pattern, line):
    assert not Pattern(pattern).found_in(fold(line))


@pytest.mark.parametrize(
    ("pattern", "literals"),
    [
        ("合并 利润表", {"合并利润表"}),
        (r"^\d+(合并)?资产负债表$", {"资产负债表"}),
        (r"前(十|10)名\s*股东", {"前十名股东", "前10名股东"}),
        ("Balance sheets?", {"balancesheet"}),
        ("利润表|损益表", {"利润表", "损益表"}),
        ("(?=.*现金流量)表", {"现金流量"}),
        (r"利润表|\d+", set()),
        ("(利润表)?", set()),
    ],
)
def test_required_texts_are_tight(pattern, literals):
    assert set(Pattern(pattern).literals) - {squeeze(pattern)} == literals - {squeeze(pattern)}
    assert bool(Pattern(pattern).literals) == bool(literals)


SYNTAX = r"( ) ( ) (?: (?= (?! (?<= (?<! (?> (?x) | | * + ? ? *? {2} {0,1} {0} { } [ ] [ab] [^a] [表 ] [a-b]"
ESCAPES = r". ^ $ \s \s* \S \d \b \1 \ \n -"
PIECES = (*"ab表资Ａя １（）…ß", *SYNTAX.split(), *ESCAPES.split())


def test_any_pattern_loads_and_no_match_lacks_its_required_texts():
    rng, matches = random.Random(1), 0
    for _ in range(2500):
        pattern = Pattern("".join(rng.choices(PIECES, k=rng.randint(1, 7))))
        literals, pattern.literals = pattern.literals, ()
        for _ in range(25):
            line = "".join(rng.choices("aAb表资Я 1(（)ß\n", k=rng.randint(1, 6)))
            if literals and pattern.found_in(fold(line)):
                matches += 1
                assert any(literal in squeeze(line) for literal in literals), (pattern.text, line)
    assert matches > 1000


def test_a_runaway_regex_is_stopped_and_named(monkeypatch):
    monkeypatch.setattr(patterns, "SECONDS_A_SEARCH", 0.01)
    with pytest.raises(UnreadableError, match=r"\(a\|aa\)\+\$") as raised:
        Pattern("(a|aa)+$").found_in("a" * 80 + "!")
    assert raised.value.status is Status.TIMED_OUT


@pytest.mark.parametrize("text", ["((x{9999}){9999}){9999}", "(((x{999}){999}){999})?", "(" * 900 + ")" * 900])
def test_a_regex_too_large_to_compile_is_text(text):
    assert Pattern(text).flaw
    assert Pattern(text).found_in(text)


def test_without_pythons_private_parser_a_regex_still_matches_and_no_page_is_skipped(monkeypatch):
    monkeypatch.setattr("tablesift.rules.literals._parser", None)
    wanted = Pattern("balance (sheet|statement)")
    assert wanted.found_in("the balance sheet")
    assert not wanted.found_in("the cash book")
    assert wanted.literals == ()
