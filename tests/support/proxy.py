"""A web proxy on loopback, and a certificate for a server behind it."""

import asyncio
import ssl
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tests.support.servers import free_port


class Proxy:
    """Tunnels by CONNECT, to one port of this machine and nowhere else."""

    def __init__(self, to):
        self.to, self.port = to, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        # The head of each request, as text.
        self.asked = []
        self._writers = []

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._tunnel, "127.0.0.1", self.port)
        return self

    async def __aexit__(self, *_):
        self._server.close()
        for writer in self._writers:
            writer.transport.abort()

    async def _tunnel(self, reader, writer):
        self._writers.append(writer)
        self.asked.append(head := (await reader.readuntil(b"\r\n\r\n")).decode())
        if not head.startswith(f"CONNECT 127.0.0.1:{self.to} "):
            writer.write(b"HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\n\r\n")
            writer.close()
            return
        answers, onward = await asyncio.open_connection("127.0.0.1", self.to)
        self._writers.append(onward)
        writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
        await asyncio.gather(_pipe(reader, onward), _pipe(answers, writer))


async def _pipe(reader, writer):
    with suppress(OSError):
        while chunk := await reader.read(65536):
            writer.write(chunk)
    writer.close()


def certificate(folder):
    """A context for a server at 127.0.0.1, and the file by which a client can trust it."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "loopback")])
    names = x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))])
    days = now - timedelta(1), now + timedelta(1)
    signed = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, *days)
        .add_extension(names, critical=False)
        .sign(key, hashes.SHA256())
    )
    public, private, pem = folder / "server.crt", folder / "server.key", serialization.Encoding.PEM
    public.write_bytes(signed.public_bytes(pem))
    private.write_bytes(
        key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    )
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(public, private)
    return context, str(public)
