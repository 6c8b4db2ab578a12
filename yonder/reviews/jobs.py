from yonder.play.live.jobs import Job

REVIEW = Job("review_matches", "SELECT '' FROM reviews_review WHERE status = 'running' LIMIT 1", patience=3)
ADVISE = Job("give_advice", "SELECT '' FROM reviews_advice WHERE status = 'running' LIMIT 1", patience=1)
