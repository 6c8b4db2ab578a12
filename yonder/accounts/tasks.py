from yonder.accounts.actions import suspensions
from yonder.jobs.registry import job


@job(
    "SELECT user_id, at FROM accounts_suspension WHERE until <= (now() AT TIME ZONE 'UTC')::date", patience=10
)
def lift_suspension(user_id: int) -> None:
    suspensions.lift_if_served(user_id)
