import pytest

from tests.typeset.judge import judge, losses, recorded, score
from tests.typeset.scenes import CASES

LEAST_RIGHT = 0.83
LEAST_F1 = 0.91


@pytest.fixture(scope="module")
def verdicts(tmp_path_factory):
    folder = tmp_path_factory.mktemp("typeset")
    return {case: judge(case, folder) for case in CASES}


def test_nothing_that_was_read_right_is_lost(verdicts):
    assert list(recorded()) == list(CASES), "the cases have changed: run `python -m tests.typeset --record`"
    assert losses(verdicts) == []


def test_the_score_keeps_its_floor(verdicts):
    right, f1 = score(verdicts.values())
    assert right >= LEAST_RIGHT
    assert f1 >= LEAST_F1
