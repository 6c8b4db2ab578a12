import pytest


@pytest.fixture
def running(north, south):
    match = north.create(south, game="chess")
    for player, move in (north, "e4"), (south, "e5"):
        player.move(match, move)
    return match


@pytest.fixture
def match(running, south):
    south.act(running, "resign")
    return running


@pytest.fixture
def chapter(north, match):
    study = north.post("studies/", title="Together", contributors=["south"]).json()["id"]
    return north.post(f"studies/{study}/chapters/", match=match).json()["id"]
