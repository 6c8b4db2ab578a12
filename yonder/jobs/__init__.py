"""Finding and running background work. It knows no app: each registers its jobs in its `tasks.py`."""
