from games.word_hunt import letters
from games.word_hunt.rules import State, WordHunt
from games.words.vocabulary import EVERY_WORD, vocabulary


def find_words(game: WordHunt, state: State) -> list[str]:
    return letters.solve(state.tiles, game.size, vocabulary(EVERY_WORD))
