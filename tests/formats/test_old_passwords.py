"""Word and Excel 97 encrypt with RC4, which is its own inverse, so the library's decryption also makes the fixtures."""

import struct
from hashlib import md5
from io import BytesIO

import pytest
import xlwt
from msoffcrypto.method.rc4 import DocumentRC4
from office import compound_file, doc
from olefile import OleFileIO

from tablesift.core.errors import UnreadableError
from tablesift.core.model import ReadOptions
from tablesift.readers import read_document

SALT = bytes(range(16))
BEGINNING, PASSWORD, SHEET, AUTHOR = 0x809, 0x2F, 0x85, 0x5C


def encrypted(data, password, block):
    return DocumentRC4.decrypt(password, SALT, BytesIO(data), blocksize=block).read()


def verifier(password):
    return struct.pack("<HH", 1, 1) + SALT + encrypted(SALT + md5(SALT).digest(), password, 512)


def locked_xls(path, password):
    book = xlwt.Workbook()
    book.add_sheet("S").write(0, 0, "secret")
    stream = book.get_biff_data()
    # The password's record takes its room from those that follow the first, so that no sheet moves.
    added = struct.pack("<3H", PASSWORD, 54, 1) + verifier(password) + struct.pack("<HH", AUTHOR, 70) + bytes(70)
    stream = stream[:20] + added + stream[20 + len(added) :]
    # The library reads the stream's padding as records too.
    spare = -(len(stream) + 4) % 4096
    stream += struct.pack("<HH", 0, spare) + bytes(spare)
    locked, at = bytearray(encrypted(stream, password, 1024)), 0
    while at < len(stream):
        kind, size = struct.unpack_from("<HH", stream, at)
        clear = 4 + {BEGINNING: size, PASSWORD: size, SHEET: 4}.get(kind, 0)
        locked[at : at + clear] = stream[at : at + clear]
        at += 4 + size
    return compound_file(path, "Workbook", bytes(locked))


def locked_doc(path, password):
    with OleFileIO(BytesIO(doc(path, [("secret", b"")], ["Arial"], "utf-16-le").read_bytes())) as compound:
        stream, table = bytearray(compound.openstream("WordDocument").read()), compound.openstream("1Table").read()
    head = verifier(password)
    struct.pack_into("<HHI", stream, 0x0A, 0x1304, 0xBF, len(head))
    for place in (0xFA, 0x112, 0x1A2):
        struct.pack_into("<I", stream, place, struct.unpack_from("<I", stream, place)[0] + len(head))
    table = head + encrypted(head + table, password, 512)[len(head) :]
    return compound_file(path, "WordDocument", stream[:68] + encrypted(stream, password, 512)[68:], ("1Table", table))


@pytest.mark.parametrize("write", [locked_xls, locked_doc])
def test_a_password_opens_an_old_file(tmp_path, write):
    path = write(tmp_path / "a.doc", "пароль")
    assert read_document(path, ReadOptions(password="пароль")).texts[0].text == "secret"
    with pytest.raises(UnreadableError, match="encrypted: the password is wrong"):
        read_document(path, ReadOptions(password="guess"))


def test_a_workbook_that_is_only_protected_against_changes_needs_no_password(tmp_path):
    assert read_document(locked_xls(tmp_path / "a.xls", "VelvetSweatshop"), ReadOptions()).texts[0].text == "secret"
