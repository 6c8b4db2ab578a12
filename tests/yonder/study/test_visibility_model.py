"""Random sequences of sharing, copying and taking back, held to a model of the documented rule."""

import random
from dataclasses import dataclass, field
from itertools import count

import pytest

from tests.support import studies
from tests.support.club import eventually

# How far something has gone: to named members, by a link, or to everyone.
FAR = {"private": 0, "unlisted": 1, "public": 2}
OPENING = ["a2a3", "h7h6", "a1a2", "h8h7"]
STEPS = 70


@dataclass(eq=False)
class Note:
    text: str
    holder: str
    readers: set | None  # None is everyone
    study: "Study | None" = None
    source: "Note | None" = None
    is_gone: bool = False
    id: int = 0

    def is_for(self, name):
        return name == self.holder or self.readers is None or name in self.readers

    def may_be_quoted_to(self, name, far):
        in_reach = not self.study or name in self.study.members or FAR[self.study.visibility] >= max(far, 1)
        return not self.is_gone and in_reach and self.is_for(name) and self.has_leave(name, far)

    def has_leave(self, name, far):
        return not self.source or self.source.may_be_quoted_to(name, far)

    def is_seen(self, name, far=0):
        return name == self.holder or (self.is_for(name) and self.has_leave(name, far))


@dataclass(eq=False)
class Match:
    id: str
    visibility: str
    people: set  # its players, or its importer
    is_import: bool = False
    original: "Match | None" = None
    is_deleted: bool = False
    notes: list = field(default_factory=list)

    def opens_for(self, name):
        return not self.is_deleted and (self.visibility != "private" or name in self.people)


@dataclass(eq=False)
class Chapter:
    id: int
    match: Match
    notes: list


@dataclass(eq=False)
class Study:
    id: str
    owner: str
    visibility: str
    roles: dict = field(default_factory=dict)
    chapters: list = field(default_factory=list)
    consents: dict = field(default_factory=dict)

    @property
    def members(self):
        return {self.owner, *self.roles}

    @property
    def editors(self):
        return [self.owner, *(name for name, role in self.roles.items() if role == "contributor")]

    def far(self, name):
        return 0 if name in self.members else FAR[self.visibility]

    def opens_for(self, name):
        return name in self.members or self.visibility != "private"

    def seen_by(self, name):
        far = self.far(name)

        def allows(source, match):
            is_agreed = all(self.consents.get((match, person), -1) >= far for person in source.people)
            return name in source.people | match.people or FAR[source.visibility] >= max(far, 1) or is_agreed

        return [
            chapter
            for chapter in self.chapters
            if self.opens_for(name)
            and all(
                allows(source, chapter.match) for source in (chapter.match, chapter.match.original) if source
            )
        ]


def narrower(*visibilities):
    return min(visibilities, key=FAR.get)


class World:
    """Each action is done in the club and in the model."""

    def __init__(self, club, seed):
        self.rng, self.numbers = random.Random(seed), count()
        one, two, three = people = club.members(*(f"sharer-{seed}-{letter}" for letter in "abc"))
        self.names = [person.name for person in people]
        self.clients = {person.name: person for person in people} | {None: club.visitor()}
        self.matches, self.studies = [], []
        self.opening = [*OPENING, "b2b3", f"{'bcdef'[seed]}7{'bcdef'[seed]}6"]
        games = [
            (one, two, "private", "c2c3"),
            (two, three, "unlisted", "d2d3"),
            (three, one, "public", "e2e3"),
        ]
        for first, second, visibility, last in games:
            match = studies.finished(first, second, visibility, "chess", [*self.opening, last])
            self.matches.append(Match(match, visibility, {first.name, second.name}))
        for _ in range(2):
            self.make_study()
        for _ in range(5):
            self.write_on_match()

    def pick(self, choices):
        choices = list(choices)
        return self.rng.choice(choices) if choices else None

    def call(self, name, method, route, **body):
        reply = getattr(self.clients[name], method)(route, **body)
        assert reply.is_success, reply.text
        return reply.json() if reply.content else None

    def audience(self):
        friend = self.pick(self.names)
        return self.pick(
            [
                ({"visibility": "public"}, None),
                ({"visibility": "public"}, None),
                ({"visibility": "private"}, set()),
                ({"visibility": "shared", "shared_with": [friend]}, {friend}),
            ]
        )

    def open_match(self, name):
        return self.pick(match for match in self.matches if match.opens_for(name))

    def editing(self):
        return (study := self.pick(self.studies)), self.pick(study.editors)

    def write_on_match(self):
        name, (body, readers), text = self.pick(self.names), self.audience(), f"note-{next(self.numbers)}."
        match = self.open_match(name)
        made = self.call(name, "post", f"matches/{match.id}/notes/", seq=1, text=text, **body)
        match.notes.append(Note(text, name, readers, id=made["id"]))

    def change_a_notes_audience(self):
        open_notes = (n for match in self.matches for n in match.notes if n.id and match.opens_for(n.holder))
        if note := self.pick(open_notes):
            body, note.readers = self.audience()
            self.call(note.holder, "patch", f"notes/{note.id}/", **body)

    def make_study(self):
        name, visibility = self.pick(self.names), self.pick(FAR)
        self.studies.append(Study(studies.new_study(self.clients[name], visibility), name, visibility))

    def change_study(self):
        study = self.pick(self.studies)
        study.visibility = self.pick(FAR)
        self.call(study.owner, "patch", f"studies/{study.id}/", visibility=study.visibility)

    def change_member(self):
        study = self.pick(self.studies)
        name = self.pick(name for name in self.names if name != study.owner)
        if study.roles.pop(name, None):
            self.call(study.owner, "delete", f"studies/{study.id}/members/{name}/")
        else:
            study.roles[name] = role = self.pick(["reader", "contributor"])
            self.call(study.owner, "post", f"studies/{study.id}/members/", names=[name], role=role)

    def copy(self, note, name, study):
        readers = note.readers if note.holder == name or note.readers is None else set()
        return Note(
            note.text, name, readers, study, note.source if note.study and note.holder == name else note
        )

    def add_chapter(self):
        study, name = self.editing()
        match = self.open_match(name)
        authors = {name} | match.people if match.is_import else {name}
        notes = [self.copy(n, name, study) for n in match.notes if n.holder in authors and n.is_seen(name)]
        study.chapters.append(
            Chapter(studies.add_chapter(self.clients[name], study.id, match.id), match, notes)
        )

    def write_in_chapter(self):
        study, name = self.editing()
        if chapter := self.pick(study.seen_by(name)):
            note = Note(f"note-{next(self.numbers)}.", name, None, study)
            self.clients[name].note(chapter.match.id, chapter.id, seq=1, text=note.text)
            chapter.notes.append(note)

    def choose_audience_in_chapter(self):
        study, name = self.editing()
        if chapter := self.pick(study.seen_by(name)):
            body, readers = self.audience()
            self.call(name, "patch", f"matches/{chapter.match.id}/notes/?chapter={chapter.id}", **body)
            for note in (note for note in chapter.notes if note.holder == name):
                note.readers = readers
                if note.source and note.source.holder == name and not note.source.is_gone:
                    note.source = None

    def ask_and_agree(self):
        study, name = self.editing()
        self.call(name, "post", f"studies/{study.id}/consent-requests/")
        for player in self.names:
            for asked in self.call(player, "get", "consents/")["results"]:
                if asked["study"]["id"] == study.id and self.rng.random() < 0.8:
                    self.agree(player, study, next(m for m in self.matches if m.id == asked["match"]))
        for match in dict.fromkeys(chapter.match for chapter in study.chapters):
            if name in match.people and match.visibility != "public":
                self.agree(name, study, match)

    def agree(self, name, study, match):
        visibility = self.pick([study.visibility, study.visibility, *FAR])
        studies.agree(self.clients[name], study.id, match.id, visibility)
        study.consents[match, name] = FAR[visibility]

    def take_back(self):
        study = self.pick(self.studies)
        if given := self.pick(study.consents):
            match, name = given
            self.call(name, "delete", f"studies/{study.id}/consents/{match.id}/")
            del study.consents[given]

    def clone(self):
        study = self.pick(self.studies)
        name = self.pick(name for name in self.names if study.opens_for(name))
        made = self.call(name, "post", f"studies/{study.id}/clone/")
        twin = Study(made["id"], name, "private")
        ids = sorted({chapter["id"] for chapter in made["chapters"] + made["withheld"]})
        for chapter_id, chapter in zip(ids, study.seen_by(name), strict=True):
            notes = [self.copy(n, name, twin) for n in chapter.notes if n.is_seen(name, study.far(name))]
            twin.chapters.append(Chapter(chapter_id, chapter.match, notes))
        self.studies.append(twin)

    def delete_chapter(self):
        study, name = self.editing()
        if not (chapter := self.pick(study.chapters)):
            return
        self.call(name, "delete", f"studies/{study.id}/chapters/{chapter.id}/")
        study.chapters.remove(chapter)
        left = {other.match for other in study.chapters}
        study.consents = {key: far for key, far in study.consents.items() if key[0] in left}
        for note in chapter.notes:
            note.is_gone = True
            if study.visibility == "public" and note.readers is None:
                for copy in (
                    n for one in self.studies for c in one.chapters for n in c.notes if n.source is note
                ):
                    copy.source = note.source

    def import_file(self):
        study, name = self.editing()
        original = self.pick([None, *(m for m in self.matches if not m.is_import and m.opens_for(name))])
        wanted, study = self.pick([None, *FAR]), self.pick([None, study])
        if original:
            content = self.clients[name].get(f"matches/{original.id}/export/").content
            said = [(n.text, None if n.readers is None else set()) for n in original.notes if n.is_seen(name)]
        else:
            said = [(f"note-{next(self.numbers)}.", None)]
            content = studies.new_pgn(f"1. e4 {{{said[0][0]}}} *")
        fields = {"visibility": wanted, "study": study and study.id}
        job = self.clients[name].imported(content, **{key: value for key, value in fields.items() if value})
        if not (match := next((m for m in self.matches if [m.id] == job["matches"]), None)):
            notes = [Note(text, name, readers) for text, readers in said]
            self.matches.append(
                match := Match(job["matches"][0], "unlisted", {name}, True, original, notes=notes)
            )
        match.visibility = narrower(wanted or match.visibility, original.visibility if original else "public")
        if study and job["chapters"]:
            shown = self.call(name, "get", f"studies/{study.id}/")
            stored = {note.text: note for note in match.notes}
            notes = [Note(text, name, readers, study, stored[text]) for text, readers in said]
            study.chapters.append(Chapter(shown["chapters"][-1]["id"], match, notes))

    def own_import(self):
        return self.pick(match for match in self.matches if match.is_import and not match.is_deleted)

    def change_import(self):
        if match := self.own_import():
            [name], wanted = match.people, self.pick(FAR)
            is_allowed = not match.original or FAR[wanted] <= FAR[match.original.visibility]
            reply = self.clients[name].patch(f"matches/{match.id}/import/", visibility=wanted)
            assert reply.status_code == (200 if is_allowed else 422)
            match.visibility = wanted if is_allowed else match.visibility

    def delete_import(self):
        if match := self.own_import():
            self.call(*match.people, "delete", f"matches/{match.id}/import/")
            match.is_deleted = True

    def check_study(self, study, name):
        reader, seen = self.clients[name], study.seen_by(name)
        listed = studies.chapters(reader, study.id)
        assert (listed is not None, list(listed or ())) == (study.opens_for(name), [c.id for c in seen])
        expected = [
            (c.match.id, sorted(note.text for note in c.notes if note.is_seen(name, study.far(name))))
            for c in seen
        ]
        assert studies.exported(reader, study.id) == expected
        if chapter := self.pick(study.chapters):
            way = self.pick(studies.ways_in(study.id, chapter.match.id, chapter.id))
            self.check_way(
                way, study, chapter, name if way.startswith("/api/") else None
            )  # pages take no token
            self.check_way(f"/matches/{chapter.match.id}/embed/?chapter={chapter.id}", study, chapter, None)

    def check_way(self, address, study, chapter, name):
        reply = self.clients[name].http.get(address)
        is_shown = chapter in study.seen_by(name)
        assert reply.status_code == (200 if is_shown else 404), address
        allowed = {note.text for note in chapter.notes if is_shown and note.is_seen(name, study.far(name))}
        assert {note.text for note in chapter.notes if note.text in reply.text} <= allowed, address

    def check_match(self, match, name):
        expected = sorted(note.text for note in match.notes if note.is_seen(name))
        assert studies.texts(self.clients[name], match.id) == (expected if match.opens_for(name) else None)

    def check_explorer(self):
        def played():
            asked = {"moves": self.opening, "explore": True}
            return self.call(None, "post", "games/chess/position/", **asked)["played"]

        assert [(row["games"], row["latest"]) for row in eventually(played)] == [(1, self.matches[2].id)]


ACTIONS = {
    World.write_on_match: 2,
    World.change_a_notes_audience: 3,
    World.change_study: 5,
    World.change_member: 3,
    World.add_chapter: 5,
    World.write_in_chapter: 3,
    World.choose_audience_in_chapter: 2,
    World.ask_and_agree: 4,
    World.take_back: 1,
    World.clone: 2,
    World.delete_chapter: 1,
    World.import_file: 3,
    World.change_import: 2,
    World.delete_import: 1,
}


@pytest.mark.thorough
@pytest.mark.parametrize("seed", range(3))
def test_nothing_shows_more_or_less_than_its_source_allows(club, seed):
    world = World(club, seed)
    for action in world.rng.choices(list(ACTIONS), list(ACTIONS.values()), k=STEPS):
        print(action.__name__)
        action(world)
        world.check_study(world.pick(world.studies), world.pick(world.clients))
    for name in world.clients:
        for study in world.studies:
            world.check_study(study, name)
        for match in world.matches:
            world.check_match(match, name)
    world.check_explorer()
