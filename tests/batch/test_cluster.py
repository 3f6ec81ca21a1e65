import psutil
from distributed import Client, LocalCluster
from tables import write_csv

import tablesift


def test_a_cluster_that_loses_a_worker_gives_the_same_output(tmp_path):
    for number in range(30):
        write_csv(tmp_path / "in" / f"{number}.csv", label=f"Item {number}")
    (tmp_path / "in/empty.pdf").touch()
    local = tablesift.extract(tmp_path / "in", output=tmp_path / "local.jsonl")

    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=2, threads_per_worker=1, **loopback) as cluster, Client(cluster) as client:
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
