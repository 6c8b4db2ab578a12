"""A note's content as a remark, in which all but the text is a command."""

from games.core.transcript import Remark
from records.exercises.authoring import QUIZ, START
from records.formats.pgn import comments
from records.notes import glyphs
from records.notes.note import LONGEST_TEXT, MOST_COMMANDS, MOST_GLYPHS, TreeNote

GLYPHS = "glyphs"
LEAD = "lead"  # the remark introduces its variation
QUIZ_START = {QUIZ: START}


def of_note(note: TreeNote, is_lead: bool = False, without_start: bool = False) -> Remark:
    """`without_start` is for the move that the file itself names as the start of its quiz."""
    commands = {LEAD: ""} if is_lead else {}
    if note.glyphs:
        commands[GLYPHS] = " ".join(map(glyphs.sign_of, note.glyphs))
    own = {
        name: value
        for name, value in note.commands.items()
        if not (without_start and (name, value) == (QUIZ, START))
    }
    return Remark(note.text, commands | dict(comments.mark_commands(note.marks)) | own)


def fill(note: TreeNote, remark: Remark) -> None:
    """Raises ValueError."""
    if len(remark.text) > LONGEST_TEXT:
        raise ValueError(f"A comment has at most {LONGEST_TEXT:,} characters.")
    signs = remark.commands.get(GLYPHS, "").split()
    if len(signs) > MOST_GLYPHS or None in map(glyphs.number_of, signs):
        raise ValueError(f"A move has up to {MOST_GLYPHS} glyphs, such as !? or $14.")
    others = (f"[%{name} {value}]" for name, value in remark.commands.items() if name not in (GLYPHS, LEAD))
    unread, note.marks, note.commands = comments.read("".join(others))
    if unread:
        raise ValueError(f"A comment has at most {MOST_COMMANDS} commands, and none may hold a bracket.")
    note.text, note.glyphs = remark.text, [glyphs.sign_of(sign) for sign in signs]
