from django.urls import path

from yonder.play.pages.views import games, lobby, matches, plans, vacation

urlpatterns = [
    path("", lobby.page, name="lobby"),
    path("lobby/tables/", lobby.tables, name="lobby-tables"),
    path("lobby/challenges/", lobby.challenges, name="open-challenges"),
    path("next/", lobby.next_match, name="next-match"),
    path("vacation/", vacation.page, name="vacation"),
    path("games/<slug:slug>/", games.new_match, name="new-match"),
    path("games/<slug:slug>/rules/", games.rules, name="rules"),
    path("games/<slug:slug>/diagrams/<int:number>.svg", games.diagram, name="diagram"),
    path("matches/<slug:match_id>/", matches.page, name="match"),
    path("matches/<slug:match_id>/join/", matches.join, name="join"),
    path("matches/<slug:match_id>/decline/", matches.decline, name="decline"),
    path("matches/<slug:match_id>/plan/", plans.page, name="plan"),
    path("matches/<slug:match_id>/picture.svg", matches.picture, name="match-picture"),
]
