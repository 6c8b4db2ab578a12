from django.urls import path

from yonder.play import health
from yonder.play.pages import game, lobby, match, vacation

urlpatterns = [
    path("", lobby.page, name="lobby"),
    path("lobby/tables/", lobby.tables, name="lobby-tables"),
    path("next/", lobby.next_match, name="next-match"),
    path("vacation/", vacation.page, name="vacation"),
    path("games/<slug:slug>/", game.new_match, name="new-match"),
    path("games/<slug:slug>/rules/", game.rules, name="rules"),
    path("games/<slug:slug>/diagrams/<int:number>.svg", game.diagram, name="diagram"),
    path("matches/<slug:match_id>/", match.page, name="match"),
    path("matches/<slug:match_id>/join/", match.join, name="join"),
    path("matches/<slug:match_id>/decline/", match.decline, name="decline"),
    path("matches/<slug:match_id>/picture.svg", match.picture, name="match-picture"),
    path("healthz", health.healthz),
    path("metrics", health.metrics),
]
