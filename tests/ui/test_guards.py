import pytest
from tables import write_csv

from tablesift.core.errors import UsageError
from tablesift.ui.server import Server


@pytest.mark.parametrize("path", ["/", "/api/state", "/static/app.js", "/toke/", "/tokens/api/state", "/令牌/"])
def test_nothing_is_served_without_the_token(app, path):
    answer = app.client.get(path)
    assert answer.status_code == 403
    assert b"token/" not in answer.data


@pytest.mark.parametrize(
    ("host", "status"),
    [("127.0.0.1:8000", 200), ("localhost:8000", 200), ("site.invalid", 403), ("localhost.site.invalid:8000", 403)],
)
def test_only_local_host_names_are_answered(app, host, status):
    assert app.client.get("/token/api/state", headers={"Host": host}).status_code == status


@pytest.mark.parametrize("origin", [None, "null", "http://site.invalid", "http://localhost:9", "https://localhost"])
def test_a_change_must_come_from_the_apps_own_page(app, origin):
    answer = app.client.post("/token/api/language", json="zh", headers={"Origin": origin} if origin else {})
    assert answer.status_code == 403
    assert app.get("state").json["language"] is None
    assert app.post("language", "zh").json["language"] == "zh"


def test_another_page_can_neither_read_nor_frame_it(app):
    assert app.client.get("/token/api/state", headers={"Origin": "http://site.invalid"}).status_code == 403
    policy = app.client.get("/token/", buffered=True).headers["Content-Security-Policy"]
    assert "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy


def test_it_listens_on_loopback_with_a_new_token_each_time(server, tmp_path):
    _, _, place, token, _ = server.address.split("/")
    host, port = place.split(":")
    assert server._server.socket.getsockname() == ("127.0.0.1", int(port)) == (host, int(port))
    with Server(tmp_path / "other") as other:
        assert len(token) >= 32
        assert token not in other.address
    with pytest.raises(UsageError, match=f"port {port}"):
        Server(tmp_path / "third", int(port))


def test_only_the_chosen_documents_are_served(app, example, tmp_path):
    write_csv(tmp_path / "chosen" / "a.csv")
    app.run(tmp_path / "chosen")
    outside = write_csv(tmp_path / "private.csv")
    for file in (outside, tmp_path / "chosen" / ".." / outside.name, next(example.glob("reports/*.pdf"))):
        for path in ("table", "text", "picture", "outcome", "explain"):
            assert app.get(path, file=file, id="A1:C3", page=1, rule="").json["reason"] == "gone"
        assert app.get("items", list="like", file=file, id="A1:C3").json["reason"] == "gone"
        assert app.post("rules/preset", str(file)).json["reason"] == "gone"
    export = app.post("export/tables").json["started"]
    app.settled()
    assert app.get(f"download/{export}/tables.xlsx").status_code == 200
    assert app.get(f"download/{export}/..%2F..%2Fprivate.csv").status_code == 404
    assert app.client.get("/token/static/../server.py").status_code == 404
    assert b"private" not in app.get("folders", path=tmp_path).data


def test_a_dropped_file_stays_in_its_folder_replaces_nothing_and_goes_at_the_end(app):
    for at, name in enumerate(("../../a.csv", "..\\a.csv", "/year/a.csv", "长" * 200 + ".csv")):
        app.post("drop", b"Item,2023\nCash,%d\n" % at, name=name)
    assert app.post("dropped").json["documents"]["count"] == 4
    folder = app.session.collection.path
    names = {path.relative_to(folder).as_posix() for path in folder.rglob("*.csv")}
    assert names == {"a.csv", "a (2).csv", "year/a.csv", "长" * 76 + ".csv"}
    app.session.close()
    assert not folder.exists()
