"""The lines around a table: which is its caption, which are asides, which are notes."""

import re
from collections.abc import Sequence
from functools import lru_cache

from tablesift.language.kinds import numbering
from tablesift.language.text import fold, is_cjk, join_lines
from tablesift.language.words.captions import (
    APPLICABLE,
    CHINESE_TABLE,
    COMPANY,
    CONTINUED,
    CONTINUED_TABLE,
    CONTINUED_TRACE,
    CONTINUED_UNBRACKETED,
    NOTE,
    QUESTION,
    REPORTING_ENTITY,
    SAYS_WHEN,
    SENTENCE_AFTER_NUMBER,
    STATEMENT_TITLE,
    TABLE_WORD,
    TABLE_WORD_INITIALS,
    TICK_BOX,
    UNFINISHED_TITLE,
    YES_OR_NO,
)
from tablesift.language.words.layout import CHART_WORD, CHINESE_NUMERAL
from tablesift.language.words.periods import DATE_WORDS
from tablesift.language.words.units import ORGANISATION_LABEL
from tablesift.meaning.units import find_unit

# In characters.
_LONGEST_ASIDE = 200
_LONGEST_MARK = 60
_OPENING = 12
_NOTE_OPENING = 40
# In Latin letters; a Chinese character counts three.
_WRAPPING_CAPTION = 40
_WRAPPING_NOTE = 72
_FULL_LINE = 96
_LONGEST_TITLE = 120
_LONGEST_LINE = 240
WRAPPED_CAPTION_LINES = 3
"""After the first. Only the layout can tell that more lines are one caption."""

_NUMBER = rf"(?:[a-zа-я][.-]?)?\d+(?:[.\-–—]\d+)*(?:[a-z]\b)?|[ivxl]+\b|[a-zа-я](?=[.:]|$)|{CHINESE_NUMERAL}"
_numbered = re.compile(rf"(?:{TABLE_WORD})(?!s) ?(?:no\.? ?)?(?:{_NUMBER})( ?)(.*)").match
is_chart_caption = re.compile(rf"(?:{CHART_WORD}) ?[A-Z]{{0,2}}\d[\d.\-a-z]*(?:$|[.:|]| [^a-zа-я])").match
_opens_sentence = re.compile(rf"[,;)、]|{SENTENCE_AFTER_NUMBER}").match
_may_be_numbered = re.compile(rf"\s*{TABLE_WORD_INITIALS}").match
_CONTINUATION = re.compile(
    rf"\s*[(（\[]\s*(?:{CONTINUED})\s*(?:\d*|{CHINESE_NUMERAL})\s*[)）\]]"
    rf"|^\s*(?:{CONTINUED_TABLE})(?:\s*(?:[a-zа-я]\.?)?\d+(?:[.\-–]\d+)*)?[\s:：.–—-]*"
    rf"|(?:^|\s*[-–—－,.:]+\s*|(?<=\d)\s+|\s+(?={CONTINUED_UNBRACKETED}))(?:{CONTINUED})[\s:：]*$",
    re.IGNORECASE,
)
_continues_number = re.compile(rf"\s*(?:{CONTINUED_TABLE})\s*(?:[a-zа-я]\.?)?\d", re.IGNORECASE).match
_may_continue = re.compile(CONTINUED_TRACE).search
_is_note = re.compile(rf"[(\[]?(?:{NOTE})|[*†‡]+ ?\S").match
_is_marked = re.compile(r"[¹²³⁴-⁹ᵃ-ᵛ]|[①-⑳](?:.*。|.{30})").match
_is_numbered_note = re.compile(r"[(（\[]?(?:\d{1,2}|[a-z])[)）\].、]?\s?\D").match
_is_footnote = re.compile(r"\(?\d\) ?[A-ZА-Я].*\.").fullmatch
_ORGANISATION = re.compile(f"{ORGANISATION_LABEL}[:(].*")
_DATE_OR_TICK = re.compile(f"{TICK_BOX}|{DATE_WORDS}")
_says_when = re.compile(SAYS_WHEN).search
_is_only_figures = re.compile(r"[\d\W_]*").fullmatch
_is_tick_line = re.compile(f"(?:{TICK_BOX}|{APPLICABLE}){{2}}").fullmatch
_find_answer = re.compile(YES_OR_NO).search
_names_entity = re.compile(f"^(?:{REPORTING_ENTITY})|{COMPANY}").search
_names_statement = re.compile(STATEMENT_TITLE).search
_is_unfinished_title = re.compile(UNFINISHED_TITLE).search
_is_subheading = re.compile(r"[(（]\w{1,3}[)）]").match
_is_dotted_date = re.compile(r"(?:19|20)\d\d[-./]\d\d?[-./]\d\d?|\d\d?[./]\d\d?[./](?:19|20)\d\d").fullmatch
_opens_in_lower_case = re.compile(r"[a-zа-я]{2}[a-zа-я ]").match
_ends_sentence = re.compile(r"[。；;，,！？]$|[^\W\d]{2}[.!?]$|[\d%)]\.$").search


@lru_cache(maxsize=8192)
def is_aside(line: str) -> bool:
    """Whether the line gives only a unit, a date, the 编制单位 or a 适用 tick box."""
    if len(line) > _LONGEST_ASIDE:
        return False
    statement = find_unit(line)
    rest = fold(line.replace(statement.text, "") if statement else line)
    if _is_tick_line(rest) or _is_dotted_date(rest):
        return True
    unnamed = _ORGANISATION.sub("", rest)
    is_telling = statement is not None or unnamed != rest
    if not is_telling and not _says_when(rest):
        return False
    remainder = _DATE_OR_TICK.sub("", unnamed)
    return (is_telling or remainder != rest) and bool(_is_only_figures(remainder))


def is_numbered_caption(line: str) -> bool:
    """表 1, Table 1, Таблица 1 and the like, but not a sentence that merely opens so."""
    found = _numbered(fold(line[:_LONGEST_ASIDE])) if _may_be_numbered(line) else None
    if found is None:
        return False
    rest = found[2]
    if is_cjk(rest):
        # A space after the number sets a title off: 表1 中国人口, against 表1中的数据.
        set_off = re.search(rf"(?:\d|{CHINESE_NUMERAL})\s", line[:_OPENING])
        if not set_off and not any(map(str.isdigit, found[0][: found.start(2)])) and rest[0].isalnum():
            return False
        return not line.rstrip().endswith("。") and not (_opens_sentence(rest) and (not set_off or "," in rest))
    # A title opens with a capital: "Table 2 Reports filed", against "Table 2 reports the results".
    return not (_opens_sentence(rest) and rest[:_OPENING] in line)


def is_note(line: str) -> bool:
    return bool(_is_marked(line) or _is_note(fold(line[:_NOTE_OPENING])))


def is_continuation(line: str) -> bool:
    return bool(_may_continue(line) and _CONTINUATION.search(line[-_LONGEST_ASIDE:]))


def is_only_continuation(line: str) -> bool:
    return len(line) < _LONGEST_MARK and is_continuation(line) and not without_continuation(line)


def repeats_number(line: str) -> bool:
    """Whether it says that a numbered table goes on: 续表3, Table 2 (continued), Продолжение таблицы 4."""
    return is_continuation(line) and (is_numbered_caption(line) or bool(_continues_number(line)))


def without_continuation(line: str) -> str:
    """The line without its mark; 续表 3 and Продолжение таблицы 3 go whole, number included."""
    return _CONTINUATION.sub("", line).strip() if is_continuation(line) else line.strip()


def find_caption(lines_above: Sequence[str]) -> str | None:
    """The numbered caption just above the table, with its wrapped lines; else the title above it.

    Asides, tick-box questions and a company's name may stand between a title and its table.
    """
    lines: list[str] = []
    for at, line in reversed(list(enumerate(lines_above))):
        if is_numbered_caption(line):
            caption = join_lines([line, *reversed(lines)] if _may_wrap(line, lines) else [line])
            chinese = lines_above[at - 1] if at and line.isascii() else ""
            is_bilingual = chinese.startswith(CHINESE_TABLE) and is_numbered_caption(chinese)
            return f"{chinese} {caption}" if is_bilingual else caption
        if not is_aside(line) and not _is_question(line, "".join(lines_above[at + 1 : at + 2])):
            lines.append(line)
            if len(lines) > WRAPPED_CAPTION_LINES:
                break
    return _nearest_title(lines)


def _nearest_title(lines: Sequence[str]) -> str | None:
    """Of lines that are given nearest first."""
    for at, line in enumerate(lines):
        if is_statement_title(line):
            return join_lines([line, lines[at - 1]]) if at and _is_unfinished_title(fold(line)) else line
        is_lead_in = line.endswith((":", "：")) and _width(line) > _WRAPPING_CAPTION
        if is_lead_in or _is_subheading(line) or (_ends_sentence(line) and not is_letterhead(line)):
            break
    for at, line in enumerate(lines):
        if not is_letterhead(line):
            if _is_title(line) and not _ends_paragraph(lines[at:]) and not (at and line.endswith((":", "："))):
                return line
            break
    return lines[0] if lines and _is_title(lines[0]) and not _ends_paragraph(lines) else None


def _is_question(line: str, following: str) -> bool:
    """Whether tick boxes answer it, in the line or under it. A numbered one is a heading as well."""
    is_answered = _find_answer(line) or (
        (QUESTION in line or _find_answer(following)) and _is_tick_line(fold(following))
    )
    return bool(is_answered) and not numbering(fold(line))


def is_letterhead(line: str) -> bool:
    """Whether it only names the company, or is another field at the head of a form."""
    return _width(line) < _LONGEST_TITLE and bool(_names_entity(fold(line)))


def is_statement_title(line: str) -> bool:
    return _is_title(line) and not line.endswith((":", "：")) and bool(_names_statement(fold(line)))


def _may_wrap(caption: str, following: Sequence[str]) -> bool:
    """Whether the lines after a numbered caption are the rest of it: it is a bare number, or fills its line."""
    found = _numbered(fold(caption))
    is_bare = found is not None and len(found[2]) < 2
    return not any(map(is_note, following)) and (is_bare or _width(caption) > _WRAPPING_CAPTION)


def _is_title(line: str) -> bool:
    if _width(line) > _LONGEST_TITLE or _ends_sentence(line) or is_note(line):
        return False
    is_prose = _opens_in_lower_case(line) or "。" in line or line.count("，") > 1
    return not is_prose and any(map(str.isalpha, line))


def _ends_paragraph(lines: Sequence[str]) -> bool:
    """Whether the nearest line is only the tail of a lead-in sentence that began on the full line before."""
    return (
        len(lines) > 1
        and lines[0].endswith((":", "："))
        and _width(lines[1]) > _FULL_LINE
        and not lines[1].endswith(("。", ".", ":", "："))
    )


def _width(line: str) -> int:
    return len(line.encode(errors="replace")) if not line.isascii() and is_cjk(max(line, default="")) else len(line)


def find_notes(lines_below: Sequence[str]) -> tuple[str, ...]:
    """The notes that open the text below a table, each with its wrapped lines rejoined."""
    notes: list[list[str]] = []
    for line in lines_below:
        if not line.strip("_-–— "):
            continue
        if is_note(line) or _is_footnote(line):
            notes.append([line])
        elif not notes or is_numbered_caption(line):
            break
        elif _is_unfinished(notes[-1][-1]):
            notes[-1].append(line)
        elif _is_numbered_note(line) and not _is_title(line):
            notes.append([line])
        else:
            break
    return tuple(map(join_lines, notes))


def _is_unfinished(line: str) -> bool:
    if line.endswith((":", "：", ",", "，", "、")):
        return True
    return _WRAPPING_NOTE < _width(line) < _LONGEST_LINE and not line.endswith(("。", ".", "；", ";"))
