from django.urls import include, path

from yonder.tournaments.pages.views import desk, fixture, public, rating_report, register, room, series

of_a_tournament = [
    path("", public.standings, name="tournament"),
    path("rounds/", public.of_round),
    path("rounds/<int:number>/", public.of_round),
    path("crosstable/", public.crosstable),
    path("bracket/", public.bracket),
    path("boards/", public.wall),
    path("news/", public.news),
    path("embed/", public.embed),
    path("decisions/", public.decisions),
    path("players/<int:number>/", public.player),
    path("fixtures/<int:pairing_id>/", fixture.fixture),
    path("check-in/", room.check_in),
    path("results/<int:number>/", room.results),
    path("rounds/<int:number>/names/", room.by_name),
    path("rounds/<int:number>/slips/", room.result_slips),
    path("projector/", room.projector),
    path("prizes/", room.prize_list),
    path("desk/", desk.desk, name="tournament-desk"),
    path("entries/<int:entry_id>/", desk.entry),
    path("rating-report/", rating_report.rating_report),
    path("settings/", desk.settings),
    path("pairings/<int:pairing_id>/", desk.result),
]
urlpatterns = [
    path("tournaments/", public.tournament_list, name="tournaments"),
    path("tournaments/new/", desk.new, name="new-tournament"),
    path("tournaments/<slug:tournament_id>/", include(of_a_tournament)),
    path("slips/<str:code>/", room.slip, name="slip"),
    path("register/", register.people, name="register"),
    path("register/<int:person_id>/", register.person),
    path("series/<slug:series_id>/", series.table),
]
