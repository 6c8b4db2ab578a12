"""What a person says about a file before it is read, and what the reader assumed where they did not."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Choices(NamedTuple):
    """Each is blank if the reader is to work it out."""

    encoding: str = ""  # as `text.checked_encoding` gives it
    letters: str = ""  # as `games.core.letters.checked` gives them


@dataclass
class Assumed:
    """The reader fills this in as it goes."""

    format: str = ""
    encoding: str = ""
    is_encoding_guessed: bool = False
    letters: list[str] = field(default_factory=list)  # several, if files were joined
    are_letters_guessed: bool = False  # some game was read in English, and is another game in other letters
