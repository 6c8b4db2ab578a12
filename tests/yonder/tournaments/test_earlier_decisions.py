from importlib import import_module

migration = import_module("yonder.tournaments.migrations.0007_players_and_facts")


def test_only_whole_names_in_an_earlier_sentence_become_people():
    take_apart = migration.facts_of_sentences({"1": {"player": 1}, "hugo": {"player": 2}})
    parts = take_apart("Round 1, hugo – 1: hugo Weber takes board 1 for hugos.")["parts"]
    assert parts == [
        "Round 1, ",
        {"player": 2},
        " – ",
        {"player": 1},
        ": hugo Weber takes board 1 for hugos.",
    ]
