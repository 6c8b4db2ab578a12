from games.core.kit import Kit
from games.word_thief.finder import find_words
from games.word_thief.guide import WordThiefGuide
from games.word_thief.rules import WordThief
from games.word_thief.scene import WordThiefArtist
from games.word_thief.strategy import WordThiefStrategy

KIT = Kit(WordThief, WordThiefArtist, WordThiefStrategy, word_finder=find_words, guide=WordThiefGuide)
