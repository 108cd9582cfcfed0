"""Saving a file, so that a failure leaves an earlier one as it was."""

import os
import tempfile
from collections.abc import Callable, Sequence

from gaemi import _options


def save(path: object, endings: Sequence[str], write: Callable[[str, str], None]) -> None:
    """Call `write` with the path of a draft and the ending of `path`, and put the draft in place."""
    if not isinstance(path, str | bytes | os.PathLike):
        raise _options.wrong_type("path", path, "a path")
    name = os.fsdecode(path)
    ending = next(filter(name.lower().endswith, endings), None)
    if ending is None:
        raise ValueError(f"path: cannot write {name!r}; expected {', '.join(endings)}")
    target = os.path.realpath(name)
    with tempfile.TemporaryDirectory(prefix=".gaemi-", dir=os.path.dirname(target)) as folder:
        draft = os.path.join(folder, "draft")
        write(draft, ending)
        os.replace(draft, target)
