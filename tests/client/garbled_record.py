"""Run inside a namespace: announces a garbled server and a sound one, and prints what it finds."""

import asyncio
import socket
import struct
from contextlib import aclosing

from battletable_client.discovery import find_servers

A, PTR, TXT, SRV = 1, 12, 16, 33
SERVICE = b"_battletable._tcp.local"


def encoded(name):
    return b"".join(bytes([len(label)]) + label for label in name.split(b".")) + b"\0"


def announcement(label, host, address=None):
    name = label + b"." + SERVICE
    records = [
        (SERVICE, PTR, encoded(name)),
        (name, SRV, struct.pack("!3H", 0, 0, 9) + encoded(host)),
        (name, TXT, encoded(b"id=" + label)[:-1]),
        *([(host, A, socket.inet_aton(address))] if address else []),
    ]
    return struct.pack("!6H", 0, 0x8400, 0, len(records), 0, 0) + b"".join(
        encoded(owner) + struct.pack("!HHIH", kind, 1, 120, len(data)) + data
        for owner, kind, data in records
    )


async def main():
    async with aclosing(find_servers()) as lists:
        await anext(lists)
        with socket.socket(type=socket.SOCK_DGRAM) as sender:
            loopback, group = socket.inet_aton("127.0.0.1"), ("224.0.0.251", 5353)
            sender.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_IF, loopback)
            # Not UTF-8, so zeroconf reads it as a label too long to send back in a question.
            sender.sendto(announcement(b"garbled", b"\xe9" * 40 + b".local"), group)
            sender.sendto(announcement(b"sound", b"den.local", "10.0.0.1"), group)
        print(*(server.id for server in await anext(lists)))


if __name__ == "__main__":
    asyncio.run(main())
