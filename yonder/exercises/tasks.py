from yonder.exercises.actions import goals
from yonder.jobs.registry import job


@job(
    """
    SELECT id, seq FROM exercises_goalmatch JOIN records_match ON id = match_id
    WHERE judge_at IS NOT NULL AND (seq >= judge_at OR status IN ('finished', 'aborted'))
    """,
    patience=10,
)
def judge_goal(match_id: str) -> None:
    goals.judge(match_id)
