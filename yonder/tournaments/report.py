"""What `Tournament.report` holds: all that a TRF file says of an event, beside its players and results."""

from dataclasses import asdict, dataclass, field
from typing import Any
from zlib import crc32

from yonder.pairing.trf import Particulars
from yonder.pairing.trf.headers import NATIONAL
from yonder.tournaments.models import Entry, Tournament


@dataclass
class RatingReport:
    particulars: Particulars = field(default_factory=Particulars)
    # The rest comes only from a file.
    records: list[str] = field(default_factory=list)  # its lines that are written back
    settings: dict[str, Any] = field(default_factory=dict)  # those that the lines were read into
    first_seat: int = 0
    virtual: dict[str, list[float]] = field(default_factory=dict)  # by start number, unless they are Baku's
    # By entry, where the file has another name than the register: a checksum of that, and the file's.
    spellings: dict[str, tuple[int, str]] = field(default_factory=dict)

    @classmethod
    def of(cls, tournament: Tournament) -> "RatingReport":
        stored = tournament.report
        return cls(**stored | {"particulars": Particulars(**stored.get("particulars", {}))})

    def as_json(self) -> dict[str, Any]:
        return asdict(self)

    def spell(self, entry: Entry, name: str) -> None:
        if name != entry.players[0].name:
            self.spellings[str(entry.pk)] = crc32(entry.players[0].name.encode()), name

    def forget(self, entry: Entry) -> None:
        """What a file said of one player, beside their results."""
        self.spellings.pop(str(entry.pk), None)
        self.records = [
            line
            for line in self.records
            if not (NATIONAL.match(line) and line[4:8].lstrip(" 0") == str(entry.number))
        ]

    def spelling_of(self, entry: Entry) -> str:
        """It lapses when the player's name changes."""
        checksum, name = self.spellings.get(str(entry.pk), (0, ""))
        return name if name and checksum == crc32(entry.players[0].name.encode()) else ""
