from tests.support.mistakes import engine, no_jobs  # noqa: F401
