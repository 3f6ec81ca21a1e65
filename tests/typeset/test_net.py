from functools import cache, partial

import pytest

from tests.typeset.judge import judge, losses, recorded, score
from tests.typeset.scenes import CASES

LEAST_RIGHT = 0.8
LEAST_F1 = 0.91


@pytest.fixture(scope="module")
def verdict(tmp_path_factory):
    return cache(partial(judge, folder=tmp_path_factory.mktemp("typeset")))


def test_the_record_lists_every_case():
    assert set(recorded()) == set(CASES), "the cases have changed: run `python -m tests.typeset --record`"


# The scenes take turns, so that `pytest -x` meets a loss early.
@pytest.mark.parametrize("case", sorted(CASES, key=lambda case: int(case.rpartition("-")[2])))
def test_what_was_read_right_still_is(verdict, case):
    assert losses({case: verdict(case)}) == []


def test_the_score_keeps_its_floor(verdict):
    right, f1 = score(list(map(verdict, CASES)))
    assert right >= LEAST_RIGHT
    assert f1 >= LEAST_F1
