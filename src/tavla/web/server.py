"""Listening on a port and running the application under Uvicorn."""

import errno
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import ifaddr
import uvicorn
from fastapi import FastAPI

from tavla.errors import TavlaError

USUAL_PORT = 8642
_PORTS_TO_TRY = 20


def listen(port: int | None, shared: bool) -> socket.socket:
    """Listen on the port asked for; or on the usual one, or else on a free one."""
    host = "0.0.0.0" if shared else "127.0.0.1"
    if port is not None:
        try:
            return socket.create_server((host, port), backlog=2048)
        except OSError as error:
            cause = "it is taken" if error.errno == errno.EADDRINUSE else error.strerror
            raise TavlaError(f"Cannot listen on port {port}: {cause}.") from error
    # Neighbours first: the same port next time keeps the browser's settings and open tabs.
    for candidate in range(USUAL_PORT, USUAL_PORT + _PORTS_TO_TRY):
        with suppress(TavlaError):
            return listen(candidate, shared)
    return listen(0, shared)


def network_address() -> str:
    """This machine's likeliest address for a phone in the same room."""
    found = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips]
    usable = [ip for ip in found if isinstance(ip, str) and not ip.startswith(("127.", "169.254."))]
    # Home routers hand out 192.168; 172 is most often a bridge to containers.
    usable.sort(key=lambda ip: (not ip.startswith("192.168."), ip.startswith("172.")))
    return usable[0] if usable else "127.0.0.1"


class Server(uvicorn.Server):
    def __init__(self, app: FastAPI, when_up: Callable[[], object]) -> None:
        config = uvicorn.Config(
            app,
            log_config=None,
            access_log=False,  # It would write the secret links into the log.
            server_header=False,
            lifespan="on",
            ws="websockets-sansio",
            ws_max_size=1024,  # Pages only ever send "ping".
            ws_per_message_deflate=False,
            ws_ping_interval=10,
            ws_ping_timeout=10,
            timeout_keep_alive=30,
            timeout_graceful_shutdown=3,
        )
        super().__init__(config)
        self._when_up = when_up

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        for listener in sockets or []:
            # Headers and body are two writes; Nagle's algorithm would hold the second for 40 ms.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        await super().startup(sockets)
        if self.started:
            self._when_up()


@contextmanager
def running(app: FastAPI, port: int = 0) -> Iterator[str]:
    """Serve `app` on loopback in a thread, and give its address."""
    up = threading.Event()
    server = Server(app, when_up=up.set)
    with listen(port, shared=False) as listener:
        address = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            if not up.wait(30):
                raise RuntimeError("The server did not start.")
            yield address
        finally:
            server.should_exit = True
            thread.join()
