"""What each viewer is told has happened since their last move."""

from random import Random

import games
from games import CHANCE, guides, words
from games.core.guide import Guide, Played
from games.word_hunt.letters import solve
from records import disclosure
from records.log import Log
from yonder.conformance.sitting import Sitting


def told(sitting, seat):
    return [(line["seat"], line["text"]) for line in sitting.seen_by(seat)["recap"]["lines"]]


def test_a_turn_of_several_moves_is_told_whole_with_its_dice_and_after_a_replay():
    sitting = Sitting("black-hole", {"setup": "r1:7.1/r2:pad/r3:pad/b1:7.2/b2:pad/b3:pad red"})
    faces = sitting.match.state.dice
    sitting.play(f"1:{'+'.join(map(str, faces))} 2:- 3:-")
    (_, reds), (seat, blues) = told(sitting, 1)
    assert reds.startswith(f"rolled {faces[0]}, {faces[1]}, ")
    assert "bumping {1}'s ship 1 down" in reds
    assert reds.endswith("kept ship 3 on its pad.")
    assert (seat, blues.split()[0]) == (1, "rolled")
    recap = sitting.seen_by(1)["recap"]
    assert (recap["spots"], recap["hits"]) == (["ship:0:1", "ship:1:1"], ["ship:1:1"])
    replayed = Log(sitting.events)
    assert disclosure.state(replayed, replayed.match, 1)["recap"] == recap


def test_each_seat_hears_of_those_after_it_and_a_spectator_of_the_last():
    sitting = Sitting("labyrinth", {"players": 4})
    sitting.play("e2 b5 e8 a1h")
    assert [seat for seat, _ in told(sitting, 0)] == [1, 2, 3]
    assert [seat for seat, _ in told(sitting, 2)] == [3]
    assert told(sitting, None) == told(sitting, 3) == [(3, "built a horizontal wall at a1.")]


def test_a_move_that_was_taken_back_is_not_told():
    sitting = Sitting("chess")
    sitting.play("e2e4 d7d5 e4d5")
    assert told(sitting, 1) == [(0, "took {1}'s pawn on d5 with a pawn.")]
    sitting.agree(0, "takeback")
    assert told(sitting, 0) == [(1, "moved a pawn from d7 to d5.")]


def test_after_a_rewind_only_the_moves_that_stand_are_told():
    sitting = Sitting("chess", grace=0)
    sitting.play("f2f3 e7e5")
    seq = sitting.match.seq
    sitting.play("g2g4 d8h4")
    assert told(sitting, 0) == [(1, "moved a queen from d8 to h4, giving checkmate.")]
    sitting.act(None, "rewind", ruling={"to": seq, "reason": "A slip"})
    assert told(sitting, 0) == told(sitting, None) == [(1, "moved a pawn from e7 to e5.")]


def test_a_long_match_is_looked_back_over_only_as_far_as_the_last_move():
    sitting = Sitting("tafl")
    assert len(list(sitting.play_at_random(Random(1), longest=60))) == 60
    for seat in 0, 1, None:
        sitting.seen_by(seat)
    assert len(sitting.log.told["everyone"]) == 2


def test_a_rival_in_a_race_hears_of_words_but_not_which_until_the_end():
    sitting = Sitting("word-hunt")
    found = solve(sitting.match.state.tiles, 4, words.all_words())[:2]
    for word in found:
        sitting.move(0, word)
        sitting.judge()
    assert told(sitting, 1) == [(0, "found a word (twice).")]
    assert told(sitting, None) == [(0, "found a word.")]
    sitting.act(1, "resign")
    assert told(sitting, None) == [(0, f"found {found[1].upper()}.")]


def test_only_the_swapper_hears_which_tiles():
    sitting = Sitting("lexi-lane")
    tile = sitting.match.state.racks[0][0]
    sitting.play(f"swap:{tile}")
    assert told(sitting, 0) == [(0, f"swapped {tile.upper()}.")]
    assert told(sitting, 1) == told(sitting, None) == [(0, "swapped tiles.")]


def test_a_game_without_a_guide_is_still_told_and_taught():
    game = games.load("amazons")
    guide, start = Guide(guides.guide(game).artist), game.start()
    deed = guide.tell(Played(start, 0, "a4-a5/a6", game.play(start, 0, "a4-a5/a6"), 0))
    assert (deed.text, sorted(deed.spots)) == ("played a4-a5/a6", ["a4", "a5", "a6"])
    assert guide.tell(Played(start, CHANCE, "roll:3,4", start, 0)).text == "rolled 3 and 4"
    page = "# To win\nGo.\n```diagram\ncaption = 'Red wins.'\n```\n**Three** in a [row](/x/)\nwin. Try."
    assert guides.goal_in(page).text == "Three in a row win."
