"""BotService: bot hosts lending their bots."""

import logging
import unicodedata

from battletable.v1 import bot_service_pb2 as pb
from battletable.v1.table_pb2 import Heartbeat, NamedLevel
from battletable_server.api.call import Call, stream_from
from battletable_server.errors import Reason, Refused, quoted
from battletable_server.lobby import Lobby
from battletable_server.players import tokens
from battletable_server.players.bot_pool import BotHost
from battletable_server.players.outbox import Outbox
from battletable_server.players.peers import Peers

log = logging.getLogger(__name__)


class BotService:
    def __init__(self, lobby: Lobby, peers: Peers) -> None:
        self._config, self._pool, self._peers = lobby.config, lobby.bots, peers

    async def HostBots(self, request: pb.HostBotsRequest, call: Call) -> None:
        host = self._read_host(request)
        host.outbox.send(heartbeat=Heartbeat())
        host.outbox.on_overflow = lambda: self._pool.remove(host)
        label = "The server's own bot host" if host.own else f"The bot host {host.name}"
        log.info("%s is connected", label)
        if host.own:
            self._peers.trusted.append(call.connection)
        self._pool.add(host)
        try:
            await stream_from(host.outbox, call, self._config.timing.heartbeat)
        finally:
            self._pool.remove(host)
            if host.own:
                self._peers.trusted.remove(call.connection)
            log.info("%s is gone", label)

    def _read_host(self, request: pb.HostBotsRequest) -> BotHost:
        config, limits = self._config, self._config.limits
        name = limits.plain_text(request.name, "name", "name_length") or "Unnamed host"
        if request.key and not tokens.same_secret(request.key, config.bot_key):
            raise Refused(
                Reason.BAD_TOKEN,
                "The `key` is wrong. Only the host that the server starts has one: leave it empty.",
            )
        if request.capacity < 1:
            raise Refused(Reason.BAD_ARGUMENT, "`capacity` must be at least 1 seat.")
        # A newer host may know more levels than this server does.
        levels = frozenset(request.levels).intersection(config.bot_levels)
        if len(request.named_levels) > limits.named_levels_per_host:
            raise limits.reached(
                "named_levels_per_host", "There are too many named levels", "Offer fewer."
            )
        named = {
            level.name: level
            for level in (self._read_level(each, name) for each in request.named_levels)
        }
        if not (levels or named):
            raise Refused(
                Reason.BAD_ARGUMENT,
                f"`levels` has none of this server's levels: {', '.join(config.bot_levels)}.",
            )
        own = bool(request.key)
        if not own and sum(not host.own for host in self._pool.hosts) >= limits.bot_hosts:
            raise limits.reached("bot_hosts", "The server has enough bot hosts", "Try later.")
        outbox = Outbox(pb.HostBotsResponse, limits)
        return BotHost(
            name, levels.union(named), request.capacity, own, outbox, tuple(named.values())
        )

    def _read_level(self, offered: NamedLevel, host: str) -> NamedLevel:
        config = self._config
        name = config.limits.plain_text(offered.name, "level's name", "name_length")
        level = NamedLevel(name=name, games=sorted(set(offered.games)), bot_host=host)
        if _folded(name) in ("", *map(_folded, config.bot_levels)):
            raise Refused(
                Reason.BAD_ARGUMENT,
                "A named level needs a name of its own, and none of "
                f"{', '.join(config.bot_levels)}.",
            )
        if level.games and config.games.keys().isdisjoint(level.games):
            raise Refused(
                Reason.BAD_ARGUMENT,
                f"The level {quoted(name)} plays none of this server's games: "
                f"{', '.join(config.games)}.",
            )
        for other in self._pool.named_levels.values():
            if _folded(other.name) == _folded(name) and other != level:
                raise Refused(
                    Reason.BAD_ARGUMENT,
                    f"The bot host {quoted(other.bot_host)} already offers a level "
                    f"{quoted(other.name)}. Choose another name.",
                )
        return level


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()
