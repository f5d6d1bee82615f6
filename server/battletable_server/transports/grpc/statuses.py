"""A refusal as a gRPC status."""

from typing import Any

import grpc

from battletable_server.errors import Refused
from battletable_server.transports.codes import CODES, error_of

STATUSES = {reason: grpc.StatusCode[code.upper()] for reason, code in CODES.items()}


def end_with(refusal: Refused, context: "grpc.aio.ServicerContext[Any, Any]") -> None:
    error = error_of(refusal)
    context.set_code(STATUSES[refusal.reason])
    context.set_details(error["message"])
    context.set_trailing_metadata((("battletable-reason", error["reason"]),))
