from yonder.play.live.jobs import Job

IMPORT = Job(
    "run_import",
    "SELECT id FROM study_import WHERE status = 'running' AND updated_at < now() - interval '5 seconds'",
    patience=5,
)
TALLY = Job(
    "tally_openings",
    """SELECT '' FROM records_match
    WHERE status = 'finished' AND visibility = 'public' AND fingerprint = '' AND NOT is_tallied LIMIT 1""",
    patience=3,
)
