"""Fails if Rust files import each other in a circle.

    python .ci/imports.py crates/*/src

A file depends on the files that define what it imports, wherever those items are re-exported. A
re-export is itself no import, and neither is anything in a test.
"""

import re
import sys
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

# The names that lead from a crate's root to a module or an item.
RustPath = tuple[str, ...]

USE = re.compile(r"^\s*(pub(?:\([^)]*\))? )?use ([^;]+);", re.MULTILINE)
INLINE_PATH = re.compile(r"(?<![$\w:])(?:crate|super)(?:::\w+)+")


def leaves(tree: str, prefix: RustPath = ()) -> Iterator[tuple[str, RustPath]]:
    """Each name that a `use` tree such as `a::{b, c::{self, d as e}}` brings in, with its path."""
    head, brace, rest = tree.partition("{")
    head, _, alias = head.partition(" as ")
    path = prefix + tuple(name for name in re.findall(r"\w+", head) if name != "self")
    if not brace:
        if head.strip():
            yield alias.strip() or path[-1], path
        return
    depth = 0
    branch = ""
    for character in rest.rstrip().removesuffix("}") + ",":
        depth += {"{": 1, "}": -1}.get(character, 0)
        if character == "," and depth == 0:
            yield from leaves(branch, path)
            branch = ""
        else:
            branch += character


class Crate:
    """The modules of one crate, with the paths that each imports and re-exports."""

    def __init__(self, source: Path) -> None:
        self.files: dict[RustPath, Path] = {}
        self.imports: dict[RustPath, list[RustPath]] = {}
        self.names: dict[RustPath, dict[str, RustPath]] = {}
        for file in sorted(source.rglob("*.rs")):
            parts = file.relative_to(source).with_suffix("").parts
            if "tests" not in parts and parts != ("main",):
                self.read(parts[:-1] if parts[-1] in ("mod", "lib") else parts, file)

    def read(self, module: RustPath, file: Path) -> None:
        text = re.sub(r"//.*", "", file.read_text(encoding="utf-8"))
        text = text.partition("mod tests {")[0]
        self.files[module] = file
        self.imports[module] = []
        self.names[module] = {}
        for visibility, tree in USE.findall(text):
            for name, path in leaves(tree):
                self.names[module][name] = path
                if not visibility:
                    self.imports[module].append(path)
        code = re.sub(r"pub\(in [^)]*\)", "", USE.sub("", text))
        self.imports[module] += [tuple(path.split("::")) for path in INLINE_PATH.findall(code)]

    def definer(self, module: RustPath, path: RustPath) -> RustPath | None:
        """The module that defines `path`, as `module` sees it. None for another crate's."""
        if path[0] not in ("crate", "super") and (*module, path[0]) not in self.files:
            return None
        for name in path:
            if name == "crate":
                module = ()
            elif name == "super":
                module = module[:-1]
            elif (*module, name) in self.files:
                module = (*module, name)
            elif name in self.names[module]:
                return self.definer(module, self.names[module][name])
        return module

    def circle(self) -> list[Path]:
        """Files of which each is imported by the next, if there is such a circle."""
        sorter: TopologicalSorter[Path] = TopologicalSorter()
        for module, paths in self.imports.items():
            for path in paths:
                definer = self.definer(module, path)
                if definer is not None and definer != module:
                    sorter.add(self.files[module], self.files[definer])
        try:
            sorter.prepare()
        except CycleError as error:
            return list(error.args[1])
        return []


def main() -> int:
    circles = [circle for source in sys.argv[1:] if (circle := Crate(Path(source)).circle())]
    for circle in circles:
        print("error: each of these files imports the next:", file=sys.stderr)
        for file in reversed(circle):
            print(f"  {file}", file=sys.stderr)
    return 1 if circles else 0


if __name__ == "__main__":
    sys.exit(main())
