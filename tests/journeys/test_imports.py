import random

import pytest

from tests.support.club import eventually
from tests.support.studies import pgn


@pytest.mark.thorough
def test_an_import_goes_on_where_its_worker_died(new_club):
    [member] = new_club.start().members("member")
    rng = random.Random(1)
    content = "".join(pgn(rng.random(), "1. Nf3 Nf6 2. Ng1 Ng8 3. e4 {A note} 1-0") for _ in range(400))
    job = member.start_import(content.encode()).json()["id"]
    eventually(lambda: member.get(f"imports/{job}/").json()["games"])
    new_club.kill("--queue=jobs")
    assert 0 < member.get(f"imports/{job}/").json()["progress"] < 1
    ended = member.end_of(job)
    assert (len(ended["matches"]), ended["duplicates"], ended["errors"]) == (400, 0, [])
