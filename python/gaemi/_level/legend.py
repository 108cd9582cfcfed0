"""A legend as the TOML that the library reads."""

import json
import numbers
from collections.abc import Mapping
from pathlib import Path as FilePath
from typing import Any, TypeAlias

import numpy as np

from gaemi import _options
from gaemi._options import Path

LegendLike: TypeAlias = Path | Mapping[str, Any]

# A real legend nests five tables deep. This ends a dictionary that holds itself.
_MAX_DEPTH = 20


def to_toml(legend: object) -> tuple[str, bytes] | None:
    """Return what messages call the legend, and its file."""
    if legend is None:
        return None
    if isinstance(legend, Mapping):
        lines = [f"{_string(name)} = {_value(value, 1)}\n" for name, value in legend.items()]
        return "legend", "".join(lines).encode()
    if not isinstance(legend, str) and not hasattr(legend, "__fspath__"):
        raise _options.wrong_type("legend", legend, "a path or a dict")
    path = _options.existing_path("legend", legend)
    return shown_name(path), FilePath(path).read_bytes()


def shown_name(path: str) -> str:
    """Return a path as text, even if its bytes are none."""
    return path.encode(errors="replace").decode()


def _value(value: object, depth: int) -> str:
    if depth > _MAX_DEPTH:
        raise ValueError(f"legend: it is nested too deeply; expected at most {_MAX_DEPTH} levels")
    if isinstance(value, str):
        return _string(value)
    if isinstance(value, bool | np.bool_):
        return "true" if value else "false"
    if isinstance(value, numbers.Real):
        return str(value)
    if isinstance(value, Mapping):
        fields = [f"{_string(name)} = {_value(each, depth + 1)}" for name, each in value.items()]
        return "{ " + ", ".join(fields) + " }"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(_value(each, depth + 1) for each in value) + "]"
    raise _options.wrong_type("legend", value, "strings, numbers, booleans, lists and dicts in it")


def _string(value: object) -> str:
    """JSON's strings are TOML's too, but for the one control character that JSON leaves as it is."""
    return json.dumps(_options.text("legend", value), ensure_ascii=False).replace("\x7f", "\\u007f")
