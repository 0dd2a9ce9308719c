"""A scene as a PNG."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from io import BytesIO

from bot.ui.map import ground, pieces
from bot.ui.map.canvas import Canvas
from bot.ui.map.crop import window
from bot.ui.map.frame import framed
from bot.ui.map.scene import Scene

# One thread: fonts are not safe to share, and a scene asked for twice at once is drawn once.
_EASEL = ThreadPoolExecutor(max_workers=1, thread_name_prefix="map")


async def render(scene: Scene) -> bytes:
    """`draw`, off the event loop."""
    return await asyncio.get_running_loop().run_in_executor(_EASEL, draw, scene)


@lru_cache(maxsize=32)
def draw(scene: Scene) -> bytes:
    canvas = Canvas(window(scene))
    move = scene.move
    spaces = [token.space for token in scene.tokens] + (move.spaces if move else [])
    ground.draw_floor(canvas, scene.board)
    if move:
        pieces.draw_threat(canvas, move)
    ground.name_squares(canvas, scene.board, {at for space in spaces for at in space.squares})
    ground.draw_walls(canvas, scene.board)
    pieces.draw_tokens(canvas, scene.tokens, fallen=True)
    if move:
        pieces.draw_path(canvas, move)
    pieces.draw_tokens(canvas, scene.tokens, fallen=False)
    if move:
        pieces.draw_provoking(canvas, move, scene.tokens)
    png = BytesIO()
    framed(canvas, scene).save(png, "PNG", compress_level=3)
    return png.getvalue()
