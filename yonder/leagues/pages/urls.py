from django.urls import include, path

from yonder.leagues.pages.views import desk, fixtures, public, roster, solo, week

of_a_league = [
    path("", public.tables, name="league"),
    path("seasons/", public.history),
    path("seasons/<int:number>/", public.tables),
    path("members/", public.members),
    path("members/<int:side_id>/", public.member),
    path("rules/", public.rules),
    path("rules/edit/", desk.rule_book),
    path("seasons/<int:number>/rules/", public.rules),
    path("desk/", desk.desk, name="league-desk"),
    path("roster/", roster.roster),
    path("roster.csv", roster.roster_file),
    path("import/", desk.past),
    path("solo/", solo.sign_up),
    path("pool/", solo.pool),
    path("news/", week.news),
    path("absences/", week.absences),
    path("conduct/", week.sanctions),
    path("embed/", public.embed),
    path("settings/", desk.settings),
]
urlpatterns = [
    path("leagues/", public.listing, name="leagues"),
    path("leagues/new/", desk.new, name="new-league"),
    path("leagues/<slug:league_id>/", include(of_a_league)),
    path("fixtures/", fixtures.FixturesPage.as_view(), name="fixtures"),
    path("fixtures/hours/", fixtures.FreeHoursPage.as_view(), name="free-hours"),
    path("inbox/", fixtures.InboxPage.as_view(), name="inbox"),
    path("calendar/<slug:secret>.ics", fixtures.feed, name="calendar"),
]
