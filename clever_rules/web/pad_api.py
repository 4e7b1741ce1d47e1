"""Answers the requests that only a score pad makes."""

from starlette.requests import Request

from .messages import Data, Look, read_message
from .pad_correcting import Correcting, after_correction, correction_data, steps_data
from .room import OpenTable
from .seating import Visitor
from .table_api import screen_of


class Correct(Correcting):
    """A correction to make. `look` asks for the screen after it."""

    look: Look = Look()


async def steps(_request: Request, at: OpenTable, _visitor: Visitor) -> Data:
    """All that can be corrected."""
    async with at.table.turn():
        return {"steps": await at.table.work(steps_data, at.table.game)}


async def correction(request: Request, at: OpenTable, _visitor: Visitor) -> Data:
    """What to ask next about a correction, or what it would do. This never changes the pad."""
    correcting = await read_message(request, Correcting)
    async with at.table.turn(correcting.version):
        return await at.table.work(correction_data, at.table.game, correcting)


async def correct(request: Request, at: OpenTable, visitor: Visitor) -> bytes:
    visitor.require_seat(0)
    message = await read_message(request, Correct)
    async with at.table.turn(message.version):
        await at.table.save_and_show(await at.table.work(after_correction, at.table.game, message))
    return await screen_of(at, visitor, message.look)
