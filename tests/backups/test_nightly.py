"""The backups that a club makes of itself each night."""

import os
import shutil
import stat
import subprocess
from datetime import UTC, datetime, timedelta

import pytest

from tests.support.backups import unpacked
from tests.support.club import Club, eventually
from tests.support.commands import refused, succeeds
from yonder.backups.nightly import last_night

MEGABYTE = 1 << 20
ONE_LOOK = "from yonder.backups import nightly; nightly.back_up_if_due()"
ALERT = "nightly backup is failing"


@pytest.fixture
def small_disk(tmp_path):
    (folder := tmp_path / "disk").mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=256m", "tmpfs", folder]).returncode:
        pytest.skip("Only root can mount a small disk.")
    yield folder
    subprocess.run(["umount", "--lazy", folder], check=True)


def leave_backups(folder, days_ago, kind="nightly"):
    folder.mkdir(exist_ok=True)
    times = [datetime.now(UTC) - timedelta(days=days) for days in days_ago]
    paths = [folder / f"{kind}-{at:%Y-%m-%dT%H%M%SZ}.backup" for at in times]
    for path in paths:
        path.write_text("An earlier backup")
    return paths


def admin_of(club):
    (admin := club.visitor()).sign_up("admin", page=club.admin_link())
    return admin


@pytest.mark.parametrize(("now", "due"), [("02 02:59", "01 03:00"), ("02 03:00", "02 03:00")])
def test_a_backup_is_due_at_three(now, due):
    now, due = (datetime.fromisoformat(f"2027-01-{time}Z") for time in (now, due))
    assert last_night(now) == due


@pytest.mark.thorough
def test_a_missed_night_is_made_up_the_oldest_go_and_the_admin_sees_the_last(new_club):
    new_club.environment.pop("YONDER_BACKUPS", None)
    new_club.members("early")
    earlier = leave_backups(folder := new_club.folder / "backups", range(2, 11))
    others = [*leave_backups(folder, [40], "before-migration"), folder / "nightly-of-my-own.backup"]
    others[-1].touch()
    (folder / f".yonder-{earlier[0].name}-killed.part").touch()

    admin = admin_of(new_club.start())
    eventually(lambda: not earlier[-1].exists(), seconds=120)
    [made] = set(folder.iterdir()) - {*earlier, *others, folder / "lock"}
    assert set(folder.glob("*.backup")) == {made, *earlier[:6], *others}
    assert stat.S_IMODE(made.stat().st_mode) == 0o600
    assert any(b"early" in piece.content for piece in unpacked(made.read_bytes())[1])
    page = admin.http.get("/club/").text
    assert (made.name in page, ALERT in page) == (True, False)

    succeeds(new_club.shell(ONE_LOOK))
    assert set(folder.glob("*.backup")) == {made, *earlier[:6], *others}


@pytest.mark.thorough
def test_on_a_full_disk_the_backup_fails_loudly_keeps_the_earlier_ones_and_play_goes_on(small_disk, template):
    with Club(small_disk / "data", template=template) as club:
        club.environment.pop("YONDER_BACKUPS", None)
        club.members("early")
        earlier = leave_backups(folder := club.folder / "backups", range(2, 9))
        with (filler := small_disk / "filler").open("wb") as file:
            os.posix_fallocate(file.fileno(), 0, shutil.disk_usage(small_disk).free - 24 * MEGABYTE)

        admin = admin_of(club.start())
        eventually(lambda: "The nightly backup failed" in club.output(), seconds=120)
        eventually(lambda: "the disk is nearly full" in admin.http.get("/club/").text)
        assert earlier[0].name in admin.http.get("/club/").text
        assert (ALERT in admin.http.get("/").text, ALERT in club.visitor().http.get("/").text) == (
            True,
            False,
        )
        assert "nearly full" in refused(club.run("backup", small_disk / "by-hand.backup"))
        assert set(folder.iterdir()) == {*earlier, folder / "lock"}
        assert set(small_disk.iterdir()) == {club.folder, filler}
        [player] = club.members("player")
        assert player.move(player.create({"user": player.name}), "d", seat=0).status_code == 201

        filler.unlink()
        succeeds(club.shell(ONE_LOOK))
        page = admin.http.get("/club/").text
        assert ("nearly full" in page, ALERT in page, earlier[-1].exists()) == (False, False, False)
        assert "Traceback" not in club.output()
