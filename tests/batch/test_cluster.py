import subprocess
import sys
from contextlib import ExitStack

import pytest
from tables import write_csv

import tablesift

distributed = pytest.importorskip("distributed")
psutil = pytest.importorskip("psutil")


def test_a_cluster_that_loses_a_worker_gives_the_same_output(tmp_path):
    for number in range(30):
        write_csv(tmp_path / "in" / f"{number}.csv", label=f"Item {number}")
    (tmp_path / "in/empty.pdf").touch()
    local = tablesift.extract(tmp_path / "in", output=tmp_path / "local.jsonl")

    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, **loopback) as cluster,
        distributed.Client(cluster) as client,
    ):
        victim = psutil.Process(min(client.run(lambda: psutil.Process().pid).values()))
        remote = tablesift.extract(
            tmp_path / "in",
            output=tmp_path / "cluster.jsonl",
            cluster=cluster.scheduler_address,
            progress=lambda progress: progress.done == 3 and victim.kill(),
        )
    assert not victim.is_running()
    assert remote.files == local.files
    assert (tmp_path / "cluster.jsonl").read_bytes() == (tmp_path / "local.jsonl").read_bytes()


def test_a_malformed_address_is_a_wrong_call(command, tmp_path):
    status, _, err = command("extract", write_csv(tmp_path / "a.csv"), "--cluster", "127.0.0.1")
    assert status == 2 and "cannot reach a Dask scheduler" in err


def test_a_killed_scheduler_ends_the_run_with_one_line(tmp_path):
    for number in range(200):
        write_csv(tmp_path / "in" / f"{number}.csv")
    contact = tmp_path / "scheduler.json"
    options = [
        "--host",
        "127.0.0.1",
        "--no-dashboard",
        "--dashboard-address",
        "127.0.0.1:0",
        "--scheduler-file",
        contact,
    ]
    with ExitStack() as stack:

        def start(module, *more):
            command = [sys.executable, "-m", f"distributed.cli.{module}", *options, *more]
            process = stack.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL))
            stack.callback(process.kill)
            return process

        scheduler = start("dask_scheduler", "--port", "0")
        start("dask_worker", "--no-nanny", "--nthreads", "1")
        with distributed.Client(scheduler_file=str(contact), set_as_default=False) as client:
            client.wait_for_workers(1, timeout=120)
            address = client.scheduler.address
        call = [sys.executable, "-m", "tablesift", "extract", tmp_path / "in", "--quiet", "--cluster", address]
        with subprocess.Popen(call, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as run:
            run.stdout.readline()
            scheduler.kill()
            assert run.communicate()[1].splitlines() == [b"tablesift: the connection to the cluster was lost"]
    assert run.returncode == 2
