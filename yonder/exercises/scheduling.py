"""When an exercise comes back, by FSRS."""

from datetime import datetime
from typing import Any

from fsrs import Card, Rating, Scheduler

# Without steps of minutes, an exercise is due at most once a day, so further tries at a sitting never count.
SCHEDULER = Scheduler(learning_steps=(), relearning_steps=(), maximum_interval=365, enable_fuzzing=False)


def after_answer(memory: Any, now: datetime, is_right: bool, is_hinted: bool = False) -> tuple[Any, datetime]:
    """What the scheduler must remember, and when the exercise is due again."""
    rating = (Rating.Hard if is_hinted else Rating.Good) if is_right else Rating.Again
    card, _ = SCHEDULER.review_card(Card.from_dict(memory) if memory else Card(0, due=now), rating, now)
    return card.to_dict(), card.due
