"""Whatever a released version could have stored or posted, this one still reads."""

import json
from typing import Literal

import pytest
from pydantic import create_model

from bot import __version__
from tests.samples.kept import FOLDER
from tests.samples.shapes import breaks, present, schema_of

EXCUSED = set()
"""The breaks that are harmless, or that a migration mends, as `breaks` words them."""


def test_this_version_has_left_its_samples():
    names = [f"{script.stem}-{__version__}.db" for script in FOLDER.glob("*.play")]
    assert {*names, f"shapes-{__version__}.json"} <= {path.name for path in FOLDER.iterdir()}


@pytest.mark.parametrize("path", sorted(FOLDER.glob("shapes-*.json")), ids=lambda path: path.stem)
def test_an_earlier_shape_still_fits(path):
    earlier = json.loads(path.read_text(encoding="utf-8"))
    assert set(breaks(earlier, present())) <= EXCUSED


def log(name="Hit", **changes):
    fields = {"kind": Literal["hit"], "title": str, "how": (Literal["near", "far"], "near")}
    hit = create_model(name, **{key: each for key, each in (fields | changes).items() if each})
    return schema_of({"log": list[hit | create_model("Miss", kind=Literal["miss"])]})


@pytest.mark.parametrize(
    ("changes", "found"),
    [
        ({"name": "Blow", "damage": (int, 0), "title": str | None, "how": (str, "near")}, []),
        ({"damage": int}, ["log.damage needs a default"]),
        ({"title": None}, ["log.title is gone"]),
        ({"title": int}, ["log.title takes no string"]),
        ({"kind": Literal["blow"]}, ["log takes no hit"]),
        ({"how": (Literal["near"], "near")}, ["log.how takes no far"]),
        ({"how": (Literal["near", "far"], "far")}, ["log.how has another default"]),
    ],
)
def test_each_kind_of_break_is_noticed(changes, found):
    assert breaks(log(), log(**changes)) == found
