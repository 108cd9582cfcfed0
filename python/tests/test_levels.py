"""Levels, against the command."""

import json
import pickle
import subprocess
import sys
from dataclasses import asdict
from pathlib import Path

import numpy as np
import pytest

import gaemi

KEEP = ["examples/keep.tmx", "--legend", "examples/keep.toml"]


def command(*arguments):
    run = [sys.executable, "-m", "gaemi", "level", *arguments]
    return subprocess.run(run, capture_output=True, check=False, encoding="utf-8").stdout


def command_json(*arguments):
    return json.loads(command(*arguments, "--json"))


def read_keep():
    return gaemi.Level.read("examples/keep.tmx", legend="examples/keep.toml")


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        ("Aa@A>", {"spent": "a"}),
        ("$#@.Bb>\n#cA$...", {}),
        ("$A@aA$", {"goal": "treasure", "spent": "a"}),
        ("@#\n#AA>\n##", {"moves": 8, "holding": "a,a", "spent": "A"}),
        ("#.#\n#$#\n###", {"start": "outside", "goal": "treasure"}),
        ("AAAa@aAA>", {"spent": "a", "max_states": 0}),
    ],
)
def test_a_check_has_the_commands_fields(scratch, text, rules):
    (scratch / "level.txt").write_text(text)
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in rules.items()]
    check = gaemi.Level.read("level.txt").check(**rules)
    expected = command_json("check", "level.txt", *flags)
    assert asdict(check) == expected | {"origin": None, "level": None}
    assert bool(check) == (check.status == "safe")


def test_a_route_is_the_commands(scratch):
    level = gaemi.Level.read("examples/tower.txt", legend=scratch / "examples/tower.toml")
    expected = command_json("route", "examples/tower.txt", "--legend", "examples/tower.toml")
    assert level.route().points.tolist() == expected["route"]
    assert gaemi.Level("@#>").route() is None


def test_a_map_has_the_commands_fields_and_report(scratch):
    check = read_keep().check(spent="card")
    assert asdict(check) == command_json("check", *KEEP, "--spent", "card") | {"level": None}
    assert check.origin == [0, 0]
    assert f"{check}\n" == command("check", *KEEP, "--spent", "card")


def test_a_pickle_needs_none_of_the_files(scratch):
    level = read_keep()
    check = level.check()
    pickled = pickle.dumps([level, check])
    for name in ["keep.tmx", "keep.tsx", "keep.toml"]:
        (scratch / "examples" / name).unlink()
    level_again, check_again = pickle.loads(pickled)
    assert level_again.check() == check_again == check
    assert str(check_again) == str(check)


def test_a_check_that_an_earlier_release_pickled_still_prints():
    stored = pickle.loads(Path(__file__).with_name("level-check.pickle").read_bytes())
    check = gaemi.Level("Aa@A>").check(spent="a")
    assert (stored, str(stored)) == (check, str(check))


def test_a_missing_tileset_is_named(scratch):
    (scratch / "examples/keep.tsx").unlink()
    with pytest.raises(OSError, match=r"keep\.tsx"):
        read_keep()


def test_a_selector_that_matches_nothing_is_refused_or_warned_of(scratch):
    with pytest.raises(ValueError, match="did you mean `Spawn`"):
        gaemi.Level.read("examples/keep.tmx", legend={"start": {"class": "Spwan"}})
    with pytest.warns(UserWarning, match="`Diamond`"):
        gaemi.Level.read("examples/keep.tmx", legend={"treasure": {"class": "Diamond"}})


def test_joined_maps_are_the_commands_and_pickle_with_their_project(scratch):
    size = 'width="3" height="1" tilewidth="1" tileheight="1"'
    (scratch / "maps").mkdir()
    for name, classes in {"a": "SPC", "b": "PEC"}.items():
        objects = "".join(f'<object type="{each}" x="{x}"/>' for x, each in enumerate(classes))
        text = f"<map {size}><objectgroup>{objects}</objectgroup></map>"
        (scratch / f"maps/{name}.tmx").write_text(text)
    project = {"propertyTypes": [{"name": "E", "members": [{"name": "wins", "value": True}]}]}
    (scratch / "game.tiled-project").write_text(json.dumps(project))
    (scratch / "l").write_text("start.class='S'\nexit.with.wins=true\nlinks.p.ends.class='P'")

    level = gaemi.Level.read("maps", legend="l", join=True)
    expected = command_json("check", "maps", "--join", "--legend", "l")
    assert asdict(level.check()) == expected | {"level": None}
    assert level.check().ignored == {"C": 2}
    assert gaemi.Level.read(["maps/b.tmx", "maps/a.tmx"], legend="l", join=True).route().length == 3
    for name in ["game.tiled-project", "maps/a.tmx"]:
        (scratch / name).unlink()
    assert pickle.loads(pickle.dumps(level)).check() == level.check()


def test_a_level_of_a_linear_world_is_picked_by_its_name(scratch):
    world = Path(__file__).parents[2] / "crates/gaemi-cli/tests/files/linear.ldtk"
    legend = {"wall": {"value": 1}, "start": {"class": "Player"}, "exit": {"class": "Exit"}}
    level = pickle.loads(pickle.dumps(gaemi.Level.read(world, legend=legend, level="Shut")))
    assert (level.check().level, level.check().status) == ("Shut", "unwinnable")
    for name in [None, "Cellar"]:
        with pytest.raises(ValueError, match=r"level: .* expected .*`Open`.* `Shut`"):
            gaemi.Level.read(world, legend=legend, level=name)
    with pytest.raises(ValueError, match="level: the file is one level"):
        gaemi.Level.read("examples/crypt.txt", level="Open")


def test_a_legend_as_a_dict_may_hold_any_symbols():
    lock = {"key": "열", "door": '"', "spent": True}
    legend = {"start": "\\", "exit": "😀", "locks": {"a 'red' one": lock}}
    check = gaemi.Level('"열\\"😀', legend=legend).check()
    assert (check.status, check.soft_lock) == ("soft-lock", [[0, 0, 0]])


def test_a_legend_as_a_dict_takes_tuples_and_numpys_scalars():
    lock = {"key": ("g",), "door": "G", "need": np.int64(2), "spent": np.True_}
    legend = {"start": "@", "exit": ">", "locks": {"gem": lock}}
    assert gaemi.Level("g@gG>", legend=legend).route().length == 5


def test_a_legend_that_toml_cannot_hold_is_refused():
    endless = {}
    endless["locks"] = endless
    for error, legend in [
        (ValueError, endless),
        (ValueError, {"wall": "\ud800"}),
        (TypeError, {"wall": None}),
        (TypeError, {1: "#"}),
    ]:
        with pytest.raises(error, match="legend: "):
            gaemi.Level("@>", legend=legend)


def test_items_behind_the_same_doors_share_one_list_of_them():
    first, second, third = gaemi.Level("$B@A$$").check(goal="treasure").unreachable
    assert second["doors"] is third["doors"]
    assert first["doors"] == [{"at": [0, 0, 1], "lock": "b", "cause": "no-key"}]


def test_a_lock_that_the_level_lacks_is_refused_or_warned_of():
    with pytest.raises(ValueError, match="spent: no level has a key or a door of the lock `b`"):
        gaemi.Level("Aa@A>").check(spent="b")
    with pytest.warns(UserWarning, match="spent: the level has no key or door of the lock 'q'"):
        gaemi.Level("a@A>").check(spent=["a", "q"])


def test_a_spent_budget_keeps_the_bounds():
    level = gaemi.Level("$..$.$..$\n.$..@..$.\n$...$$..$\n..$...$..\n$.$..$..$\n.$.$..$..")
    with pytest.raises(gaemi.BudgetExceeded, match="max_states") as caught:
        level.route(goal="treasure", max_states=100)
    shortest = level.route(goal="treasure").length
    assert 0 < caught.value.lower_bound <= shortest <= caught.value.best.length
