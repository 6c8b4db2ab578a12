"""What a login card holds, and the class's code: random, and easy for a child to type."""

import secrets
from collections.abc import Iterator
from typing import NamedTuple

from django.core.exceptions import ValidationError

from yonder.accounts.actions.checks import check_not_reserved
from yonder.accounts.models import User
from yonder.web.hashing import hash_random

ANIMALS = "badger bear crane deer eagle falcon finch fox gecko hare heron koala lark lion lynx otter owl"
ANIMALS += " panda puffin raven robin seal swan swift tiger wolf wren zebra"
# None of these looks like another in print, and most rude words need a consonant that is left out.
CONSONANTS, VOWELS, DIGITS = "bdfmnrstvw", "aeiou", "23456789"
CODE_LETTERS, CODE_LENGTH = "ABCDEFGHJKMNPQRSTUVWXYZ23456789", 8


class Card(NamedTuple):
    name: str  # the login
    password: str
    real_name: str


class Password(NamedTuple):
    plain: str
    hashed: str


def new_password() -> Password:
    """Such as "bamo-tise-ravu-472", one of 2^42. Hashing may wait, so call it outside a transaction."""
    words = ("".join(map(secrets.choice, [CONSONANTS, VOWELS] * 2)) for _ in range(3))
    plain = "-".join([*words, "".join(map(secrets.choice, [DIGITS] * 3))])
    return Password(plain, hash_random(plain))


def logins_for(name: str) -> Iterator[str]:
    """To try in turn: the name itself if an account can have it, and then some that say nothing of it."""
    try:
        check_not_reserved(name)
        User._meta.get_field("username").clean(name, None)
    except ValidationError:
        pass
    else:
        yield name
    while True:
        yield secrets.choice(ANIMALS.split()) + "".join(secrets.choice(DIGITS) for _ in range(4))


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
