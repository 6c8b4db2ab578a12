from typing import Any


class Refusal(Exception):
    """Why a request changes nothing: a code for programs, and a whole sentence for people.

    The sentence has a `{name}` for each of the `params`. `field` names the part of the request at fault.
    """

    def __init__(self, code: str, sentence: str, /, field: str = "", **params: Any) -> None:
        self.code, self.sentence, self.field, self.params = code, sentence, field, params

    def __str__(self) -> str:
        return self.detail

    @property
    def message(self) -> str:
        return self.sentence.format(**self.params) if self.params else self.sentence

    @property
    def detail(self) -> str:
        return f"{self.field}: {self.message}" if self.field else self.message

    def as_json(self) -> dict[str, str]:
        return {"code": self.code, "detail": self.detail}
