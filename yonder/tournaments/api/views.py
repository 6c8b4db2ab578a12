import io

from django.http import HttpResponse, HttpResponseBase
from drf_spectacular.types import OpenApiTypes
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from records.formats.forms import forms
from records.formats.record import Unreadable
from records.formats.text import lines_of
from records.match.refusal import Refusal
from records.models import Match
from yonder.pairing import trf
from yonder.spreadsheets.people import WhoIsWho, listed_in
from yonder.study import exports
from yonder.tournaments import access, queries, scoresheets
from yonder.tournaments import exports as tournament_exports
from yonder.tournaments.actions import (
    appointments,
    boards,
    byes,
    corrections,
    entries,
    entry_lists,
    lineups,
    no_shows,
    reminders,
    reports,
    results,
    rounds,
    settings,
)
from yonder.tournaments.actions.base import check_may_create, check_organiser
from yonder.tournaments.api import serializers
from yonder.tournaments.event_file.writing import of_event
from yonder.tournaments.exports import as_csv
from yonder.tournaments.models import Tournament
from yonder.tournaments.progress import Progress
from yonder.tournaments.trf_export import as_trf
from yonder.web import limits, sheets
from yonder.web.api import ApiViewSet, listing, page_of, route
from yonder.web.json import FormOrJson
from yonder.web.serializers import DisqualificationSerializer, HandoverSerializer, SubjectSerializer


class TournamentBase(ApiViewSet):
    def progress(self, tournament_id: str = "") -> Progress:
        return queries.progress_of(tournament_id or self.kwargs["tournament_id"])

    def whole(self, tournament_id: str = "", status: int = 200) -> Response:
        return Response(queries.whole(self.progress(tournament_id)), status)


class TournamentListViewSet(TournamentBase):
    @route("GET", page_of(serializers.TournamentSerializer))
    def list_tournaments(self, request: Request) -> Response:
        """Newest first."""
        return self.page(Tournament.objects.select_related("organiser"), queries.summary)

    @route("POST", serializers.TournamentSerializer, 201, body=serializers.NewTournamentSerializer)
    def create_tournament(self, request: Request) -> Response:
        """For organisers and admins."""
        return self.whole(settings.create(self.user, self.body()).id, 201)


class TournamentViewSet(TournamentBase):
    @route("GET", serializers.TournamentSerializer)
    def get_tournament(self, request: Request, tournament_id: str) -> Response:
        """A tournament with its entries."""
        return self.whole()

    @route("PATCH", serializers.TournamentSerializer, body=serializers.TournamentChangeSerializer)
    def change_tournament(self, request: Request, tournament_id: str) -> Response:
        """Options, format, legs, seeding and whether it is rated are fixed once round 1 is paired."""
        settings.change(self.user, tournament_id, self.body())
        return self.whole()

    @route("DELETE", OpenApiTypes.OBJECT)
    def delete_tournament(self, request: Request, tournament_id: str) -> Response:
        """Only before anything has happened in it."""
        settings.delete(self.user, tournament_id)
        return Response({})

    @route("POST organiser/", serializers.TournamentSerializer, body=HandoverSerializer)
    def hand_over_tournament(self, request: Request, tournament_id: str) -> Response:
        """For admins: makes another organiser responsible for it."""
        settings.hand_over(self.user, tournament_id, self.body()["organiser"])
        return self.whole()

    @route("GET standings/", page_of(serializers.StandingSerializer))
    def get_standings(self, request: Request, tournament_id: str) -> Response:
        """Best first, with every tie-break's figure whether it is used or not."""
        return listing(queries.standings(self.progress()))

    @route("GET decisions/", page_of(serializers.DecisionSerializer))
    def list_decisions(self, request: Request, tournament_id: str) -> Response:
        """The audit trail, oldest first."""
        return listing(
            serializers.DecisionSerializer(
                queries.trail(queries.tournament_of(tournament_id), request.user), many=True
            ).data
        )

    @route("GET export/", OpenApiTypes.BINARY, query=serializers.TournamentExportSerializer)
    def export_tournament(self, request: Request, tournament_id: str) -> HttpResponseBase:
        """The standings as CSV, the results as TRF, the games as records, or all of a finished event."""
        progress, form = self.progress(), self.query().get("as", "json")
        name = progress.tournament.name
        if form in ("csv", "trf"):
            is_arbiter = access.arbitrates(request.user, progress.tournament)
            content = as_csv(progress) if form == "csv" else as_trf(progress, is_arbiter)
            return HttpResponse(content, headers=exports.attachment(name, form))
        if form == "event":
            limits.EXPORTS.hit(limits.caller(request))
            return of_event(progress)
        if game := next((one for one in progress.games if one.slug not in forms()[form].slugs), None):
            raise Refusal("bad_request", "{why}", why=forms()[form].why_not(game.name))
        limits.EXPORTS.hit(limits.caller(request))
        matches = Match.objects.filter(leg__pairing__round__tournament=tournament_id).exclude(
            status="waiting"
        )
        if progress.tournament.is_imported:
            matches = Match.objects.filter(id__in=progress.attached_matches)
        rulings = tournament_exports.rulings(progress)
        if edits := scoresheets.edits(progress):
            matches = Match.objects.filter(id__in=[*matches.values_list("id", flat=True), *edits])
        return exports.of_many(request.user.pk, matches, name, form, False, rulings, edits)


class EntryViewSet(TournamentBase):
    @route("POST join/", serializers.EntrySerializer, body=serializers.JoiningSerializer)
    def join_tournament(self, request: Request, tournament_id: str) -> Response:
        """Enters a player, or brings back one who has withdrawn."""
        return Response(queries.shown_entry(entries.join(self.user, tournament_id, self.body())))

    @route("POST withdraw/", serializers.EntrySerializer, body=SubjectSerializer)
    def withdraw(self, request: Request, tournament_id: str) -> Response:
        """From the rounds to come."""
        name = self.body().get("player")
        return Response(queries.shown_entry(entries.withdraw(self.user, tournament_id, name)))

    @route("POST check-in/", serializers.EntrySerializer, body=serializers.CheckInSerializer)
    def check_in(self, request: Request, tournament_id: str) -> Response:
        """If it is asked for, whoever has not by round 1 is withdrawn. A Keizer asks for each round."""
        body = self.body()
        entry = entries.check_in(self.user, tournament_id, body.get("player"), not body.get("cancel"))
        return Response(queries.shown_entry(entry))

    @route("POST byes/", serializers.EntrySerializer, body=serializers.ByeSerializer)
    def ask_for_bye(self, request: Request, tournament_id: str) -> Response:
        """Leaves a player out of one round of a Swiss."""
        return Response(queries.shown_entry(byes.ask_for(self.user, tournament_id, self.body())))

    @route("POST disqualify/", serializers.EntrySerializer, body=DisqualificationSerializer)
    def disqualify(self, request: Request, tournament_id: str) -> Response:
        """For arbiters. `join/` by the organiser reinstates."""
        body = self.body()
        return Response(
            queries.shown_entry(entries.disqualify(self.user, tournament_id, body["player"], body["reason"]))
        )

    @route("POST forbidden/", serializers.TournamentSerializer, body=serializers.ForbiddingSerializer)
    def forbid_pair(self, request: Request, tournament_id: str) -> Response:
        """Keeps two players apart, or with `lift` lets them meet again."""
        body = self.body()
        entries.forbid(self.user, tournament_id, body["players"], body.get("lift", False))
        return self.whole()

    @route(
        "PATCH entries/<int:entry_id>/", serializers.EntrySerializer, body=serializers.EntryChangeSerializer
    )
    def correct_entry(self, request: Request, tournament_id: str, entry_id: int) -> Response:
        """For the organiser."""
        entry = corrections.correct(self.user, tournament_id, entry_id, self.body())
        return Response(queries.shown_entry(entry))

    @route("DELETE entries/<int:entry_id>/", serializers.TournamentSerializer)
    def remove_entry(self, request: Request, tournament_id: str, entry_id: int) -> Response:
        """Only until it has been paired."""
        corrections.remove(self.user, tournament_id, entry_id)
        return self.whole()


class RoundViewSet(TournamentBase):
    @route("POST", serializers.RoundSerializer, 201, 200, 202, body=serializers.NewRoundSerializer)
    def pair_round(self, request: Request, tournament_id: str) -> Response:
        """Pairs and publishes a round, or publishes its preview. A repeat is a 200 with the same pairings.

        With `background`, a large field gets a 202 with no pairings, and a job pairs it.
        """
        number, background = (body := self.body())["number"], body.get("background", False)
        is_new = rounds.pair(
            self.user, tournament_id, number, body.get("publish", True), body.get("seen"), background
        )
        if number > len((progress := self.progress()).rounds):
            return Response(queries.round_to_come(number), 202)
        return Response(queries.one_round(progress, number), 201 if is_new else 200)

    @route("GET <int:number>/", serializers.RoundSerializer)
    def get_round(self, request: Request, tournament_id: str, number: int) -> Response:
        """A published round; for the organiser and arbiters, a preview too."""
        progress = self.progress()
        last = len(progress.rounds) if access.arbitrates(self.user, progress.tournament) else progress.paired
        if not 1 <= number <= last:
            raise Refusal("not_found", "Round {number} has not been paired.", number=number)
        return Response(queries.one_round(progress, number))

    @route("PATCH <int:number>/", serializers.RoundSerializer, body=serializers.RoundDeadlinesSerializer)
    def move_round_deadlines(self, request: Request, tournament_id: str, number: int) -> Response:
        """For arbiters: sets the deadlines of a league's round."""
        reminders.move(self.user, tournament_id, number, self.body())
        return Response(queries.one_round(self.progress(), number))

    @route("DELETE <int:number>/", serializers.TournamentSerializer, query=serializers.RoundsSeenSerializer)
    def unpair_round(self, request: Request, tournament_id: str, number: int) -> Response:
        """Drops a preview, or unpairs the last round before anyone has moved. That also ends any schedule."""
        rounds.unpair(self.user, tournament_id, number, self.query().get("seen"))
        return self.whole()

    @route("POST <int:number>/swap/", serializers.RoundSerializer, body=serializers.SwappingSerializer)
    def swap_players(self, request: Request, tournament_id: str, number: int) -> Response:
        """Two players of a preview, or of a round over the board, change places."""
        boards.swap(self.user, tournament_id, number, self.body())
        return Response(queries.one_round(self.progress(), number))


class PairingViewSet(TournamentBase):
    def pairing(self, status: int = 201) -> Response:
        return Response(queries.shown_pairing(*queries.pairing_of(self.kwargs["pairing_id"])), status)

    @route("GET", serializers.PairingSerializer)
    def get_pairing(self, request: Request, pairing_id: int) -> Response:
        """Of a published round."""
        return self.pairing(200)

    @route("POST result/", serializers.PairingSerializer, 201, body=serializers.RulingSerializer)
    def enter_result(self, request: Request, pairing_id: int) -> Response:
        """Enters or corrects a pairing's result. Its matches that are not over are called off."""
        results.enter_result(self.user, pairing_id, self.body())
        return self.pairing()

    @route("POST time/", serializers.PairingSerializer, 201, body=serializers.MoreTimeSerializer)
    def add_time(self, request: Request, pairing_id: int) -> Response:
        """Adds to a player's clock, and to their time for showing up."""
        results.add_time(self.user, pairing_id, self.body())
        return self.pairing()

    @route("POST adjudicate/", serializers.PairingSerializer, 201, body=serializers.AdjudicationSerializer)
    def adjudicate(self, request: Request, pairing_id: int) -> Response:
        """Ends the game in play. No winners is a draw."""
        results.adjudicate(self.user, pairing_id, self.body())
        return self.pairing()

    @route("POST times/", serializers.PairingSerializer, body=serializers.TimesSerializer)
    def offer_times(self, request: Request, pairing_id: int) -> Response:
        """Offers times for a live fixture. To accept one, offer it too."""
        appointments.offer(self.user, pairing_id, self.body())
        return self.pairing(200)

    @route("POST appointment/", serializers.PairingSerializer, 201, body=serializers.AppointmentSerializer)
    def set_time(self, request: Request, pairing_id: int) -> Response:
        """For arbiters: sets a live fixture's time."""
        appointments.impose(self.user, pairing_id, self.body())
        return self.pairing()

    @route("POST no-show/", serializers.PairingSerializer, 201)
    def claim_no_show(self, request: Request, pairing_id: int) -> Response:
        """For a player who has joined the fixture's match, and has waited for the league's minutes."""
        no_shows.claim(self.user, pairing_id)
        return self.pairing()

    @route("POST overturn/", serializers.PairingSerializer, 201, body=serializers.OverturningSerializer)
    def overturn_no_show(self, request: Request, pairing_id: int) -> Response:
        """For arbiters: the games that were lost by a no-show are played after all."""
        body = self.body()
        no_shows.overturn(self.user, pairing_id, body["reason"], body.get("seen"), body.get("board"))
        return self.pairing()

    @route("POST substitute/", serializers.PairingSerializer, body=serializers.SubstitutionSerializer)
    def substitute(self, request: Request, pairing_id: int) -> Response:
        """For a captain: gives a board to another of the squad, until its player has moved."""
        body = self.body()
        lineups.substitute(self.user, pairing_id, body["board"], body["player"], body.get("was_lineup"))
        return self.pairing(200)


class UploadViewSet(TournamentBase):
    parser_classes = [MultiPartParser]
    content_negotiation_class = FormOrJson

    @route("POST import/", serializers.TournamentSerializer, 201, body=serializers.ReportUploadSerializer)
    def import_tournament(self, request: Request) -> Response:
        """Makes a tournament from a TRF file."""
        check_may_create(self.user)  # before the work of reading it
        body = self.body()
        try:
            file = trf.read(lines_of(io.BytesIO(sheets.content_of(body))))
        except (trf.BadFile, Unreadable) as fault:
            raise Refusal("bad_request", str(fault)) from None
        return self.whole(reports.import_report(self.user, file, body["game"]).id, 201)

    @route(
        "POST <slug:tournament_id>/entries/import/",
        serializers.EntriesImportSerializer,
        body=sheets.PeopleUploadSerializer,
        query=sheets.SheetQuerySerializer,
    )
    def import_entries(self, request: Request, tournament_id: str) -> Response:
        """Enters all the players of a table, or none. Those who are in already get the file's details."""
        check_organiser(self.user, queries.tournament_of(tournament_id))  # before the work of reading it
        body = self.body()
        is_preview = bool(body.get("preview") or self.query().get("preview"))
        sheet = sheets.sheet_of(body, entry_lists.ENTRY_LIST, is_preview)
        choices = WhoIsWho(body.get("members"), body.get("namesakes"))
        rows = entry_lists.enter(self.user, tournament_id, listed_in(sheet), choices, is_preview)
        read = {"rows": [row._asdict() for row in rows], "sheet": sheets.shown(sheet, entry_lists.ENTRY_LIST)}
        return Response(queries.whole(self.progress()) | read)
