from itertools import count

import pytest

NUMBERS = count(1)


@pytest.fixture
def seekers(club):
    """Makes members who are new, in a club where nobody waits."""
    with club.database() as database:
        database.execute("DELETE FROM lobby_seek")
    return lambda size: club.members(*(f"seeker{next(NUMBERS)}" for _ in range(size)))
