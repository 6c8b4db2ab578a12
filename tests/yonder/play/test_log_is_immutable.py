import psycopg
import pytest


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE records_event SET kind = 'x' WHERE match_id = '{}'",
        "DELETE FROM records_event WHERE match_id = '{}'",
        "TRUNCATE records_event",
        "TRUNCATE records_match CASCADE",
        "SET session_replication_role = replica; DELETE FROM records_event",
    ],
)
def test_postgres_itself_refuses_to_change_an_event(club, north, south, statement):
    match = north.create(south)
    north.move(match, "d")
    with club.database() as database, pytest.raises(psycopg.errors.RestrictViolation, match="immutable"):
        database.execute(statement.format(match))
