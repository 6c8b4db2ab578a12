from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar, cast

from django.http import HttpResponse, HttpResponseBase
from drf_spectacular.types import OpenApiTypes
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from records.formats.pgn.tags import scoresheets
from records.formats.record import Unreadable
from records.formats.text import lines_of
from records.match.refusal import Refusal
from records.models import Match
from yonder.pairing import spreadsheets, trf
from yonder.play.api.replies import page_of
from yonder.play.api.views import Route, described
from yonder.study import exports
from yonder.study.api.files import Exporting, FormOrJson
from yonder.tournaments import (
    access,
    byes,
    corrections,
    deciding,
    entering,
    entry_lists,
    exporting,
    importing,
    presenting,
    rounds,
    setting_up,
)
from yonder.tournaments.api import shapes
from yonder.tournaments.models import Tournament
from yonder.tournaments.progress import Progress
from yonder.web import sizes
from yonder.web.json import checked
from yonder.web.paging import newest

Content = TypeVar("Content")


class InTournament(Route):
    def progress(self, tournament_id: str = "") -> Progress:
        return Progress(access.find(tournament_id or self.kwargs["tournament_id"]))

    def whole(self, tournament_id: str = "", status: int = 200) -> Response:
        return Response(presenting.whole(self.progress(tournament_id)), status)


class Tournaments(InTournament):
    @described("list_tournaments", page_of(shapes.Tournament))
    def get(self, request: Request) -> Response:
        """Newest first."""
        page, more = newest(Tournament.objects.select_related("organiser"), request)
        return Response({"results": [presenting.summary(one) for one in page], "next": more})

    @described("create_tournament", shapes.Tournament, 201, body=shapes.NewTournament)
    def post(self, request: Request) -> Response:
        """For organisers and admins."""
        return self.whole(setting_up.create(self.user, self.body(shapes.NewTournament())).id, 201)


class OneTournament(InTournament):
    @described("get_tournament", shapes.Tournament)
    def get(self, request: Request, tournament_id: str) -> Response:
        """A tournament with its entries."""
        return self.whole()

    @described("change_tournament", shapes.Tournament, body=shapes.TournamentChange)
    def patch(self, request: Request, tournament_id: str) -> Response:
        """Options, format, legs, seeding and whether it is rated are fixed once round 1 is paired."""
        setting_up.change(self.user, tournament_id, self.body(shapes.TournamentChange()))
        return self.whole()

    @described("delete_tournament", OpenApiTypes.OBJECT)
    def delete(self, request: Request, tournament_id: str) -> Response:
        """Only before anything has happened in it."""
        setting_up.delete(self.user, tournament_id)
        return Response({})


class Organiser(InTournament):
    @described("hand_over_tournament", shapes.Tournament, body=shapes.Handover)
    def post(self, request: Request, tournament_id: str) -> Response:
        """For admins: makes another organiser responsible for it."""
        setting_up.hand_over(self.user, tournament_id, self.body(shapes.Handover())["organiser"])
        return self.whole()


class OneEntry(InTournament):
    @described("correct_entry", shapes.Entry, body=shapes.EntryChange)
    def patch(self, request: Request, tournament_id: str, entry_id: int) -> Response:
        """For the organiser."""
        entry = corrections.correct(self.user, tournament_id, entry_id, self.body(shapes.EntryChange()))
        return Response(presenting.entry(entry))

    @described("remove_entry", shapes.Tournament)
    def delete(self, request: Request, tournament_id: str, entry_id: int) -> Response:
        """Only until it has been paired."""
        corrections.remove(self.user, tournament_id, entry_id)
        return self.whole()


class Join(Route):
    @described("join_tournament", shapes.Entry, body=shapes.Joining)
    def post(self, request: Request, tournament_id: str) -> Response:
        """Enters a player, or brings back one who has withdrawn."""
        return Response(
            presenting.entry(entering.join(self.user, tournament_id, self.body(shapes.Joining())))
        )


class Withdraw(Route):
    @described("withdraw", shapes.Entry, body=shapes.Subject)
    def post(self, request: Request, tournament_id: str) -> Response:
        """From the rounds to come."""
        name = self.body(shapes.Subject()).get("player")
        return Response(presenting.entry(entering.withdraw(self.user, tournament_id, name)))


class CheckIn(Route):
    @described("check_in", shapes.Entry, body=shapes.Subject)
    def post(self, request: Request, tournament_id: str) -> Response:
        """Where it is asked for, whoever has not checked in by round 1 is withdrawn."""
        name = self.body(shapes.Subject()).get("player")
        return Response(presenting.entry(entering.check_in(self.user, tournament_id, name)))


class Byes(Route):
    @described("ask_for_bye", shapes.Entry, body=shapes.Bye)
    def post(self, request: Request, tournament_id: str) -> Response:
        """Leaves a player out of one round of a Swiss."""
        return Response(presenting.entry(byes.ask_for(self.user, tournament_id, self.body(shapes.Bye()))))


class Disqualify(Route):
    @described("disqualify", shapes.Entry, body=shapes.Disqualification)
    def post(self, request: Request, tournament_id: str) -> Response:
        """For arbiters. `join/` by the organiser reinstates."""
        body = self.body(shapes.Disqualification())
        return Response(
            presenting.entry(entering.disqualify(self.user, tournament_id, body["player"], body["reason"]))
        )


class Forbidden(InTournament):
    @described("forbid_pair", shapes.Tournament, body=shapes.Forbidding)
    def post(self, request: Request, tournament_id: str) -> Response:
        """Keeps two players apart, or with `lift` lets them meet again."""
        body = self.body(shapes.Forbidding())
        entering.forbid(self.user, tournament_id, body["players"], body.get("lift", False))
        return self.whole()


class Rounds(InTournament):
    @described("pair_round", shapes.Round, 201, 200, body=shapes.NewRound)
    def post(self, request: Request, tournament_id: str) -> Response:
        """Pairs and publishes a round, or publishes its preview. A repeat is a 200 with the same pairings."""
        body = self.body(shapes.NewRound())
        is_new = rounds.pair(
            self.user, tournament_id, body["number"], body.get("publish", True), body.get("seen")
        )
        return Response(presenting.one_round(self.progress(), body["number"]), 201 if is_new else 200)


class OneRound(InTournament):
    @described("get_round", shapes.Round)
    def get(self, request: Request, tournament_id: str, number: int) -> Response:
        """A published round; for the organiser and arbiters, a preview too."""
        progress = self.progress()
        last = len(progress.rounds) if access.arbitrates(self.user, progress.tournament) else progress.paired
        if not 1 <= number <= last:
            raise Refusal("not_found", f"Round {number} has not been paired.")
        return Response(presenting.one_round(progress, number))

    @described("unpair_round", shapes.Tournament, query=shapes.RoundsSeen)
    def delete(self, request: Request, tournament_id: str, number: int) -> Response:
        """Drops a preview, or unpairs the last round before anyone has moved. That also ends any schedule."""
        rounds.unpair(self.user, tournament_id, number, self.query(shapes.RoundsSeen()).get("seen"))
        return self.whole()


class Swap(InTournament):
    @described("swap_players", shapes.Round, body=shapes.Swapping)
    def post(self, request: Request, tournament_id: str, number: int) -> Response:
        """Two players of a preview change places. `warnings` names any rule that this breaks."""
        body = self.body(shapes.Swapping())
        rounds.swap(self.user, tournament_id, number, body["players"], body.get("seen"))
        return Response(presenting.one_round(self.progress(), number))


class Standings(InTournament):
    @described("get_standings", page_of(shapes.Standing))
    def get(self, request: Request, tournament_id: str) -> Response:
        """Best first, with every tie-break's figure whether it is used or not."""
        return Response({"results": presenting.standings(self.progress()), "next": None})


class Decisions(Route):
    @described("list_decisions", page_of(shapes.Decision))
    def get(self, request: Request, tournament_id: str) -> Response:
        """The audit trail, oldest first."""
        trail = access.find(tournament_id).decisions.select_related("by")
        return Response({"results": [presenting.decision(one) for one in trail], "next": None})


class AtBoard(InTournament):
    def pairing(self, status: int = 201) -> Response:
        progress = self.progress(deciding.tournament_of(pairing_id := self.kwargs["pairing_id"]))
        if (board := progress.boards.get(pairing_id)) is None or board.round > progress.paired:
            raise Refusal("not_found", deciding.NO_SUCH_PAIRING)
        return Response(presenting.pairing(progress, board), status)


class OnePairing(AtBoard):
    @described("get_pairing", shapes.Pairing)
    def get(self, request: Request, pairing_id: int) -> Response:
        """Of a published round."""
        return self.pairing(200)


class Result(AtBoard):
    @described("enter_result", shapes.Pairing, 201, body=shapes.Ruling)
    def post(self, request: Request, pairing_id: int) -> Response:
        """Enters or corrects a pairing's result. Its matches that are not over are called off."""
        deciding.enter_result(self.user, pairing_id, self.body(shapes.Ruling()))
        return self.pairing()


class Time(AtBoard):
    @described("add_time", shapes.Pairing, 201, body=shapes.MoreTime)
    def post(self, request: Request, pairing_id: int) -> Response:
        """Adds to a player's clock, and to their time for showing up."""
        deciding.add_time(self.user, pairing_id, self.body(shapes.MoreTime()))
        return self.pairing()


class Adjudicate(AtBoard):
    @described("adjudicate", shapes.Pairing, 201, body=shapes.Adjudication)
    def post(self, request: Request, pairing_id: int) -> Response:
        """Ends the game in play. No winners is a draw."""
        deciding.adjudicate(self.user, pairing_id, self.body(shapes.Adjudication()))
        return self.pairing()


class Uploading(InTournament):
    parser_classes = [MultiPartParser]
    content_negotiation_class = FormOrJson

    def uploaded(
        self, shape: shapes.Upload, read: Callable[[Iterable[str]], Content]
    ) -> tuple[Content, dict[str, Any]]:
        body = checked(shape, dict(cast(Mapping[str, Any], self.request.data).items()))
        if body["file"].size > sizes.TOURNAMENT_FILE:
            raise Refusal("too_large", f"A file is at most {sizes.TOURNAMENT_FILE >> 20} MB.")
        try:
            return read(lines_of(body["file"].file)), body
        except (trf.BadFile, Unreadable) as fault:
            raise Refusal("bad_request", str(fault)) from None


class ImportEntries(Uploading):
    @described("import_entries", shapes.EntriesImport, body=shapes.EntriesUpload)
    def post(self, request: Request, tournament_id: str) -> Response:
        """Enters all the players of a CSV file, or none. Those who are in already get the file's rating."""
        access.check_organiser(self.user, access.find(tournament_id))  # before the work of reading it
        entrants, body = self.uploaded(shapes.EntriesUpload(), spreadsheets.read_entrants)
        choices = entry_lists.Choices(body.get("members"), body.get("namesakes"))
        rows = entry_lists.enter(self.user, tournament_id, entrants, choices, body.get("preview", False))
        return Response(presenting.whole(self.progress()) | {"rows": [row._asdict() for row in rows]})


class ImportReport(Uploading):
    @described("import_tournament", shapes.Tournament, 201, body=shapes.ReportUpload)
    def post(self, request: Request) -> Response:
        """Makes a tournament from a TRF file."""
        access.check_may_create(self.user)  # before the work of reading it
        file, body = self.uploaded(shapes.ReportUpload(), trf.read)
        return self.whole(importing.import_report(self.user, file, body["game"]).id, 201)


class Export(InTournament, Exporting):
    @described("export_tournament", OpenApiTypes.BINARY, query=shapes.TournamentExport)
    def get(self, request: Request, tournament_id: str) -> HttpResponseBase:
        """The standings as CSV, the results as TRF, or the games as JSON or PGN."""
        progress, form = self.progress(), self.query(shapes.TournamentExport()).get("as", "json")
        name = progress.tournament.name
        if form in ("csv", "trf"):
            content = exporting.as_csv(progress) if form == "csv" else exporting.as_trf(progress)
            return HttpResponse(content, headers=exports.attachment(name, form))
        if form == "pgn" and (game := next((g for g in progress.games if g.slug not in scoresheets()), None)):
            raise Refusal("bad_request", f"{game.name} has no PGN. Its records are JSON.")
        self.count_a_long_one()
        matches = Match.objects.filter(leg__pairing__round__tournament=tournament_id).exclude(
            status="waiting"
        )
        rulings = exporting.rulings(progress)
        return exports.of_many(request.user.pk, matches, name, form, with_notes=False, rulings=rulings)
