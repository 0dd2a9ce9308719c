"""The manual, against the bot and against itself."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
NESTING = (1, 2)


def text_of(page):
    return page.read_text(encoding="utf-8")


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.+)", text_of(page))
    return [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]


def links(page):
    for link in re.findall(r'(?:\]\(|src=")([^)"]+)', text_of(page)):
        if "://" not in link:
            path, _, anchor = link.partition("#")
            yield (page.parent / path).resolve() if path else page, anchor


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_resolves(page):
    for target, anchor in links(page):
        assert target.is_file()
        assert not anchor or anchor in anchors(target)


def test_every_page_and_picture_is_linked_to():
    linked = {target for page in PAGES for target, _ in links(page)}
    assert {path.resolve() for path in ROOT.glob("docs/**/*.*")} <= linked


def offered(nodes, path=()):
    for node in nodes:
        name, options = (*path, node["name"]), node.get("options", [])
        if any(option["type"] in NESTING for option in options):
            yield from offered(options, name)
        else:
            yield name, {each["name"] + ("" if each.get("required") else "?") for each in options}


def documented(groups):
    """From the rows that begin with whole commands, and those that give fields to several."""
    commands = {}
    rows = re.findall(r"(?m)^\| (`.+?) \| (.+?) \|", text_of(ROOT / "docs/commands.md"))
    for first, _ in rows:
        for words in map(str.split, re.findall(r"`/(.+?)`", first)):
            depth = 2 if words[0] in groups else 1
            commands[tuple(words[:depth])] = set(words[depth:])
    for first, second in rows:
        if not first.startswith("`/") and second.startswith("`/"):
            for name in re.findall(r"`/(.+?)`", second):
                commands[name,] |= {f"{field}?" for field in re.findall(r"`(.+?)`", first)}
    return commands


async def test_the_reference_has_every_command_and_field_and_no_others(table):
    commands = dict(offered(table.discord.commands()))
    assert documented({name[0] for name in commands if len(name) > 1}) == commands
