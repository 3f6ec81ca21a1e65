"""Which lines add up to which. Parts give way to their total, so that totals can be parts in their turn."""

from collections.abc import Collection, Iterator, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

from tablesift.meaning.sums.fit import Fit, Parts, fit, slack
from tablesift.meaning.sums.lines import Line, Rank

_LONGEST_RUN = (40, 80, 2000)
"""How many parts are tried, by the rank of the total's label."""
_MOST_MIXED = 4
_MOST_STAND_INS = 2
_ROUGH_SLACK = slack(_LONGEST_RUN[-1])


class Effort(NamedTuple):
    searched_rank: Rank
    """Signs are searched for the totals whose label has at least this rank."""
    searches: int
    breadth: int


QUICK = Effort(Rank.TOTAL, 3, 64)
THOROUGH = Effort(Rank.RESULT, 80, 1500)


class Search:
    def __init__(self, optional: Collection[int], effort: Effort) -> None:
        self.optional = optional
        self.effort = effort
        self.searches_left = effort.searches
        self.fits: list[Fit] = []
        self.heads: set[Line] = set()
        """The totals of lines below them."""

    def run(self, lines: Sequence[Line]) -> list[Fit]:
        if len(lines) > 1:
            heads = self._fold(lines[::-1], up=False)
            self.heads = {found.total for found in self.fits}
            self._fold(heads[::-1], up=True)
        return self.fits

    def _fold(self, lines: Sequence[Line], up: bool) -> list[Line]:
        """Takes each line as the total of those just before it, if it is. Gives the lines that are part of no other."""
        open_lines: list[Line] = []
        for line, following in pairwise([*lines, None]):
            assert line is not None
            found = self._find(line, open_lines, up) if open_lines else None
            if found and not (up and following and self._is_last_part(found, following, open_lines)):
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
        if found.total.hint.rank == Rank.TOTAL or not following.hint.rank or all(sign > 0 for _, sign in found.parts):
            return False
        turned = [(found.total, 1), *((line, -sign) for line, sign in found.parts)]
        ways = [turned[:count] for count in range(2, len(turned))]
        fits = (
            fit(following, parts, self.optional, len(parts))
            for parts in chain(ways, self._plain_parts(following, [*before, found.total], up=True))
        )
        return any(one and one.is_whole and len(one.parts) > 1 for one in fits)

    def _find(self, total: Line, before: list[Line], up: bool) -> Fit | None:
        rank, last = total.hint.rank, before[-1]
        # Two items of the same amount are two parts; a total may repeat its only part.
        if last.amounts == total.amounts and (
            rank > Rank.ITEM if up else last.hint.of_which or rank > Rank.ITEM == last.hint.rank
        ):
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
                found := fit(total, parts, self.optional, 1 if rank == Rank.TOTAL and _is_plain(parts) else len(parts))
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
            is_worth_it = rank >= self.effort.searched_rank and (self.effort is THOROUGH or total not in self.heads)
        else:
            is_worth_it = last.hint.of_which and self.effort is THOROUGH
        if (is_worth_it or nearest) and self.searches_left and len(before) > 1:
            from tablesift.meaning.sums.signs import search_signs

            self.searches_left -= 1
            found = search_signs(total, before[:-99:-1], self.optional, self.effort.breadth, up)
            if found and (up or _may_be_breakdown(total, found.parts)):
                return found if nearest is None or len(found.holds) > len(nearest.holds) else nearest
        return nearest

    def _plain_parts(self, total: Line, before: list[Line], up: bool) -> Iterator[Parts]:
        """Runs that give the total in one of two positions: added as their labels say, or a few with any signs."""
        rank = total.hint.rank
        run = before[: -_LONGEST_RUN[rank] - 1 : -1]
        keys_left = 2
        for at, amount in enumerate(total.amounts):
            if not amount or at in self.optional:
                continue
            rest, limit = amount, 2 * abs(amount) if rank == Rank.ITEM else float("inf")
            for count, line in enumerate(run):
                hint = line.hint
                if hint.of_which and (up or count):
                    continue
                rest += abs(line.amounts[at]) if hint.sign < 0 else -line.amounts[at]
                if -_ROUGH_SLACK < rest < _ROUGH_SLACK:
                    if (count or rank) and abs(rest) <= slack(count + 1) * total.step(at):
                        yield _as_labelled(run[: count + 1], at, up)
                elif abs(rest) > limit:
                    break
            if up and rank:
                yield from _mixed(total, run[:_MOST_MIXED], at)
            if not (keys_left := keys_left - 1):
                break


def _is_plain(parts: Parts) -> bool:
    return all(sign > 0 for _, sign in parts)


def _as_labelled(run: Sequence[Line], at: int, up: bool) -> Parts:
    return [
        (line, -1 if line.hint.sign < 0 and (line.amounts[at] or max(line.amounts)) > 0 else 1)
        for count, line in enumerate(run)
        if not line.hint.of_which or not (up or count)
    ]


def _mixed(total: Line, run: Sequence[Line], at: int) -> Iterator[Parts]:
    """The farthest line, with each of the nearer ones added or subtracted."""
    rests = [total.amounts[at]]
    for count, line in enumerate(run):
        amount = line.amounts[at]
        added = [rest - amount for rest in rests]
        for way, rest in enumerate(added):
            if way and -2.5 < rest < 2.5 and abs(rest) <= slack(count + 1) * total.step(at):
                yield [(part, -1 if way >> bit & 1 else 1) for bit, part in enumerate(run[: count + 1])]
        rests = added + [rest + amount for rest in rests]


def _may_be_breakdown(total: Line, parts: Parts) -> bool:
    """Revenue is cost plus gross profit, but those are not its parts."""
    first, last = parts[0][0].hint, parts[-1][0].hint
    if any(line.hint.rank == Rank.TOTAL for line, _ in parts):
        return total.hint.rank == first.rank == Rank.TOTAL
    return first.of_which or (
        first.sign >= 0 and (last.rank < max(total.hint.rank, Rank.RESULT) or first.rank == last.rank)
    )
