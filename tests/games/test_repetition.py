import gc
import tracemalloc
from collections import Counter
from itertools import accumulate, cycle, islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.core.repetition import Seen


@given(st.lists(st.binary(max_size=1), max_size=300))
def test_it_counts_as_a_counter_does_and_leaves_the_earlier_count_alone(positions):
    counts = list(accumulate(positions, Seen.add, initial=Seen()))
    for length in len(positions), len(positions) // 2:
        wanted = Counter(positions[:length])
        assert Counter(counts[length]) == wanted
        assert [counts[length].count(one) for one in positions] == [wanted[one] for one in positions]


@pytest.mark.parametrize("different", [4, 10_000])
def test_the_counts_of_a_whole_game_take_memory_in_proportion_to_its_length(different):
    def bytes_a_move(length):
        positions = list(islice(cycle(b"%d" % number for number in range(different)), length))
        gc.collect()  # which empties the lists of free tuples
        tracemalloc.start()
        counts = list(accumulate(positions, Seen.add, initial=Seen()))
        used, _ = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return used / len(counts)

    assert bytes_a_move(10_000) < 1.5 * bytes_a_move(1000)
