"""Levels, against the command."""

import json
import subprocess
import sys
from dataclasses import asdict

import pytest

import gaemi


def command_json(*arguments):
    run = [sys.executable, "-m", "gaemi", "level", *arguments, "--json"]
    return json.loads(subprocess.run(run, capture_output=True, check=False).stdout)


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
    assert asdict(check) == command_json("check", "level.txt", *flags)
    assert bool(check) == (check.status == "safe")


def test_a_route_is_the_commands(scratch):
    level = gaemi.Level.read("examples/tower.txt", legend=scratch / "examples/tower.toml")
    expected = command_json("route", "examples/tower.txt", "--legend", "examples/tower.toml")
    assert level.route().points.tolist() == expected["route"]
    assert gaemi.Level("@#>").route() is None


def test_a_legend_as_a_dict_may_hold_any_symbols():
    lock = {"key": "열", "door": '"', "spent": True}
    legend = {"start": "\\", "exit": "😀", "locks": {"a 'red' one": lock}}
    check = gaemi.Level('"열\\"😀', legend=legend).check()
    assert (check.status, check.soft_lock) == ("soft-lock", [[0, 0, 0]])


def test_a_lock_that_the_level_lacks_gets_a_warning():
    with pytest.warns(UserWarning, match="spent: the level has no key or door of the lock 'q'"):
        gaemi.Level("a@A>").check(spent=["a", "q"])


def test_a_spent_budget_keeps_the_bounds():
    level = gaemi.Level("$..$.$..$\n.$..@..$.\n$...$$..$\n..$...$..\n$.$..$..$\n.$.$..$..")
    with pytest.raises(gaemi.BudgetExceeded, match="max_states") as caught:
        level.route(goal="treasure", max_states=100)
    shortest = level.route(goal="treasure").length
    assert 0 < caught.value.lower_bound <= shortest <= caught.value.best.length
