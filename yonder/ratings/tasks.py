from yonder.celery import app
from yonder.play.live.jobs import Job, patiently
from yonder.ratings import counting, scoring

COUNT = Job(
    "count_results",
    """SELECT game, max(updated_at) FROM records_match
    WHERE status = 'finished' AND rated AND NOT is_counted GROUP BY game
    UNION SELECT game, max(at) FROM ratings_result WHERE NOT is_applied GROUP BY game""",
    patience=5,
)
SCORE = Job(
    "add_scores",
    f"""(SELECT '', id FROM {scoring.UNSCORED} ORDER BY id LIMIT 1)
    UNION ALL
    (SELECT '', key || ranks::text FROM ratings_ruling WHERE NOT is_applied ORDER BY key LIMIT 1)""",
    patience=3,
)


@app.task(name=COUNT.name)
def count_results(slug: str) -> None:
    with patiently():
        counting.count(slug)


@app.task(name=SCORE.name)
def add_scores(_: str) -> None:
    with patiently():
        scoring.add_new()
        scoring.apply_rulings()
