"""A running server: its journal, its lobby and the transports that lead to its handlers."""

import gc
import socket
from contextlib import AsyncExitStack
from importlib import metadata

from battletable.v1 import bot_service_pb2, coach_service_pb2, lobby_service_pb2, table_service_pb2
from battletable_games.plain_text import clean_text, text_fault
from battletable_server.api.bot_service import BotService
from battletable_server.api.coach_service import CoachService
from battletable_server.api.guard import Guard, Method, methods_of
from battletable_server.api.lobby_service import LobbyService
from battletable_server.api.table_service import TableService
from battletable_server.config import Coach, Config
from battletable_server.errors import StartError
from battletable_server.journal.journal import Journal
from battletable_server.lobby import Lobby
from battletable_server.transports.grpc.transport import GrpcTransport

_LONGEST_NAME = 60


class Server:
    def __init__(self, config: Config) -> None:
        self.config = config
        self.name = config.name.strip() or clean_text(socket.gethostname(), _LONGEST_NAME)
        #: These four are known once the server has started.
        self.id = ""
        self.port = 0
        #: Where programs on this machine reach the server at 127.0.0.1, without TLS.
        self.local_port = 0
        #: 0 when there is none.
        self.web_port = 0
        self._running = AsyncExitStack()

    async def start(self) -> None:
        """Raises `StartError`, and then holds neither a port nor the data folder."""
        config = self.config
        self._check_name_and_password()
        # Each waiting stream holds a few new objects. By default they would set off full
        # collections, during which every table waits.
        gc.set_threshold(20_000, 2, 2)
        guard = Guard(config)
        transport = GrpcTransport(config, guard)
        async with AsyncExitStack() as running:
            journal = Journal(config.data_dir, config.games)
            running.callback(journal.close)
            coach = config.coach() if config.coach else None
            if coach:
                running.push_async_callback(coach.close)
            running.push_async_callback(transport.stop)
            web = await running.enter_async_context(AsyncExitStack())
            running.callback(guard.end_calls)
            self.id = journal.server_id
            self.lobby = Lobby(config, journal)
            running.push_async_callback(self.lobby.stop)
            await self.lobby.restore()
            about = self._about()
            services = self._services(guard, about, coach)
            self.port, self.local_port = await transport.start(services, journal)
            if config.web_port is not None:
                # Imported here, so that a game against bots starts sooner.
                from battletable_server.transports.http.transport import HttpTransport

                http = HttpTransport(config, guard)
                web.push_async_callback(http.stop)
                http.listen(self.port)
                self.web_port = about.web_port = http.port
                await http.start(services)
            self._running = running.pop_all()

    async def stop(self) -> None:
        """Tell every client, and let go of the ports and the data folder."""
        await self._running.aclose()

    def _check_name_and_password(self) -> None:
        if fault := text_fault(self.name, _LONGEST_NAME):
            raise StartError(f"The server's name {fault}.")
        password = self.config.password
        if not (password.isascii() and password.isprintable() and password == password.strip()):
            raise StartError(
                "A password may have only ASCII letters, digits, punctuation and inner spaces, "
                "because it travels in a header."
            )

    def _about(self) -> lobby_service_pb2.GetServerResponse:
        return lobby_service_pb2.GetServerResponse(
            id=self.id,
            name=self.name,
            version=metadata.version("battletable"),
            password_required=bool(self.config.password),
        )

    def _services(
        self, guard: Guard, about: lobby_service_pb2.GetServerResponse, coach: Coach | None
    ) -> dict[str, list[Method]]:
        services = {}
        for module, servicer in (
            (lobby_service_pb2, LobbyService(self.lobby, about)),
            (table_service_pb2, TableService(self.lobby)),
            (bot_service_pb2, BotService(self.lobby, guard.peers)),
            *([(coach_service_pb2, CoachService(self.lobby, coach))] if coach else []),
        ):
            (service,) = module.DESCRIPTOR.services_by_name.values()
            services[service.full_name] = methods_of(service, servicer)
        return services
