"""Keeps a long run's games in a file, a line of JSON each, so that it can go on where it stopped."""

import json


class GameLog:
    """The games of one subject. A file may hold many subjects, and without a file nothing is kept."""

    def __init__(self, path, **subject):
        self.path, self.subject = path, subject
        lines = path.read_text().splitlines() if path and path.exists() else []
        self.games = [one for one in map(json.loads, lines) if one | subject == one]

    def add(self, **game):
        self.games.append(self.subject | game)
        if self.path:
            with self.path.open("a") as file:
                print(json.dumps(self.games[-1]), file=file)
