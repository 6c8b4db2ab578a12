"""What sides had arranged while a whole fixture had one time."""

import json

import pytest
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from tests.support.accounts import set_member
from tests.support.leagues import LIVE, Teams
from yonder.tournaments.models import Appointment

pytestmark = pytest.mark.thorough

AGREED, OFFERS = "2040-01-02T18:00:00+00:00", {"7": ["2040-01-03T18:00:00+00:00"]}


def test_it_holds_for_each_board(club):
    [head] = club.members("head-of-appointments")
    set_member(club, head.name, is_organiser=True)
    pairing = Teams(club, head, LIVE).fixture.id
    loader = MigrationExecutor(connection).loader
    migration = loader.get_migration("tournaments", "0012_week")
    before = loader.project_state(("tournaments", "0012_week"), at_end=False)
    with transaction.atomic(), connection.schema_editor() as editor:
        editor.execute("SET CONSTRAINTS ALL IMMEDIATE")
        migration.unapply(before.clone(), editor)
        editor.execute(
            "UPDATE tournaments_pairing SET starts_at = %s, offers = %s, tried = '{7}' WHERE id = %s",
            [AGREED, json.dumps(OFFERS), pairing],
        )
        editor.deferred_sql.clear()
        migration.apply(before.clone(), editor)
        editor.deferred_sql.clear()
        rows = Appointment.objects.order_by("board")
        found = [
            (one.pairing_id, one.board, one.starts_at.isoformat(), one.offers, one.tried) for one in rows
        ]
        transaction.set_rollback(True)
    assert found == [(pairing, board, AGREED, OFFERS, [7]) for board in (0, 1)]
