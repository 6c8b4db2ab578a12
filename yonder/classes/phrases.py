"""The notices of classes."""

from yonder.accounts.phrases import Phrases
from yonder.notices.phrases import notice_kind

HOMEWORK = notice_kind("homework", "Homework, and a reminder before it is due")


class HomeworkNews(Phrases):
    SET = "You have new homework, “{title}”. It is due"
    CHANGED = "Your homework “{title}” has new exercises. It is due"
    MOVED = "Your homework “{title}” is now due"
    DUE_SOON = "You have not finished your homework “{title}”. It is due"


CLASS = notice_kind("class", "Classes that you coach, or are invited to coach")


class ClassNews(Phrases):
    JOINED = "{by} has joined the class “{name}” by its code."
    INVITED = "{by} invites you to coach the class “{name}”."
    COACHES = "{by} now coaches the class “{name}” with you."
    PASSED_ON = "A coach has left the class “{name}”, so you now manage the accounts that they made."
    TAKEN_OVER = "{by}, of the class “{name}”, has taken their account over."
