"""The library's health and reflection services, behind the same guard as every other call."""

import asyncio
import time
from collections.abc import AsyncIterator, Sequence
from types import SimpleNamespace
from typing import Any

from grpc_health.v1 import health, health_pb2
from grpc_reflection.v1alpha import reflection, reflection_pb2

from battletable_server.api.call import Call, parse
from battletable_server.api.guard import Method, methods_of
from battletable_server.journal.database import Database
from battletable_server.limits import Limits

_HEALTH: Any = health_pb2.DESCRIPTOR.services_by_name["Health"]
_REFLECTION: Any = reflection_pb2.DESCRIPTOR.services_by_name["ServerReflection"]
_SERVING = health_pb2.HealthCheckResponse.SERVING
_NOT_SERVING = health_pb2.HealthCheckResponse.NOT_SERVING


async def standard_services(
    ours: Sequence[str], limits: Limits, journal: Database
) -> dict[str, list[Method]]:
    checker = _Health(["", *ours], journal)
    await checker.update()
    reflector = _Reflection([*ours, _HEALTH.full_name, _REFLECTION.full_name], limits)
    return {
        _HEALTH.full_name: methods_of(_HEALTH, checker),
        _REFLECTION.full_name: methods_of(_REFLECTION, reflector),
        # The library has only v1alpha. The two are the same on the wire; newer tools ask for v1.
        "grpc.reflection.v1.ServerReflection": methods_of(_REFLECTION, reflector),
    }


class _Health:
    """The server is serving while it can store games."""

    def __init__(self, names: Sequence[str], journal: Database) -> None:
        self.library: Any = health.aio.HealthServicer()
        self._names, self._journal = names, journal
        journal.fault_watchers.append(self._update_soon)

    async def update(self) -> None:
        for name in self._names:
            await self.library.set(name, _NOT_SERVING if self._journal.fault else _SERVING)

    def _update_soon(self) -> None:
        self._updating = asyncio.create_task(self.update())

    async def Check(self, request: health_pb2.HealthCheckRequest, call: Any) -> Any:
        return await self.library.Check(request, call.context)

    async def Watch(self, request: health_pb2.HealthCheckRequest, call: Call) -> None:
        context = SimpleNamespace(write=lambda status: call.write(status.SerializeToString()))
        await self.library.Watch(request, context)


class _Reflection:
    def __init__(self, services: Sequence[str], limits: Limits) -> None:
        self._library: Any = reflection.aio.ReflectionServicer(services)
        self._limits = limits

    async def ServerReflectionInfo(self, call: Call) -> None:
        async for response in self._library.ServerReflectionInfo(self._requests(call), None):
            await call.write(response.SerializeToString())

    async def _requests(self, call: Call) -> AsyncIterator[Any]:
        while (raw := await call.read()) is not None:
            call.peer.count_call(time.monotonic())
            yield parse(raw, reflection_pb2.ServerReflectionRequest, self._limits)
