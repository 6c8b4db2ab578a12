"""A plan and the opponent's move, sent at the same moment to two web processes."""

from concurrent.futures import ThreadPoolExecutor


def test_a_plan_is_either_refused_or_played_once(club, second_web):
    mover, planner = club.members("racing-mover", "racing-planner")
    with ThreadPoolExecutor(3) as pool:
        for _ in range(12):
            match = mover.create(planner, clock={"days": 1})
            plan = pool.submit(
                planner.at(second_web).put, f"matches/{match}/plan/", lines=[["a", "b", "a", "c"]]
            )
            moves = [pool.submit(mover.at(web).move, match, "a", key="same") for web in (club, second_web)]
            assert sorted(move.result().status_code for move in moves) == [200, 201]
            played = [event["move"] for event in mover.events(match) if event["kind"] == "move"]
            assert (plan.result().status_code, played) in [(200, ["a", "b"]), (409, ["a"]), (422, ["a"])]
