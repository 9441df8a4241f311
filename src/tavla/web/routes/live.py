"""The socket on which a page hears of every change at its table."""

import asyncio
from contextlib import suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from tavla.club.refusals import NotFoundError, TooOftenError
from tavla.club.table import Table, Watcher, no_such_match
from tavla.web.dependencies import TheClub, Who
from tavla.web.views import state_json

SECONDS_TO_SEND = 10.0
SECONDS_BETWEEN_PINGS = 0.2

_NOT_FOUND, _TOO_OFTEN, _TOO_SLOW, _NOT_UNDERSTOOD = 4404, 4429, 4408, 4400

router = APIRouter()


@router.websocket("/api/matches/{match_id}/live")
async def live(
    socket: WebSocket, match_id: str, club: TheClub, who: Who, since: int | None = None
) -> None:
    await socket.accept()
    try:
        table = await club.table(match_id, who)
        with table.watched_by(who) as watcher:
            code = await _serve(socket, table, watcher, since and max(since, 0))
    except NotFoundError:
        code = _NOT_FOUND
    except TooOftenError:
        code = _TOO_OFTEN
    except (TimeoutError, WebSocketDisconnect):
        code = _TOO_SLOW
    with suppress(TimeoutError, RuntimeError, WebSocketDisconnect):  # It may be gone already.
        await asyncio.wait_for(socket.close(code), 1)


async def _serve(socket: WebSocket, table: Table, watcher: Watcher, since: int | None) -> int:
    # A task of its own wakes without resuming the two dozen coroutines of the middleware.
    telling = asyncio.create_task(_tell_changes(socket, table, watcher, since))
    listening = asyncio.create_task(_answer_pings(socket))
    try:
        await next(asyncio.as_completed((telling, listening)))
        return _NOT_UNDERSTOOD
    finally:
        telling.cancel()
        listening.cancel()


async def _tell_changes(
    socket: WebSocket, table: Table, watcher: Watcher, since: int | None
) -> None:
    while await watcher.changed.wait():
        watcher.changed.clear()
        if watcher.dismissed:
            raise no_such_match()
        state, since = state_json(socket, table, since), table.match.action_count
        async with asyncio.timeout(SECONDS_TO_SEND):
            await socket.send_text(state)


async def _answer_pings(socket: WebSocket) -> None:
    """Actions go by HTTP, so that there is one set of checks. Anything but a ping ends this."""
    with suppress(TimeoutError, RuntimeError, WebSocketDisconnect):
        while (await socket.receive()).get("text") == "ping":
            async with asyncio.timeout(SECONDS_TO_SEND):
                await socket.send_text("pong")
            await asyncio.sleep(SECONDS_BETWEEN_PINGS)
