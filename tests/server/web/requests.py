"""Single HTTP requests."""

from tests.server.web.channel import Http

JSON = "application/json"


async def request(server, path, body=b"", verb="POST", **headers):
    """The status, the headers and the body. A header is named with underscores."""
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    async with Http.to(server.web_port) as http:
        http.begin(verb, path, {"content-type": JSON, **headers})
        http.write(body)
        http.end()
        return *await http.head(), await http.body()
