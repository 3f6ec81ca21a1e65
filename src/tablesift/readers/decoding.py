"""Bytes to text."""


def decode(data: bytes, encoding: str | None = None) -> str:
    import chardet

    encoding = encoding or chardet.detect(data, max_bytes=len(data) + 1, prefer_superset=True)["encoding"]
    return data.decode(encoding or "utf-8", "replace").removeprefix("\ufeff")
