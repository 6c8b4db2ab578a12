from django.urls import path

from yonder.club import api
from yonder.club.pages import admin, member, service

urlpatterns = [
    path("accounts/blocks/", member.Blocks.as_view(), name="blocks"),
    path("accounts/bots/", member.Bots.as_view(), name="bots"),
    path("accounts/bots/<str:name>/erase/", member.EraseBot.as_view(), name="erase-bot"),
    path("accounts/data/", member.Download.as_view(), name="download-data"),
    path("accounts/erase/", member.Erase.as_view(), name="erase-account"),
    path("club/", admin.Settings.as_view(), name="club-admin"),
    path("club/members/", admin.Members.as_view(), name="club-members"),
    path("club/members/<int:pk>/", admin.Member.as_view(), name="club-member"),
    path("club/members/<int:pk>/erase/", admin.EraseMember.as_view(), name="club-erase"),
    path("club/reports/", admin.Reports.as_view(), name="club-reports"),
    path("club/reports/<int:pk>/", admin.Verdict.as_view(), name="club-verdict"),
    path("club/mail/", service.Mail.as_view(), name="club-mail"),
    path("club/limits/", service.Limits.as_view(), name="club-limits"),
    path("api/v1/account/", api.OwnAccount.as_view()),
    path("api/v1/account/export/", api.OwnData.as_view()),
    path("api/v1/blocks/", api.Blocks.as_view()),
    path("api/v1/blocks/<str:name>/", api.OneBlock.as_view()),
    path("api/v1/matches/<slug:match_id>/chat/<int:message_id>/report/", api.ChatReport.as_view()),
]
