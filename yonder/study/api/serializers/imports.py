"""Requests and replies of importing files of games."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import orjson
from rest_framework import serializers as s

from games.core.letters import checked as checked_letters
from records.formats.choices import checked_game
from records.formats.text import checked_encoding
from records.models import Visibility
from yonder.web.serializers import (
    Serializer,
    TextField,
)


def _valid(check: Callable[[str], str], given: str) -> str:
    try:
        return given and check(given)
    except ValueError as error:
        raise s.ValidationError(str(error)) from None


class PreviewRequestSerializer(Serializer):
    preview = s.BooleanField(
        required=False, help_text="Stores nothing, and tells how the file's start reads."
    )


class NewImportSerializer(PreviewRequestSerializer):
    file = s.FileField(required=False, allow_empty_file=True)
    text = s.CharField(required=False, help_text="Instead of a file.")
    visibility = s.ChoiceField(
        Visibility.values,
        required=False,
        help_text="Without it, new games are unlisted and known ones stay as they are.",
    )
    study = TextField(
        required=False, allow_blank=True, max_length=40, help_text="Adds each game to it as a chapter."
    )
    encoding = TextField(
        required=False, allow_blank=True, max_length=40, help_text="The file's, such as cp1251."
    )
    letters = TextField(
        required=False,
        allow_blank=True,
        max_length=40,
        help_text="The file's for king, queen, rook, bishop and knight, such as KDTLS.",
    )
    game = TextField(
        required=False, allow_blank=True, max_length=100, help_text="The slug, for a bare list of moves."
    )
    options = s.JSONField(required=False, help_text="That game's, as an object. In a form, as its JSON.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        try:
            game, options = checked_game(attrs.get("game", ""), attrs.get("options", {}))
        except ValueError as error:
            raise s.ValidationError(str(error)) from None
        return attrs | {"game": game, "options": options}

    def validate_options(self, given: object) -> dict[str, Any]:
        with suppress(orjson.JSONDecodeError):
            if isinstance(options := orjson.loads(given or "{}") if isinstance(given, str) else given, dict):
                return options
        raise s.ValidationError('It must be a JSON object, such as {"rules": "fetlar"}.')

    def validate_encoding(self, name: str) -> str:
        return _valid(checked_encoding, name)

    def validate_letters(self, letters: str) -> str:
        return _valid(checked_letters, letters)


class ImportChangeSerializer(Serializer):
    visibility = s.ChoiceField(Visibility.values, required=False)


class ImportFaultSerializer(Serializer):
    game = s.IntegerField()
    line = s.IntegerField()
    detail = s.CharField()


class AssumedSerializer(Serializer):
    format = s.CharField(help_text="`pgn`, `otn`, `json` or `list`. It is blank until it is known.")
    encoding = s.CharField()
    is_encoding_guessed = s.BooleanField(help_text="Whether none was named, and the file is not Unicode.")
    letters = s.ListField(
        child=s.CharField(), help_text="Each set of piece letters that a game was read with."
    )
    are_letters_guessed = s.BooleanField(help_text="Whether a game read in English is also legal in others.")
    is_game_unused = s.BooleanField(help_text="Whether the file says another game or rules than were named.")


class PreviewedGameSerializer(Serializer):
    game = s.IntegerField()
    line = s.IntegerField()
    error = s.CharField(allow_null=True, help_text="With an error, it has none of the optional fields.")
    name = s.CharField(required=False, help_text="Such as Chess.")
    players = s.ListField(child=s.CharField(allow_null=True), required=False)
    event = s.CharField(required=False)
    moves = s.CharField(required=False, help_text="The first few. Chess moves have English letters.")


class ImportPreviewSerializer(Serializer):
    assumed = AssumedSerializer()
    games = PreviewedGameSerializer(many=True)
    has_more = s.BooleanField()
    error = s.CharField(allow_null=True, help_text="Why the file cannot be read, or not to its end.")


class ImportSerializer(Serializer):
    id = s.CharField()
    status = s.ChoiceField(["running", "done", "failed"], help_text="`failed` if no game could be read.")
    progress = s.FloatField()
    games = s.IntegerField(help_text="Read so far, well or not.")
    added = s.IntegerField(help_text="Games that you did not have.")
    duplicates = s.IntegerField(help_text="Games that you had imported before.")
    restricted = s.IntegerField(
        help_text="Matches of this club that stay as private or unlisted as they are."
    )
    chapters = s.IntegerField(help_text="Chapters that it made.")
    left_out = s.IntegerField(help_text="Games that their study did not take. Each is among the errors.")
    matches = s.ListField(child=s.CharField())
    studies = s.ListField(child=s.CharField())
    assumed = AssumedSerializer()
    errors = ImportFaultSerializer(many=True)  # type: ignore[assignment]
