"""`python -m tests.backups.pin` pins this release: a small club's backup, its replies, and its records."""

import argparse
import json
import shutil
import socket
import tempfile
import time
from pathlib import Path

from records.match import fold
from tests.backups.filling import events, matches, people, studies
from tests.backups.filling.sample import Sample, done
from tests.support.backups import unpacked
from tests.support.client import PASSWORD
from tests.support.club import Club, eventually
from tests.support.commands import succeeds
from tests.support.push import push_service
from tests.support.receiver import receiving
from tests.support.studies import finished
from yonder.version import RELEASE

HERE = Path(__file__).parent
KEY = "the key of a demo club, which is no secret"
NO_GROUPS = "Django makes it, and Yonder gives nobody a group or a single permission."
EMPTY = {
    "accounts_firstadminlink": "The first admin's sign-up deletes every such link.",
    "accounts_user_groups": NO_GROUPS,
    "accounts_user_user_permissions": NO_GROUPS,
    "auth_group": NO_GROUPS,
    "auth_group_permissions": NO_GROUPS,
    "records_snapshot": "It is a cache, which no backup holds.",
}


def fill(club):
    sample = Sample(club.start())
    paused = matches.begin_a_pause(sample)
    for part in people, matches, studies, events:
        part.fill(sample)
    matches.end_the_pause(sample, paused)
    with club.database() as database:
        eventually(lambda: not database.execute("SELECT FROM records_backlog WHERE due_at <= now()").rowcount)
    club.stop()
    time.sleep(2)  # an outage
    return sample, paused


def leave_work_waiting(sample, paused):
    """No worker runs now, so nothing is sent. The addresses are of our own receivers all the same."""
    one, two, three, _ = sample.players
    with socket.create_server(("127.0.0.1", 0)) as mail, receiving() as (hook, _), push_service() as phone:
        smtp = f"smtp://127.0.0.1:{mail.getsockname()[1]}"
        sample.club.environment |= {"YONDER_SMTP_URL": smtp, "YONDER_URL": sample.club.url}
        sample.club.start("web")
        eventually(lambda: matches.has_event(sample, paused, "outage"))
        done(two.act(paused, "resign"))
        done(three.submit("/accounts/", email="demo-3@example.org", password=PASSWORD))
        done(three.post("devices/", **phone().subscription))
        done(sample.league.post("webhook/", url=hook))
        done(sample.league.post("posts/", text="A demo announcement"))
        finished(one, two)


def timeless(reply):
    """Without what depends on the date of the machine that runs the tests."""
    return json.loads(
        json.dumps(reply), object_hook=lambda fields: {k: v for k, v in fields.items() if k != "is_due"}
    )


def write(sample, backup):
    reader = sample.players[0]
    succeeds(sample.club.run("backup", backup))
    backup.chmod(0o644)
    with sample.club.database() as database:
        heads = dict(database.execute("SELECT id, head FROM records_match ORDER BY id").fetchall())
    replies = {route: timeless(done(reader.get(route))) for route in sample.routes}
    expected = {"member": reader.name, "demo_token": reader.token, "heads": heads, "replies": replies}
    backup.with_suffix(".json").write_text(json.dumps(expected) + "\n")
    backup.with_suffix("").mkdir()
    for name, (route, form) in sample.files.items():
        done(export := reader.get(route, **{"as": form}))
        (backup.with_suffix("") / name).write_bytes(export.content)


def gaps(backup):
    """The tables that are empty without a reason, and the kinds of event that no record has."""
    header, pieces = unpacked(backup.read_bytes())
    empty = header.columns.keys() - {piece.table for piece in pieces if piece.content}
    yield from (f"The table {name} is empty. Fill it, or give a reason." for name in empty - EMPTY.keys())
    yield from (f"{name} needs no reason for being empty." for name in EMPTY.keys() - empty)
    lines = (
        line for file in backup.with_suffix("").glob("*.jsonl") for line in file.read_text().splitlines()
    )
    kinds = {event["kind"] for line in lines for event in json.loads(line)["events"]}
    yield from (f"No record has an event of the kind {kind}." for kind in fold.HANDLERS.keys() - kinds)


def pin(folder):
    """All of it or nothing, and never in the place of an earlier pin."""
    if earlier := [*folder.glob(f"{RELEASE}.backup"), *folder.glob(f"{RELEASE}/")]:
        raise SystemExit(f"{earlier[0]} is pinned already.")
    with tempfile.TemporaryDirectory() as scratch, Club(Path(scratch, "club")) as club:
        (drafts := Path(scratch, "drafts")).mkdir()
        club.environment["YONDER_SECRET_KEY"] = KEY
        sample, paused = fill(club)
        leave_work_waiting(sample, paused)
        write(sample, backup := drafts / f"{RELEASE}.backup")
        if missing := sorted(gaps(backup)):
            raise SystemExit("\n".join(["Nothing was pinned.", *missing]))
        shutil.copytree(drafts, folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
    print(f"Pinned {RELEASE} in {folder}.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--into", type=Path, default=HERE, metavar="DIR", help="another folder, for a trial")
    into = parser.parse_args().into
    if "dev" in RELEASE and into == HERE:
        parser.error(f"{RELEASE} is no release. Set RELEASE in yonder/version.py first.")
    pin(into)
