"""What all jobs share."""

import psycopg

from yonder.jobs.registry import Job


def test_a_job_waits_for_a_lost_database_though_django_has_not_wrapped_the_error(tmp_path, caplog):
    class Connecting(Job):
        def run(self, folder):
            psycopg.connect(host=str(folder))

    Connecting()(tmp_path)
    assert "A job waits for the database" in caplog.text
