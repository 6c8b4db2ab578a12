from yonder.jobs.registry import job
from yonder.ratings.actions import counting, scoring


@job(
    f"""SELECT game, max(updated_at) FROM records_backlog JOIN records_match AS m ON m.id = match_id
    WHERE follower = '{counting.FOLLOWER.name}' GROUP BY game
    UNION SELECT game, max(at) FROM ratings_result WHERE NOT is_applied GROUP BY game""",
    patience=5,
)
def count_results(slug: str) -> None:
    counting.count(slug)


@job(
    f"""{scoring.FOLLOWER.waiting} UNION ALL
    (SELECT '', key || ranks::text FROM ratings_ruling WHERE NOT is_applied ORDER BY key LIMIT 1)""",
    patience=3,
)
def add_scores(_: str) -> None:
    scoring.add_new()
    scoring.apply_rulings()
