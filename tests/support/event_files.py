"""Downloads the file of an event or a season, and checks it as `yonder verify` does."""

import json

import pytest

from yonder.tournaments.event_file.checking import check_file
from yonder.tournaments.event_file.shape import BadEventFile


def download(event, route=""):
    reply = event.organiser.get(f"{event.route}{route}export/", **{"as": "event"})
    assert reply.status_code == 200, reply.text
    return reply.json()


def report(file):
    return "\n".join(check_file(json.dumps(file)))


def fault(file):
    with pytest.raises(BadEventFile) as raised:
        report(file)
    return str(raised.value)


def verified(event):
    """The report on a tournament's file, whose standings are those of the API."""
    file = download(event)
    assert file["standings"] == event.standings()
    return report(file)
