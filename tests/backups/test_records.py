"""The files that each release exported. They lie in a folder with its name, beside its backup."""

import json

import pytest

from records.log import Log
from records.verify import verify
from tests.backups import pin
from tests.support.backups import PINNED
from tests.support.files import read
from yonder.cli.trf import print_standings
from yonder.tournaments.event_file.checking import check_file


def each(*patterns):
    files = [file for one in PINNED for form in patterns for file in sorted(one.with_suffix("").glob(form))]
    return pytest.mark.parametrize("file", files, ids=lambda file: f"{file.parent.name}/{file.name}")


def ending(record):
    match = Log(record.events).match
    return match.game.variant, match.game.position_key(match.state), match.outcome and match.outcome.winners


def test_each_release_has_records():
    assert all(any(backup.with_suffix("").glob("*.jsonl")) for backup in PINNED)


@each("*.jsonl")
def test_a_record_verifies_and_can_be_imported(file):
    heads = [verify(json.loads(line)).log.match.event.hash for line in file.read_text().splitlines()]
    assert all(
        head in {one.hash for one in record.events}
        for head, record in zip(heads, read(file.read_bytes()), strict=True)
    )


@each("*.pgn", "*.otn")
def test_a_games_own_form_comes_to_the_same_end_as_its_record(file):
    [written], [recorded] = read(file.read_bytes()), read(file.with_suffix(".jsonl").read_bytes())
    assert ending(written) == ending(recorded)


@each("*.event.json")
def test_an_events_file_verifies(file):
    assert list(check_file(file.read_text()))


@each("*.trf")
def test_a_report_gives_the_points_of_its_event(file, capsys):
    print_standings(str(file), 2026, as_json=True)
    reported = json.loads(capsys.readouterr().out)["standings"]
    standings = json.loads(file.with_suffix(".event.json").read_text())["standings"]
    assert {row["number"]: row["points"] for row in reported} == {
        row["number"]: row["points"] for row in standings
    }


def test_a_club_that_lacks_something_is_not_pinned():
    """The first release's was pinned before there was such a rule."""
    gaps = "\n".join(pin.gaps(PINNED[0]))
    assert "The table records_vacation is empty" in gaps
    assert "of the kind rewind" in gaps
