"""The club that is being filled, its people, and what the tests are to find again."""

from tests.support.accounts import member


def done(reply):
    """The reply's JSON, if it has any."""
    assert reply.is_success, f"{reply.request.url}: {reply.text[:2000]}"
    return reply.json() if "json" in reply.headers.get("Content-Type", "") else None


class Sample:
    def __init__(self, club):
        self.club, self.admin = club, club.visitor()
        self.admin.sign_up("demo-admin", page=club.admin_link())
        self.players = [member(club, f"demo-{number}") for number in range(1, 5)]
        [self.organiser] = club.members("demo-admin")
        self.league = None  # the one that has a running season
        self.routes = []  # whose replies to the first player do not change with time
        self.files = {}  # by name, the route and the form of an export

    def keep(self, name, match, *forms):
        """Its record, and beside that the same game in other forms."""
        for form in "json", *forms:
            self.files[f"{name}.{form.replace('json', 'jsonl')}"] = f"matches/{match}/export/", form

    def play(self, moves, **terms):
        """A match between the first two, in which whoever is to move makes each of these."""
        match = self.players[0].create(self.players[1], **terms)
        self.go_on(match, moves)
        return match

    def go_on(self, match, moves):
        """With a number, they are so many moves from the middle of the legal ones."""
        by_name = {player.name: player for player in self.players}
        for move in [None] * moves if isinstance(moves, int) else moves.split():
            state = self.players[0].state(match)
            mover = by_name[state["seats"][state["to_move"][0]]["user"]]
            legal = mover.state(match)["legal_moves"]
            done(mover.move(match, move or legal[len(legal) // 2]))
