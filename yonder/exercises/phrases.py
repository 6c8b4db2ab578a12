"""The notices about exercises."""

from yonder.accounts.phrases import Phrases


class GoalNews(Phrases):
    HELD = "You have held out long enough, so “{title}” is solved."
