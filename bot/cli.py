"""The `riposte` command. Each subcommand imports what it needs, so that all start quickly."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from bot import __version__

DEMOS = ("ironclaw", "d20")
MISUSE = 2
INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    from bot.config import SetupError

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        status: int = options.run(options)
        sys.stdout.flush()
    except SetupError as error:
        print(f"riposte: {error}", file=sys.stderr)
        return MISUSE
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # The reader has left, as `head` does. Python would complain again when it flushes.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    return status


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="riposte", description="Tabletop combat by post, on Discord."
    )
    parser.add_argument("--version", action="version", version=f"riposte {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    serve = commands.add_parser("serve", help="run the bot on Discord")
    serve.add_argument("--config", type=Path, metavar="FILE", help="default: config.toml, if any")
    serve.set_defaults(run=_serve)

    play = commands.add_parser("play", help="play on this machine, with no token or network")
    what = play.add_mutually_exclusive_group()
    what.add_argument("--demo", choices=DEMOS, default=DEMOS[0], help="the fight to open")
    what.add_argument("--script", metavar="FILE", help="print a script's transcript; - is stdin")
    play.add_argument("--json", action="store_true", help="with --script: one object a line")
    play.add_argument("--seed", type=int, metavar="N", help="make the dice repeat")
    play.add_argument("--port", type=_port, metavar="N", help="default: any that is free")
    play.add_argument("--no-browser", action="store_true", help="only print the page's address")
    play.add_argument("--config", type=Path, metavar="FILE", help="take house rules from here")
    play.set_defaults(run=_play)
    return parser


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError("a port is a number up to 65535")
    return int(text)


def _serve(options: argparse.Namespace) -> int:
    from bot.config import load

    settings = load(options.config)
    settings.require_token()
    _log_to_stderr(settings.log_level)

    from bot.client import serve

    serve(settings)
    return 0


def _play(options: argparse.Namespace) -> int:
    import asyncio

    from bot.config import Settings, SetupError, load

    if find_spec("simcord") is None:
        raise SetupError(
            "Playing here needs the extra: run `make play` or `pip install '.[play]'`."
        )
    if options.json and options.script is None:
        raise SetupError("--json goes with --script.")
    settings = load(options.config) if options.config else Settings()

    from bot.play.command import play_demo, play_script

    seed = options.seed
    if options.script is not None:
        return asyncio.run(play_script(settings, options.script, seed=seed, in_json=options.json))
    _log_to_stderr("error")
    browser = not options.no_browser
    asyncio.run(play_demo(settings, options.demo, seed=seed, port=options.port, browser=browser))
    return 0


def _log_to_stderr(level: str) -> None:
    import logging

    logging.basicConfig(
        level=level.upper(), format="%(asctime)s %(levelname)s %(name)s %(message)s"
    )
    # Below INFO, discord.py logs every payload, with the tokens of interactions.
    logging.getLogger("discord").setLevel(max(logging.INFO, logging.getLogger().level))
