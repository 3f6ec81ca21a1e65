"""Which lines add up to which. Parts give way to their total, so that totals can be parts in their turn."""

from math import inf
from typing import Final, NamedTuple

from tablesift.meaning.sums.fit import Fit, Parts, fit, slack
from tablesift.meaning.sums.lines import ITEM, RESULT, TOTAL, Line

_LONGEST_RUN: Final = (40, 80, 2000)
"""How many parts are tried, by the rank of the total's label."""
_MOST_MIXED: Final = 4
_MOST_STAND_INS = 2
_ROUGH_SLACK: Final = slack(_LONGEST_RUN[-1])


class Effort(NamedTuple):
    searched_rank: int
    """Signs are searched for the totals whose label has at least this rank."""
    searches: int
    breadth: int


QUICK = Effort(TOTAL, 3, 64)
THOROUGH = Effort(RESULT, 80, 1500)


class Search:
    def __init__(self, optional: set[int], effort: Effort) -> None:
        self.optional = optional
        self.effort = effort
        self.searched_rank = effort.searched_rank
        self.searches_left = effort.searches
        self.fits: list[Fit] = []
        self.heads: set[Line] = set()
        """The totals of lines below them."""

    def run(self, lines: list[Line]) -> list[Fit]:
        if len(lines) > 1:
            heads = self._fold(lines[::-1], up=False)
            self.heads = {found.total for found in self.fits}
            self._fold(heads[::-1], up=True)
        return self.fits

    def _fold(self, lines: list[Line], up: bool) -> list[Line]:
        """Takes each line as the total of those just before it, if it is. Gives the lines that are part of no other."""
        open_lines: list[Line] = []
        for after, line in enumerate(lines, 1):
            found = self._find(line, open_lines, up) if open_lines else None
            if found and not (up and after < len(lines) and self._is_last_part(found, lines[after], open_lines)):
                self.fits.append(found)
                far = found.parts[-1][0]
                # A total that only repeats an earlier one closes none of the lines between them.
                if len(found.parts) > 1 or far is open_lines[-1]:
                    while (closed := open_lines.pop()) is not far and far not in closed.stand_ins:
                        pass
                if len(found.parts) > 1 and (not up or any(sign < 0 for _, sign in found.parts)):
                    line.stand_ins = (*line.stand_ins, far, *far.stand_ins)[:_MOST_STAND_INS]
            open_lines.append(line)
        return open_lines

    def _is_last_part(self, found: Fit, following: Line, before: list[Line]) -> bool:
        """Retained earnings are the assets less all other claims, but the next line shows them to be a part."""
        if found.total.rank == TOTAL or not following.rank or all(sign > 0 for _, sign in found.parts):
            return False
        turned = [(found.total, 1), *((line, -sign) for line, sign in found.parts)]
        ways = [turned[:count] for count in range(2, len(turned))]
        ways += self._plain_parts(following, [*before, found.total], up=True)
        fits = (fit(following, parts, self.optional, len(parts)) for parts in ways)
        return any(one and one.is_whole and len(one.parts) > 1 for one in fits)

    def _find(self, total: Line, before: list[Line], up: bool) -> Fit | None:
        rank, last = total.rank, before[-1]
        # Two items of the same amount are two parts; a total may repeat its only part.
        if last.amounts == total.amounts and (rank > ITEM if up else last.of_which or rank > ITEM == last.rank):
            return fit(total, [(last, 1)], self.optional, 1)
        if (
            up
            and rank
            and total.amounts[0] == -last.amounts[0]
            and (found := fit(total, [(last, -1)], self.optional, 2))
        ):
            return found
        nearest = rounded = None
        for parts in self._plain_parts(total, before, up):
            if (up or _may_be_breakdown(total, parts)) and (
                found := fit(total, parts, self.optional, 1 if rank == TOTAL and _is_plain(parts) else len(parts))
            ):
                if found.is_whole and not found.rounded:
                    return found
                # A part of 1 or 2 further on may make it exact.
                rounded = rounded or (found if found.is_whole else None)
                if nearest is None or len(found.holds) > len(nearest.holds):
                    nearest = found
        if rounded:
            return rounded
        if up:
            is_worth_it = rank >= self.searched_rank and (self.effort is THOROUGH or total not in self.heads)
        else:
            is_worth_it = last.of_which and self.effort is THOROUGH
        if (is_worth_it or nearest) and self.searches_left and len(before) > 1:
            from tablesift.meaning.sums.signs import search_signs

            self.searches_left -= 1
            found = search_signs(total, before[:-99:-1], self.optional, self.effort.breadth, up)
            if found and (up or _may_be_breakdown(total, found.parts)):
                return found if nearest is None or len(found.holds) > len(nearest.holds) else nearest
        return nearest

    def _plain_parts(self, total: Line, before: list[Line], up: bool) -> list[Parts]:
        """Runs that give the total in one of two positions: added as their labels say, or a few with any signs."""
        rank, end = total.rank, len(before)
        nearest_first = range(end - 1, max(end - _LONGEST_RUN[rank], 0) - 1, -1)
        found: list[Parts] = []
        keys_left = 2
        for at, rest in enumerate(total.amounts):
            if not rest or at in self.optional:
                continue
            limit = inf if rank else 2 * abs(rest)
            for place in nearest_first:
                line = before[place]
                if line.of_which and (up or place + 1 < end):
                    continue
                rest += abs(line.amounts[at]) if line.sign < 0 else -line.amounts[at]
                if (off := abs(rest)) < _ROUGH_SLACK:
                    if (rank or place + 1 < end) and (not off or off <= slack(end - place) * total.step(at)):
                        found.append(_as_labelled(before[place:][::-1], at, up))
                elif off > limit:
                    break
            if up and rank:
                found += _mixed(total, before[: -_MOST_MIXED - 1 : -1], at)
            if not (keys_left := keys_left - 1):
                break
        return found


def _is_plain(parts: Parts) -> bool:
    return all(sign > 0 for _, sign in parts)


def _as_labelled(run: list[Line], at: int, up: bool) -> Parts:
    return [
        (line, -1 if line.sign < 0 and (line.amounts[at] or max(line.amounts)) > 0 else 1)
        for count, line in enumerate(run)
        if not line.of_which or not (up or count)
    ]


def _mixed(total: Line, run: list[Line], at: int) -> list[Parts]:
    """The farthest line, with each of the nearer ones added or subtracted."""
    found = []
    rests = [total.amounts[at]]
    for count, line in enumerate(run):
        amount = line.amounts[at]
        added = [rest - amount for rest in rests]
        for way, rest in enumerate(added):
            if way and -2.5 < rest < 2.5 and abs(rest) <= slack(count + 1) * total.step(at):
                found.append([(part, -1 if way >> bit & 1 else 1) for bit, part in enumerate(run[: count + 1])])
        if count + 1 < len(run):
            rests = added + [rest + amount for rest in rests]
    return found


def _may_be_breakdown(total: Line, parts: Parts) -> bool:
    """Revenue is cost plus gross profit, but those are not its parts."""
    first, last = parts[0][0], parts[-1][0]
    if any(line.rank == TOTAL for line, _ in parts):
        return total.rank == first.rank == TOTAL
    return first.of_which or (first.sign >= 0 and (last.rank < max(total.rank, RESULT) or first.rank == last.rank))
