"""The code on a result slip, by which whoever holds it can report that one result."""

from django.core import signing
from django.urls import reverse

from records.match.refusal import Refusal

SALT = "result-slip"


def path_of(pairing_id: int) -> str:
    return reverse("slip", args=[signing.Signer(salt=SALT, sep=".").sign(str(pairing_id))])


def pairing_id_of(code: str) -> int:
    try:
        return int(signing.Signer(salt=SALT, sep=".").unsign(code))
    except signing.BadSignature:
        raise Refusal("not_found", "That is not the code of a result slip.") from None
