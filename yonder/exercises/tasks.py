from yonder.exercises.actions import finding, goals
from yonder.jobs.registry import job
from yonder.reviews.analyst import Analyst

searcher = Analyst(is_background=True)  # an engine of its own, so that no review or hint waits behind it


@job(
    """
    SELECT id, seq FROM exercises_goalmatch JOIN records_match ON id = match_id
    WHERE judge_at IS NOT NULL AND (seq >= judge_at OR status IN ('finished', 'aborted'))
    """,
    patience=10,
)
def judge_goal(match_id: str) -> None:
    goals.judge(match_id)


@job("SELECT '' FROM exercises_searchedgame WHERE status = 'waiting' LIMIT 1", patience=3)
def find_mistakes(_: str) -> None:
    searcher.keep_at(finding.advance_one)
