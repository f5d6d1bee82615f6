"""The one place where a refusal becomes a gRPC status."""

from typing import Any

import grpc
from grpc import StatusCode

from battletable.v1 import refusal_pb2
from battletable_games.plain_text import clean_text
from battletable_server.errors import Reason, Refused

STATUSES = {
    Reason.BAD_ARGUMENT: StatusCode.INVALID_ARGUMENT,
    Reason.BAD_TOKEN: StatusCode.UNAUTHENTICATED,
    Reason.BAD_PASSWORD: StatusCode.UNAUTHENTICATED,
    Reason.UNKNOWN_TABLE: StatusCode.NOT_FOUND,
    Reason.NOT_HOST: StatusCode.PERMISSION_DENIED,
    Reason.TABLE_FULL: StatusCode.FAILED_PRECONDITION,
    Reason.SEAT_TAKEN: StatusCode.FAILED_PRECONDITION,
    Reason.NOT_NOW: StatusCode.FAILED_PRECONDITION,
    Reason.STALE_PROMPT: StatusCode.FAILED_PRECONDITION,
    Reason.UNKNOWN_PROMPT: StatusCode.INVALID_ARGUMENT,
    Reason.UNKNOWN_OPTION: StatusCode.INVALID_ARGUMENT,
    Reason.WRONG_STREAM: StatusCode.INVALID_ARGUMENT,
    Reason.LIMIT: StatusCode.RESOURCE_EXHAUSTED,
    Reason.STORAGE: StatusCode.UNAVAILABLE,
    Reason.REPLACED: StatusCode.ABORTED,
    Reason.TOO_SLOW: StatusCode.UNAVAILABLE,
    Reason.SERVER_STOPPING: StatusCode.UNAVAILABLE,
    Reason.TABLE_CLOSED: StatusCode.ABORTED,
    Reason.INTERNAL: StatusCode.INTERNAL,
}

# A status travels percent-encoded in a header, and clients drop headers over 8 KiB.
_LONGEST_MESSAGE = 500


def end_with(refusal: Refused, context: "grpc.aio.ServicerContext[Any, Any]") -> None:
    context.set_code(STATUSES[refusal.reason])
    context.set_details(clean_text(refusal.message, _LONGEST_MESSAGE))
    name = refusal_pb2.RefusalReason.Name(refusal.reason.value)
    context.set_trailing_metadata((("battletable-reason", name),))
