import argparse
from pathlib import Path

from tablesift.cli.options import add_ocr


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="a PDF or an image")
    parser.add_argument("--page", type=int, default=1, metavar="N", help="counted from 1 (default: 1)")
    parser.add_argument("-o", "--output", metavar="OUT", type=Path, required=True, help="ends in .png or .json")
    parser.add_argument("--password", metavar="P", help="for an encrypted PDF")
    add_ocr(parser)


def run(args: argparse.Namespace) -> int:
    import msgspec

    from tablesift.core.atomic import refuse_inputs, replacing
    from tablesift.core.errors import UsageError
    from tablesift.readers.paged.inspection import draw_page, inspect_page

    suffix = args.output.suffix.lower()
    if suffix not in (".png", ".json"):
        raise UsageError(f"cannot write {args.output}: the name must end in .png or .json")
    if not args.file.is_file():
        raise UsageError(f"there is no file {args.file}")
    refuse_inputs([args.output], [args.file])
    with replacing(args.output) as draft:
        seen = inspect_page(args.file, args.page, args.password, args.ocr)
        if suffix == ".png":
            draw_page(args.file, seen, args.password).save(draft, "PNG")
        else:
            draft.write_bytes(msgspec.json.format(msgspec.json.encode(seen)))
    return 0
