"""Bytes to text."""


def decode(data: bytes, encoding: str | None = None) -> str:
    import chardet

    era = chardet.EncodingEra.MODERN_WEB
    encoding = (
        encoding or chardet.detect(data, encoding_era=era, max_bytes=len(data) + 1, prefer_superset=True)["encoding"]
    )
    return data.decode(encoding or "utf-8", "replace").removeprefix("\ufeff")
