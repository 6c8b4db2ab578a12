"""A closed season as one file that anyone can check: each of its divisions as an event."""

from collections.abc import Iterator

from django.http import StreamingHttpResponse

from records.match.refusal import Refusal
from yonder.leagues.models import Season
from yonder.tournaments.event_file import checksums, shape, writing
from yonder.tournaments.progress import Progress


def of_season(season: Season) -> StreamingHttpResponse:
    if not season.closed_at:
        raise Refusal("not_in_play", "Only a closed season has a file to check. This one is in play.")
    writers = [
        writing.EventWriter(Progress(division.tournament), level=division.level, division=division.name)
        for division in season.divisions.select_related("tournament")
    ]
    fields = {"format": shape.SEASON_FORMAT, "league": season.league.name, "season": season.number}
    fields["digest"] = checksums.of_season({**fields, "divisions": [writer.fields for writer in writers]})

    def parts() -> Iterator[bytes]:
        yield writing.opening(fields, "divisions")
        for place, writer in enumerate(writers):
            yield b",\n" if place else b"\n"
            yield from writer.parts()
        yield b"\n]}"

    return writing.download(f"{season.league.name} {season}", parts())
