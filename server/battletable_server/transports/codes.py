"""The one place where a refusal gets its status, which gRPC and Connect name alike."""

from battletable.v1 import refusal_pb2
from battletable_games.plain_text import clean_text
from battletable_server.errors import Reason, Refused

CODES = {
    Reason.BAD_ARGUMENT: "invalid_argument",
    Reason.BAD_TOKEN: "unauthenticated",
    Reason.BAD_PASSWORD: "unauthenticated",
    Reason.UNKNOWN_TABLE: "not_found",
    Reason.NOT_HOST: "permission_denied",
    Reason.TABLE_FULL: "failed_precondition",
    Reason.SEAT_TAKEN: "failed_precondition",
    Reason.NOT_NOW: "failed_precondition",
    Reason.STALE_PROMPT: "failed_precondition",
    Reason.UNKNOWN_PROMPT: "invalid_argument",
    Reason.UNKNOWN_OPTION: "invalid_argument",
    Reason.WRONG_STREAM: "invalid_argument",
    Reason.LIMIT: "resource_exhausted",
    Reason.STORAGE: "unavailable",
    Reason.REPLACED: "aborted",
    Reason.TOO_SLOW: "unavailable",
    Reason.SERVER_STOPPING: "unavailable",
    Reason.TABLE_CLOSED: "aborted",
    Reason.INTERNAL: "internal",
}

# gRPC's status travels percent-encoded in a header, and clients drop headers over 8 KiB.
_LONGEST_MESSAGE = 500


def error_of(refusal: Refused) -> dict[str, str]:
    return {
        "code": CODES[refusal.reason],
        "message": clean_text(refusal.message, _LONGEST_MESSAGE),
        "reason": refusal_pb2.RefusalReason.Name(refusal.reason.value),
    }
