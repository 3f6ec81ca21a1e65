import os
import signal
import subprocess

import pytest

from tablesift.core.launch import stop_worker
from tablesift.core.launch.fork import CAN_FORK, Fork

pytestmark = pytest.mark.skipif(not CAN_FORK, reason="workers are forked only on Linux")


def echo():
    while data := os.read(0, 100):
        os.write(1, data)


def test_a_copy_answers_through_its_pipes_and_tells_how_it_ended():
    copy = Fork(echo, closing=[])
    copy.stdin.write(b"table")
    copy.stdin.flush()
    assert copy.stdout.read(5) == b"table"
    with pytest.raises(subprocess.TimeoutExpired):
        copy.wait(0.01)
    stop_worker(copy)
    assert copy.returncode == -signal.SIGKILL


def test_a_copy_ends_with_its_input_although_a_later_copy_lives():
    first = Fork(echo, closing=[])
    second = Fork(echo, closing=[first.stdin, first.stdout])
    first.stdin.close()
    assert first.stdout.read() == b""
    stop_worker(first)
    stop_worker(second)
