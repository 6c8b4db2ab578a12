from yonder.classes.actions import homework
from yonder.jobs.registry import job


@job(
    """
    SELECT id, remind_at, told_up_to FROM classes_assignment AS one
    WHERE due > now() AND (remind_at <= now() OR EXISTS (
        SELECT FROM accounts_classmember WHERE school_class_id = one.school_class_id AND id > one.told_up_to
    ))
    """,
    patience=10,
)
def follow_homework(assignment_id: str) -> None:
    homework.follow(assignment_id)
