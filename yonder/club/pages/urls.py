from django.urls import path

from yonder.club.pages.views import admin, member, service

urlpatterns = [
    path("accounts/blocks/", member.BlocksPage.as_view(), name="blocks"),
    path("accounts/bots/", member.BotsPage.as_view(), name="bots"),
    path("accounts/bots/<str:name>/erase/", member.EraseBotPage.as_view(), name="erase-bot"),
    path("accounts/data/", member.DownloadPage.as_view(), name="download-data"),
    path("accounts/erase/", member.ErasePage.as_view(), name="erase-account"),
    path("club/", admin.SettingsPage.as_view(), name="club-admin"),
    path("club/members/", admin.MembersPage.as_view(), name="club-members"),
    path("club/members/<int:pk>/", admin.MemberPage.as_view(), name="club-member"),
    path("club/members/<int:pk>/erase/", admin.EraseMemberPage.as_view(), name="club-erase"),
    path("club/reports/", admin.ReportsPage.as_view(), name="club-reports"),
    path("club/reports/<int:pk>/", admin.VerdictPage.as_view(), name="club-verdict"),
    path("club/mail/", service.MailPage.as_view(), name="club-mail"),
    path("club/limits/", service.LimitsPage.as_view(), name="club-limits"),
]
