import sys

from tests.support.club import Club, eventually

# Its time limit is short, and it says when it asks again.
WITH_A_HUNG_SEARCH = """
import os, time, games.bots, yonder.cli
from celery.signals import after_task_publish, task_received

@task_received.connect
def shorten(request, **_):
    request.time_limits = 5, None

@after_task_publish.connect
def say(**_):
    os.write(2, b"Asked again.\\n")

games.bots.prepare = lambda: None
games.bots.choose = lambda *_: time.sleep(600)
yonder.cli.main()
"""


def test_a_search_that_hits_the_time_limit_is_asked_for_once_more_and_the_bot_moves(new_club):
    [player] = new_club.start("web").members("player")
    with Club(new_club.folder, sys.executable) as worker:
        worker.launch("-c", WITH_A_HUNG_SEARCH, "worker", "--queue=bots", "--concurrency=1")
        match = player.create({"bot": 5})
        player.move(match, "d")
        eventually(lambda: player.state(match)["to_move"] == [0], seconds=120)
        limits = worker.output().count("Hard time limit (5s) exceeded")
        assert worker.output().count("Asked again.") == limits >= 2
