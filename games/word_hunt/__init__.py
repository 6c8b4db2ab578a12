from games.core.kit import Kit
from games.word_hunt.finder import find_words
from games.word_hunt.guide import WordHuntGuide
from games.word_hunt.rules import WordHunt
from games.word_hunt.scene import WordHuntArtist
from games.word_hunt.strategy import WordHuntStrategy
from games.word_hunt.twin import other_words

KIT = Kit(
    WordHunt, WordHuntArtist, WordHuntStrategy, word_finder=find_words, twin=other_words, guide=WordHuntGuide
)
