"""The notices of classes."""

from yonder.accounts.phrases import Phrases
from yonder.notices.phrases import notice_kind

HOMEWORK = notice_kind("homework", "Homework, and a reminder before it is due")


class HomeworkNews(Phrases):
    SET = "You have new homework, “{title}”. It is due"
    CHANGED = "Your homework “{title}” has new exercises. It is due"
    MOVED = "Your homework “{title}” is now due"
    DUE_SOON = "You have not finished your homework “{title}”. It is due"
