STATUSES = {
    "bad_request": 400,
    "not_authenticated": 401,
    "forbidden": 403,
    "no_seat": 403,
    "not_found": 404,
    "method_not_allowed": 405,
    "not_in_play": 409,
    "stale": 409,
    "key_reused": 409,
    "no_offer": 409,
    "seat_taken": 409,
    "cannot_pair": 409,
    "too_large": 413,
    "illegal": 422,
    "out_of_turn": 422,
    "not_allowed": 422,
    "rate_limited": 429,
    "server_error": 500,
    "unavailable": 503,
}


class Refusal(Exception):
    """Why a request changes nothing: a code for programs, and a sentence for people."""

    def __init__(self, code: str, detail: str) -> None:
        super().__init__(detail)
        self.code, self.detail, self.status = code, detail, STATUSES[code]

    def as_json(self) -> dict[str, str]:
        return {"code": self.code, "detail": self.detail}
