from yonder.web.hashing import QueuedHasher


class QuickHasher(QueuedHasher):
    """For the tests that run in process. Whole clubs hash at full strength."""

    iterations = 1000
