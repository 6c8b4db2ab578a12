"""The `yonder` command, and its arguments."""

import argparse
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from records.match.refusal import Refusal
from yonder.cli.commands import (
    backup,
    convert,
    demo,
    manage,
    pair,
    promote,
    rebuild,
    restore,
    serve,
    standings,
    token,
    verify,
    web,
    worker,
)
from yonder.local.errors import CommandError, say


def main(argv: Sequence[str] | None = None) -> int:
    parser = build_parser()
    arguments, unknown = parser.parse_known_args(argv)
    if unknown and arguments.run is not manage:
        parser.error(f"unrecognized arguments: {' '.join(unknown)}")
    arguments.passed_on = unknown
    if data := getattr(arguments, "data", None):
        os.environ["YONDER_DATA"] = str(Path(data).expanduser().absolute())
    try:
        arguments.run(arguments)
    except (CommandError, Refusal) as error:
        say(f"yonder: {error}")
        return 1
    except BrokenPipeError:  # whoever read the output has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except OSError as error:
        say(f"yonder: {error.filename or 'error'}: {error.strerror or error}")
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def build_parser() -> argparse.ArgumentParser:
    data = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    data.add_argument(
        "--data", metavar="DIR", default=argparse.SUPPRESS, help="the data folder (YONDER_DATA)"
    )
    address = argparse.ArgumentParser(add_help=False)
    address.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other machines in")
    address.add_argument("--port", type=between(0, 65535), default=8000, metavar="N")

    parser = argparse.ArgumentParser("yonder", description="A game club.", parents=[data], allow_abbrev=False)
    parser.add_argument("--version", action=PrintVersion, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def add(
        run: Callable[[argparse.Namespace], None], *parents: argparse.ArgumentParser
    ) -> argparse.ArgumentParser:
        command = commands.add_parser(
            run.__name__,
            help=run.__doc__,
            description=run.__doc__,
            parents=parents,
            add_help=run is not manage,
            allow_abbrev=False,
        )
        command.set_defaults(run=run)
        return command

    command = add(serve, data, address)
    command.add_argument("--workers", type=between(1, 32), default=1, metavar="N", help="web processes")
    add(web, data, address).add_argument("--fd", type=int, help=argparse.SUPPRESS)
    command = add(worker, data)
    command.add_argument("--concurrency", type=between(1, 256), metavar="N", help="bots at once")
    command.add_argument("--queue", choices=("bots", "words", "jobs"), help="serve only this one")
    command = add(token, data)
    command.add_argument("names", nargs="+", metavar="NAME")
    command.add_argument(
        "--staff", action="store_true", help="make them admins too, if this command made them"
    )
    add(promote, data).add_argument("name", metavar="NAME")
    add(verify, data).add_argument("file", metavar="FILE", help="or - for standard input")
    command = add(convert, data)
    command.add_argument("file", metavar="FILE", help="or - for standard input")
    command.add_argument("--to", required=True, metavar="FORMAT", help="json, pgn, or otn for OpenTafl")
    command.add_argument("--game", default="", metavar="SLUG", help="that of a bare list of moves")
    command.add_argument(
        "--option", action="append", default=[], metavar="NAME=VALUE", help="one of that game's options"
    )
    command.add_argument("--encoding", default="", metavar="NAME", help="the file's, such as cp1251")
    command.add_argument(
        "--letters", default="", metavar="KDTLS", help="the file's for king, queen, rook, bishop and knight"
    )
    report = argparse.ArgumentParser(add_help=False)
    report.add_argument("file", metavar="FILE.trf", help="or - for standard input")
    report.add_argument("--json", action="store_true")
    add(standings, data, report).add_argument(
        "--edition", type=between(2023, 2026), default=2026, metavar="YEAR", help="of FIDE's tie-break rules"
    )
    add(pair, data, report).add_argument("--round", type=between(1, 999), metavar="N", help="if not the next")
    add(backup, data).add_argument("file", metavar="FILE", type=Path)
    add(restore, data).add_argument("file", metavar="FILE", type=Path)
    add(rebuild, data)
    add(demo, data)
    add(manage, data)
    return parser


class PrintVersion(argparse.Action):
    """argparse's own action would have every command work the version out."""

    def __call__(self, parser: argparse.ArgumentParser, *_: Any, **__: Any) -> None:
        from yonder import version

        print(f"yonder {version.running()}")
        parser.exit()


def between(low: int, high: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not text.isdecimal() or not low <= int(text) <= high:
            raise argparse.ArgumentTypeError(f"{text!r} is not a number from {low} to {high}")
        return int(text)

    return number
