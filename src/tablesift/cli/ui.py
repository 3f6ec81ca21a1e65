import argparse

_SECONDS_BETWEEN_WAKES = 0.2
"""Windows lets Ctrl-C through only between waits."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", nargs="?", metavar="FOLDER", help="start with these documents chosen")
    parser.add_argument("--port", type=int, default=0, metavar="N", help="of this computer (default: any free one)")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    parser.add_argument("--data", metavar="DIR", help="where to keep indexes and rules (default: the user's app data)")
    parser.add_argument("--jobs", type=int, metavar="N", help="worker processes (default: one a core)")


def run(args: argparse.Namespace) -> int:
    import logging
    import signal
    import webbrowser
    from contextlib import suppress
    from pathlib import Path
    from threading import Thread

    from platformdirs import user_data_path

    from tablesift.batch.settings import check_settings
    from tablesift.cli.report import say
    from tablesift.ui.folders import typed_path
    from tablesift.ui.server import Server

    check_settings({"jobs": args.jobs})  # type: ignore[typeddict-unknown-key]
    # It warns whenever a request has to wait its turn.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    with Server(Path(args.data or user_data_path("tablesift", appauthor=False)), args.port, args.jobs) as server:
        if args.language:
            server.session.memory.kept.language = args.language
        if args.folder:
            server.session.choose_folder(typed_path(args.folder))
        # Closing the terminal must remove the copies of dropped files too.
        for name in {"SIGTERM", "SIGHUP", "SIGBREAK"} & signal.Signals.__members__.keys():
            signal.signal(signal.Signals[name], lambda *_: server.session.quit.set())
        say("tablesift is running. Keep this window open; Ctrl-C ends it.")
        say("tablesift 正在运行。使用期间请不要关闭此窗口；按 Ctrl-C 退出。")
        print(server.address, flush=True)
        if not args.no_browser:
            Thread(target=webbrowser.open, args=(server.address,), daemon=True).start()
        with suppress(KeyboardInterrupt):
            while not server.session.quit.wait(_SECONDS_BETWEEN_WAKES):
                pass
    return 0
