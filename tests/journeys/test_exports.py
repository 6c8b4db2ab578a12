import secrets

import pytest

from tests.support.club import eventually
from tests.support.files import read
from tests.support.studies import new_pgn, new_study


def test_a_players_games_are_streamed_as_the_viewer_may_see_them(club, stranger):
    one, other = club.members("exporter", "exported")
    made = [
        one.create(other, game=game, visibility=seen)
        for game, seen in [("chess", "public"), ("tafl", "public"), ("chess", "private"), ("rummy", "public")]
    ]
    one.note(made[0], seq=1, text="my plan")
    reply = one.get("players/exported/export/")
    assert reply.headers["transfer-encoding"] == "chunked"
    assert [record.id for record in read(reply.content)] == made[:3]
    assert [record.id for record in read(stranger.get("players/exported/export/").content)] == made[:2]
    assert [
        len(record.notes) for record in read(one.get("players/exporter/export/", **{"as": "pgn"}).content)
    ] == [
        1,
        0,
    ]
    assert "my plan" not in one.get("players/exporter/export/", notes=0).text


@pytest.mark.thorough
def test_a_study_is_sent_chapter_by_chapter_and_a_slow_reader_holds_no_connection(club, north):
    """The file is larger than the buffers between the club and its reader."""
    study, comments = new_study(north), " ".join(f"{{{secrets.token_hex(9000)}}}" for _ in range(60))
    job = north.imported(b"".join(new_pgn(f"1. e4 {comments} *") for _ in range(12)), study=study)
    assert job["errors"] == []
    with north.http.stream("GET", f"/api/v1/studies/{study}/export/") as reply, club.database() as database:
        lines = reply.iter_lines()
        next(lines)
        busy = (
            "SELECT FROM pg_stat_activity WHERE state <> 'idle' AND query LIKE '%study\\_note%'"
            " AND pid <> pg_backend_pid()"
        )
        eventually(lambda: not database.execute(busy).rowcount)
        assert reply.headers["transfer-encoding"] == "chunked"
        assert len(list(lines)) == 11
