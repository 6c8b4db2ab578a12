from yonder.celery import app
from yonder.club import suspending
from yonder.play.live.jobs import Job, patiently

LIFT = Job(
    "lift_suspension",
    "SELECT user_id, at FROM accounts_suspension WHERE until <= (now() AT TIME ZONE 'UTC')::date",
    patience=10,
)


@app.task(name=LIFT.name)
def lift_suspension(user_id: int) -> None:
    with patiently():
        suspending.lift_if_served(user_id)
