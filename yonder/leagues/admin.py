from django.contrib import admin
from django.utils.html import format_html

from records.admin import ReadOnly
from yonder.leagues.models import League
from yonder.web.names import SearchesNames


@admin.register(League)
class LeagueAdmin(ReadOnly, SearchesNames):
    list_display = ("name", "game", "organiser", "next_at", "trouble", "webhook_trouble", "desk")
    search_fields = ["name"]
    exclude = ["webhook_secret"]

    def desk(self, league: League) -> str:
        links = '<a href="{0}desk/">Desk</a>, <a href="{0}settings/">settings, organiser and webhook</a>'
        return format_html(links, league.get_absolute_url())
