from hashlib import blake2b
from typing import Any

from games.core.game import Game


def key_of(game: Game[Any], state: Any) -> str:
    """32 hexadecimal digits, equal for equal positions of one variant. It depends on the secrets too."""
    text = f"{game.variant}\n{game.write_position(state, counters=False)}"
    return blake2b(text.encode(), digest_size=16).hexdigest()
