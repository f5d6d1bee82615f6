"""A stand-in for a gRPC channel that speaks to the web port, so that one test runs on both."""

import asyncio
import json
import struct
from contextlib import asynccontextmanager, suppress

import grpc
import h11
from google.protobuf import descriptor_pool, json_format
from google.protobuf.message import DecodeError
from google.protobuf.message_factory import GetMessageClass
from websockets.asyncio.client import connect

from tests.server.wire import Wire, connected
from tests.support.running_server import running_server

#: "page" is binary, with a WebSocket for each server stream. "curl" is JSON, a message a line.
#: "connect" is JSON, with streams in the Connect protocol's envelopes.
WEB_FORMS = ("page", "curl", "connect")
ENVELOPE = struct.Struct(">BI")


class Http:
    """One connection, on which a body can be sent while the response comes."""

    @classmethod
    @asynccontextmanager
    async def to(cls, port, tls=None):
        self = cls()
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", port, ssl=tls)
        self.host, self._parser = f"127.0.0.1:{port}", h11.Connection(h11.CLIENT)
        try:
            yield self
        finally:
            self.writer.transport.abort()

    def begin(self, verb, path, headers):
        headers = {"host": self.host, "transfer-encoding": "chunked", **headers}
        self._send(h11.Request(method=verb, target=path, headers=list(headers.items())))

    def write(self, data):
        self._send(h11.Data(data) if data else None)

    def end(self):
        self._send(h11.EndOfMessage())

    async def head(self):
        response = await self._event()
        return response.status_code, {k.decode(): v.decode() for k, v in response.headers}

    async def chunks(self):
        while isinstance(event := await self._event(), h11.Data):
            yield bytes(event.data)

    async def body(self):
        return b"".join([chunk async for chunk in self.chunks()])

    def _send(self, event):
        if event:
            self.writer.write(self._parser.send(event))

    async def _event(self):
        while (event := self._parser.next_event()) is h11.NEED_DATA:
            self._parser.receive_data(await self.reader.read(65536))
        return event


def rpc_error(error):
    trailers = grpc.aio.Metadata(("battletable-reason", error["reason"]))
    code = grpc.StatusCode[error["code"].upper()]
    return grpc.aio.AioRpcError(code, grpc.aio.Metadata(), trailers, error["message"])


class WebCall:
    def __init__(self, channel, path, request, headers, serialize, deserialize):
        name = path[1:].replace("/", ".")
        self._method = descriptor_pool.Default().FindMethodByName(name)
        self._channel, self._path, self._headers = channel, path, headers
        self._serialize, self._deserialize = serialize, deserialize
        self._requests, self._responses = asyncio.Queue(), asyncio.Queue()
        if request is not None:
            for each in (*(request if hasattr(request, "__next__") else [request]), None):
                self._requests.put_nowait(each)
        self.task = asyncio.create_task(self._run())
        self.cancel, self.done = self.task.cancel, self.task.done

    async def write(self, request):
        self._requests.put_nowait(request)

    async def done_writing(self):
        self._requests.put_nowait(None)

    async def read(self):
        response = await self._responses.get()
        if response is grpc.aio.EOF or isinstance(response, Exception):
            self._responses.put_nowait(response)
        if isinstance(response, Exception):
            raise response
        return response

    def __await__(self):
        return self.read().__await__()

    async def __aiter__(self):
        while (response := await self.read()) is not grpc.aio.EOF:
            yield response

    async def _run(self):
        method, binary = self._method, self._channel.form == "page"
        by_socket = binary and method.server_streaming and not method.client_streaming
        try:
            async for raw in self._by_socket() if by_socket else self._by_post():
                if not binary:
                    message = json_format.Parse(raw, GetMessageClass(method.output_type)())
                    raw = message.SerializeToString()
                self._responses.put_nowait(self._deserialize(raw))
            self._responses.put_nowait(grpc.aio.EOF)
        except Exception as error:
            self._responses.put_nowait(error)

    async def _by_socket(self):
        channel = self._channel
        url = f"{'wss' if channel.tls else 'ws'}://127.0.0.1:{channel.port}{self._path}"
        async with connect(url, ssl=channel.tls, proxy=None, max_size=None) as socket:
            await socket.send(json.dumps(self._headers))
            with suppress(Exception):  # a refusal may have closed it already
                await socket.send(self._serialize(await self._requests.get()))
            async for frame in socket:
                if isinstance(frame, str):
                    raise rpc_error(json.loads(frame)["error"])
                yield frame

    async def _by_post(self):
        form, method = self._channel.form, self._method
        streams = method.server_streaming or method.client_streaming
        enveloped = streams and form != "curl"
        kind = f"application/{'connect+' * enveloped}{'proto' if form == 'page' else 'json'}"
        async with Http.to(self._channel.port, self._channel.tls) as http:
            http.begin("POST", self._path, {"content-type": kind, **self._headers})
            sending = asyncio.create_task(self._send(http, enveloped))
            try:
                status, headers = await http.head()
                if status != 200:
                    body = json.loads(await http.body())
                    raise rpc_error(body["error"] if streams else body)
                assert headers["content-type"] == kind
                if not streams:
                    yield await http.body()
                    return
                async for message in (_envelopes if enveloped else _lines)(http.chunks()):
                    yield message
            finally:
                sending.cancel()

    async def _send(self, http, enveloped):
        while (request := await self._requests.get()) is not None:
            raw = self._serialize(request)
            if self._channel.form != "page":
                with suppress(DecodeError):  # what is no message goes as it is
                    message = GetMessageClass(self._method.input_type).FromString(raw)
                    raw = json_format.MessageToJson(message, indent=None).encode()
                raw += b"\n"
            http.write(ENVELOPE.pack(0, len(raw)) + raw if enveloped else raw)
        http.end()


async def _lines(chunks):
    rest = b""
    async for chunk in chunks:
        *lines, rest = (rest + chunk).split(b"\n")
        for line in lines:
            if line.startswith(b'{"error":'):
                raise rpc_error(json.loads(line)["error"])
            yield line
    assert not rest


async def _envelopes(chunks):
    rest = b""
    async for chunk in chunks:
        rest += chunk
        while len(rest) >= 5 and len(rest) >= (end := 5 + ENVELOPE.unpack_from(rest)[1]):
            flags, message, rest = rest[0], rest[5:end], rest[end:]
            if not flags:
                yield message
            elif error := json.loads(message).get("error"):
                raise rpc_error(error)
            else:
                return
    raise AssertionError("the stream has no last envelope")


class WebChannel:
    def __init__(self, port, form, tls=None):
        self.port, self.form, self.tls, self._calls = port, form, tls, []

    def _method(self, path, request_serializer=bytes, response_deserializer=bytes, **_):
        def call(request=None, metadata=()):
            coding = request_serializer, response_deserializer
            self._calls.append(WebCall(self, path, request, dict(metadata), *coding))
            return self._calls[-1]

        return call

    unary_unary = unary_stream = stream_stream = _method

    async def close(self):
        for call in self._calls:
            call.cancel()
        await asyncio.gather(*(call.task for call in self._calls), return_exceptions=True)


@asynccontextmanager
async def connected_by(form, server, tls=None):
    """`form` is "grpc", or one of `WEB_FORMS`."""
    if form == "grpc":
        async with connected(server.address) as wire:
            yield wire
        return
    channel = WebChannel(server.web_port, form, tls)
    try:
        yield Wire(channel)
    finally:
        await channel.close()


@asynccontextmanager
async def served_by(form, data_dir, **changes):
    """As `served`, with a web port."""
    async with (
        running_server(data_dir, web_port=0, **changes) as server,
        connected_by(form, server) as wire,
    ):
        wire.server = server
        yield wire
