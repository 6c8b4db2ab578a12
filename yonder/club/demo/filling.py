import random
import shlex
import sys
import threading
import tomllib
from collections.abc import Callable
from pathlib import Path

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games import catalog
from records.formats.choices import FileChoices
from records.match.refusal import Refusal
from records.match_settings import MatchSettings
from records.models import Match
from records.seating import read_table
from yonder.accounts.actions.members import create_account
from yonder.accounts.models import User
from yonder.club.demo import annotating, correspondence, evenings, playing, teaching, week
from yonder.leagues.actions import history, proposal, roster, seasons, solo
from yonder.leagues.actions import schedule as league_schedule
from yonder.leagues.actions import settings as league_settings
from yonder.leagues.history import plan
from yonder.leagues.models import League
from yonder.leagues.roster import kind_for
from yonder.live import runtime
from yonder.lobby.actions import people, seeks
from yonder.play.actions import matchmaking
from yonder.ratings.actions import counting
from yonder.spreadsheets import reading, results
from yonder.spreadsheets.people import WhoIsWho, listed_in
from yonder.study.actions import explorer, imports, indexing, other_names, studies
from yonder.study.models import Study
from yonder.tournaments.actions import rounds, schedule
from yonder.tournaments.actions import settings as tournament_settings
from yonder.tournaments.models import Tournament

PLAN = tomllib.loads(Path(__file__).with_name("plan.toml").read_text())
PREFIX = "demo-"
SEASONS = 3
OPENING = 6  # moves of the games that are left in play


@transaction.atomic
def fill(say: Callable[[str], None]) -> str:
    """All of it, or if it is stopped nothing."""
    taken = User.objects.filter(username__istartswith=PREFIX)
    if taken.exists() or any(model.objects.exists() for model in (Match, Tournament, League, Study)):
        raise Refusal("not_allowed", "The demo is for an empty club. Name another folder with --data.")
    demo = Demo()
    say("Playing three seasons of a league…")
    demo.roster(demo.league())
    demo.championship()
    demo.teams()
    week.fill(demo.organiser, demo.members, PLAN["week"])
    say("Playing a Swiss…")
    demo.swiss()
    evenings.fill(demo.organiser, PLAN["evening"])
    demo.study()
    demo.file()
    say("Teaching a class…")
    teaching.fill(demo.organiser, demo.rng)
    demo.things_to_do()
    correspondence.fill(demo.organiser, demo.members[0], PLAN["correspondence"])
    for slug in catalog.slugs():
        counting.count(slug)
    explorer.tally_all()
    indexing.add_all()
    transaction.on_commit(runtime.flush)
    command = [
        sys.argv[0],
        "--data",
        str(settings.FOLDER.path),
        "manage",
        "changepassword",
        str(demo.organiser),
    ]
    return (
        f"Made demo accounts, {Match.objects.count()} matches, leagues, tournaments, a study and a class.\n"
        f"The accounts have no passwords. To set one:\n"
        f"  {shlex.join(command)}"
    )


class Demo:
    def __init__(self) -> None:
        self.rng = random.Random(1)
        self.organiser = create_account(f"{PREFIX}organiser", is_organiser=True)
        players = [create_account(f"{PREFIX}{n}") for n in range(1, len(PLAN["levels"]) + 1)]
        self.members, self.players = players, [player.username for player in players]
        self.levels = dict[int | None, int](
            zip((player.pk for player in players), PLAN["levels"], strict=True)
        )

    def play(self, matches: QuerySet[Match], moves: int | None = None) -> None:
        for match_id in matches.filter(status="playing").order_by("leg__id").values_list("id", flat=True):
            playing.play(match_id, self.levels, self.rng, moves)

    def league(self) -> League:
        league = league_settings.create(self.organiser, PLAN["league"] | {"players": self.players})
        for number in range(1, SEASONS + 1):
            seasons.start(self.organiser, league.id, number)
            matches = Match.objects.filter(leg__pairing__round__tournament__division__season__league=league)
            if number == SEASONS:
                self.play(matches.filter(event_round="1"))
            self.play(matches, OPENING if number == SEASONS else None)
            for tournament in Tournament.objects.exclude(status="finished"):
                schedule.advance(tournament.id)
            league_schedule.advance(league.id, timezone.now())
        return league

    def roster(self, league: League) -> None:
        sheet = reading.read(PLAN["roster"]["table"].encode(), kind_for(league), reading.SheetChoices())
        roster.take(self.organiser, league.id, listed_in(sheet), WhoIsWho(), mail=False)

    def championship(self) -> None:
        league = league_settings.create(self.organiser, PLAN["championship"])
        sheet = reading.read(PLAN["history"]["table"].encode(), plan.kind_for(league), reading.SheetChoices())
        history.take(self.organiser, league.id, results.listed_in(sheet), plan.HistoryChoices())

    def teams(self) -> None:
        league = league_settings.create(self.organiser, PLAN["teams"])
        for player in self.members:
            said = {
                "stated_rating": 1000 + 300 * self.levels[player.pk],
                "answers": {league.questions[0]: "UTC"},
            }
            solo.sign_up(player, league.id, said)
        proposal.propose(self.organiser, league.id, None)

    def swiss(self) -> None:
        swiss = tournament_settings.create(self.organiser, PLAN["swiss"] | {"players": self.players[:6]})
        for number in range(1, PLAN["swiss"]["rounds"] + 1):
            rounds.pair(self.organiser, swiss.id, number)
            self.play(Match.objects.filter(leg__pairing__round__tournament=swiss))
        schedule.advance(swiss.id)

    def study(self) -> None:
        study = studies.create(self.organiser, {"title": "Demo Study", "visibility": "public"})
        for match in Match.objects.filter(status="finished").order_by("game", "-created_at").distinct("game"):
            table = read_table(match.id)
            title = f"{table.log.match.game.name}: {' – '.join(seat.name or '' for seat in table.seats)}"
            notes = annotating.notes_on(table.log, self.rng)
            studies.add_chapter(self.organiser, study, match.id, title, False, notes)
        annotating.add_puzzle(self.organiser, study)
        annotating.add_position(self.organiser, study)
        annotating.add_private_match(self.organiser, study, self.levels, self.rng)

    def file(self) -> None:
        """Imports that the explorer counts as the first player's."""
        job = imports.begin(self.organiser, PLAN["file"]["games"].encode(), "public", None, FileChoices())
        imports.run(job.id, threading.Event())
        for name in PLAN["file"]["names"]:
            other_names.add(User.objects.get(username=self.players[0]), name)

    def things_to_do(self) -> None:
        """A tournament to enter, a seek to take, and two bots to watch once the club is open."""
        by_post = MatchSettings.checked(PLAN["swiss"]["game"], clock={"days": 3})
        seeks.post(self.members[0], seeks.SeekWish(by_post), seeks.PAGE_STAY)
        for member in self.members[:3]:
            people.follow(self.organiser, member.username)
        tournament_settings.create(self.organiser, PLAN["open"])
        matchmaking.create(
            self.organiser,
            matchmaking.Proposal(MatchSettings.checked(PLAN["swiss"]["game"]), [{"bot": 3}, {"bot": 3}]),
        )
