"""The notices about seeks."""

from yonder.accounts.phrases import Phrases


class SeekNews(Phrases):
    PAIRED = "Your seek is paired: {game} with {others:, } has started ({terms})."
