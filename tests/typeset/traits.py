"""The seeded choices that make one case."""

from random import Random

GRADES = ("low", "middle", "high")


class Traits:
    """Each trait has a seed of its own, so that a new trait leaves the others of every case as they were."""

    def __init__(self, case, **fixed):
        self.case = case
        self.fixed = fixed
        self.used = {}
        self.random = Random(case)

    def pick(self, trait, *options):
        """One of the options, the same whenever it is asked for. An option given twice is twice as likely."""
        value = self.fixed.get(trait, Random(f"{self.case} {trait}").choice(options))
        return self.used.setdefault(trait, value)

    def chance(self, trait, share):
        return self.used.setdefault(trait, self.fixed.get(trait, Random(f"{self.case} {trait}").random() < share))

    def between(self, trait, low, high):
        """A measure, more often low than high. It is reported by the third of the cases in which it falls."""
        draw = Random(f"{self.case} {trait}").random()
        self.used[trait] = "fixed" if trait in self.fixed else GRADES[int(draw * 3)]
        return self.fixed.get(trait, round(low + (high - low) * draw * (1 + draw) / 2, 2))
