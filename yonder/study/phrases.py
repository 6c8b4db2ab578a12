"""What the notices about studies say."""

from yonder.accounts.phrases import Phrases
from yonder.notices.phrases import notice_kind

STUDY = notice_kind("study", "Studies that you are added to, or that would show a match of yours")


class StudyNews(Phrases):
    CONSENT = "{by} asks whether the study “{study}” may show a match of yours."
    CONTRIBUTOR = "{by} made you a contributor of the study “{study}”."
    READER = "{by} made you a reader of the study “{study}”."
