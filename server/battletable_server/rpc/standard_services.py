"""The library's health and reflection services, behind the same gate as every other call."""

import time
from collections.abc import AsyncIterator, Sequence
from typing import Any

import grpc
from grpc_health.v1 import health, health_pb2
from grpc_reflection.v1alpha import reflection, reflection_pb2

from battletable_server.rpc.call import Call
from battletable_server.rpc.gate import Gate

_HEALTH: Any = health_pb2.DESCRIPTOR.services_by_name["Health"]
_REFLECTION: Any = reflection_pb2.DESCRIPTOR.services_by_name["ServerReflection"]


async def add_standard_services(
    server: grpc.aio.Server, gate: Gate, services: Sequence[str]
) -> None:
    checker = _Health()
    for name in services:
        await checker.library.set(name, health_pb2.HealthCheckResponse.SERVING)
    gate.serve(server, _HEALTH, checker)
    reflector = _Reflection([*services, _HEALTH.full_name, _REFLECTION.full_name])
    gate.serve(server, _REFLECTION, reflector)
    # The library has only v1alpha. The two are the same on the wire, and newer tools ask for v1.
    gate.serve(server, _REFLECTION, reflector, "grpc.reflection.v1.ServerReflection")


class _Health:
    def __init__(self) -> None:
        self.library: Any = health.aio.HealthServicer()

    async def Check(self, request: health_pb2.HealthCheckRequest, call: Call) -> Any:
        return await self.library.Check(request, call.context)

    async def Watch(self, request: health_pb2.HealthCheckRequest, call: Call) -> None:
        await self.library.Watch(request, call)


class _Reflection:
    def __init__(self, services: Sequence[str]) -> None:
        self._library: Any = reflection.aio.ReflectionServicer(services)

    async def ServerReflectionInfo(self, call: Call) -> None:
        async for response in self._library.ServerReflectionInfo(_requests(call), None):
            await call.write(response)


async def _requests(call: Call) -> AsyncIterator[Any]:
    while (raw := await call.read()) is not None:
        call.peer.count_call(time.monotonic())
        yield call.parse(raw)
