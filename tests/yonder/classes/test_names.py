import pytest

from yonder.classes import names

LISTS = {
    "1. Anna Berg\r\n2) Ben Cole\n\n 3 Cy\n4 - Di\n• Ed\n": ["Anna Berg", "Ben Cole", "Cy", "Di", "Ed"],
    "Berg, Anna\nO'Neil, Mary-Jo": ["Berg, Anna", "O'Neil, Mary-Jo"],
    "Berg, Anna": ["Berg, Anna"],
    "Anna, Ben, Cy": ["Anna", "Ben", "Cy"],
    "No.\tFirst name\tSurname\n1\tAnna\tBerg\t2016-03-01\tanna@example.org": ["Anna Berg"],
    "\ufeff王\u3000小明\nمحمد علي\u200f\nZoe\u0308\u00a0 Ng": ["王 小明", "محمد علي", "Zoë Ng"],
    "Anna\n12": ["Anna", "12"],  # which is refused by name, and not dropped
    "Noname\nBen": ["Noname", "Ben"],
}


@pytest.mark.parametrize("text", LISTS)
def test_a_pasted_list(text):
    assert names.pasted(text) == LISTS[text]


def test_namesakes_are_numbered():
    assert names.told_apart(["Anna", "anna", "Ben"], ["Anna (2)"]) == ["Anna", "anna (3)", "Ben"]
