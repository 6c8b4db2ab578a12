"""The commands. Each imports what it needs, so that `convert` runs without Django."""

import argparse
import gc

from yonder.local.errors import CommandError, say
from yonder.local.stopping import raise_when_stopped


def serve(arguments: argparse.Namespace) -> None:
    """Run the whole club."""
    from yonder.local import running

    running.serve(arguments.host, arguments.port, arguments.workers)


def web(arguments: argparse.Namespace) -> None:
    """Run one web process alone."""
    from yonder.local import running

    running.web(arguments.host, arguments.port, arguments.fd)


def worker(arguments: argparse.Namespace) -> None:
    """Run the workers alone."""
    from yonder.local import running

    running.worker(arguments.concurrency, arguments.queue)


def token(arguments: argparse.Namespace) -> None:
    """Print an API token for each name, making the accounts if need be."""
    from yonder.local import club

    with club.opened(with_redis=False, may_create=True):
        from yonder.accounts.actions.tokens import tokens_for

        print(*tokens_for(arguments.names, staff=arguments.staff), sep="\n")


def promote(arguments: argparse.Namespace) -> None:
    """Make an existing member an admin."""
    from yonder.local import club

    with club.opened(with_redis=False):
        from yonder.accounts.actions import admins

        say(admins.promote(arguments.name))


def verify(arguments: argparse.Namespace) -> None:
    """Replay JSON records or an event's file, and check rules, hashes, dice and standings."""
    from yonder.cli.files import verify_file

    verify_file(arguments.file)


def convert(arguments: argparse.Namespace) -> None:
    """Convert PGN, BPGN, OpenTafl or JSON records, or lists of moves."""
    gc.set_threshold(500_000)  # imports and games make many objects, and few cycles
    from yonder.cli.files import choices_in, convert_file

    convert_file(arguments.file, arguments.to, choices_in(arguments))


def standings(arguments: argparse.Namespace) -> None:
    """Print the standings of a TRF file, with tie-breaks."""
    from yonder.cli.trf import print_standings

    print_standings(arguments.file, arguments.edition, arguments.json)


def pair(arguments: argparse.Namespace) -> None:
    """Pair a round of a TRF file."""
    from yonder.cli.trf import print_pairing

    print_pairing(arguments.file, arguments.round, arguments.json)


def backup(arguments: argparse.Namespace) -> None:
    """Save the whole club in one file. Play can go on meanwhile."""
    from yonder.backups import saving
    from yonder.local import club

    raise_when_stopped(KeyboardInterrupt)
    if club.has_database() and not club.has_key():
        raise CommandError(
            "The club's secret key is not in the data folder. Set YONDER_SECRET_KEY, or --data."
        )
    with club.connected(with_redis=False):
        saving.save(arguments.file)
    print(f"Saved the club in {arguments.file}: {arguments.file.stat().st_size:,} bytes.")


def restore(arguments: argparse.Namespace) -> None:
    """Bring a backup back, into an empty data folder or an empty database."""
    from yonder.backups import restoring

    raise_when_stopped(KeyboardInterrupt)
    print(restoring.restore(arguments.file))


def rebuild(arguments: argparse.Namespace) -> None:
    """Work out lists, searches, the explorer, ratings and league tables afresh, from logs and decisions."""
    from yonder.local import club

    with club.opened(with_redis=False):
        from yonder.cli.projections import rebuild_all

        print(rebuild_all())


def demo(arguments: argparse.Namespace) -> None:
    """Fill an empty club with demo accounts, a league, tournaments and a study."""
    from yonder.local import club

    with club.opened(with_redis=True, may_create=True):
        from yonder.club.demo.filling import fill

        print(fill(say))


def manage(arguments: argparse.Namespace) -> None:
    """Run one of Django's management commands."""
    from yonder.local import managing

    managing.manage(arguments.passed_on)
