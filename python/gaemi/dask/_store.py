"""The store of a run: its claim, its scratch data, and the Zarr array that it becomes.

Until the field is finished, the store has no Zarr metadata, and so no reader takes it for an array.
It holds instead a *marker* that names the run. That tells a later run that it may clear the store,
and a task that it writes where the client does, for a run that is still on.
"""

import asyncio
import os
import uuid
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import zarr
from zarr.abc.store import RangeByteRequest, Store
from zarr.codecs import BloscCodec
from zarr.core.buffer import default_buffer_prototype
from zarr.core.sync import sync
from zarr.storage import FsspecStore, LocalStore, MemoryStore, StorePath

from gaemi import _options

_MARKER = "unfinished.txt"
_MARKER_START = b"gaemi has not finished this field. Run "
_SCRATCH = "scratch"
# All that a run writes: the array's chunks are under "c".
_OWN_KEYS = {_MARKER, _SCRATCH, "c", "zarr.json"}
_ONE_BYTE = RangeByteRequest(0, 1)
_METADATA = ("zarr.json", ".zarray", ".zgroup", ".zmetadata")


def open_store(store: object) -> Store:
    if isinstance(store, str) and "://" in store and not store.startswith("file://"):
        store = FsspecStore.from_url(store)
    if isinstance(store, Store):
        if store.read_only or not store.supports_deletes:
            raise ValueError(f"store: {store} cannot write and delete; expected one that can")
        return store
    if not isinstance(store, str | os.PathLike):
        raise _options.wrong_type("store", store, "a path, a URL or a Zarr store")
    # Workers need not have the client's working folder.
    folder = Path(os.fspath(store).removeprefix("file://")).expanduser().absolute()
    if folder.is_file():
        raise FileExistsError(f"store: {folder} is a file; expected a folder")
    return LocalStore(folder)


@dataclass(frozen=True)
class Workspace:
    """A store that one run has claimed."""

    store: Store
    run: str
    # The array's metadata, which is saved last.
    metadata: dict[str, Any]

    @classmethod
    def claim(
        cls, store: Store, shape: tuple[int, ...], chunks: tuple[int, ...], overwrite: bool
    ) -> "Workspace":
        # Each visit to a block writes it again, so this codec is chosen for speed.
        codec = BloscCodec(cname="lz4", clevel=3, shuffle="shuffle")
        template = zarr.create_array(
            MemoryStore(),
            shape=shape,
            chunks=chunks,
            dtype="f4",
            fill_value=np.inf,
            compressors=codec,
        )
        workspace = cls(store, uuid.uuid4().hex, template.metadata.to_dict())
        sync(workspace._clear(overwrite))
        return workspace

    async def _clear(self, overwrite: bool) -> None:
        store = self.store
        keys = {key async for key in store.list_dir("") if not key.endswith(".partial")}
        marker = await store.get(_MARKER, default_buffer_prototype())
        is_ours = marker is not None and marker.to_bytes().startswith(_MARKER_START)
        if keys and not overwrite and not (is_ours and keys <= _OWN_KEYS):
            raise FileExistsError(f"store: {store} is not empty; pass overwrite=True to replace it")
        # In this order, it never looks finished.
        await store.set(_MARKER, _buffer(self._marker_text()))
        for key in keys.intersection(_METADATA):
            await store.delete(key)
        for key in keys - {_MARKER, *_METADATA}:
            is_one_object = await store.get(key, default_buffer_prototype(), _ONE_BYTE) is not None
            await (store.delete(key) if is_one_object else store.delete_dir(key))

    def _marker_text(self) -> bytes:
        return _MARKER_START + f"{self.run}\n".encode()

    def check_claim(self) -> None:
        if self._read([(_MARKER, None)]) != [self._marker_text()]:
            raise OSError(
                f"store: {self.store} is not this run's; every worker must see the same store, and "
                "only one run may write to it"
            )

    def array(self) -> Any:
        # No block that is written is empty, and Zarr would take long to find that out.
        config = {"write_empty_chunks": True}
        return zarr.Array(zarr.AsyncArray(self.metadata, StorePath(self.store), config))

    def read(self, requests: list[tuple[str, range | None]]) -> list[bytes | None]:
        """Return some bytes, or all, of each piece of scratch data, or None where there is none."""
        return self._read([(f"{_SCRATCH}/{name}", span) for name, span in requests])

    def _read(self, requests: list[tuple[str, range | None]]) -> list[bytes | None]:
        async def read_one(key: str, span: range | None) -> bytes | None:
            wanted = None if span is None else RangeByteRequest(span.start, span.stop)
            found = await self.store.get(key, default_buffer_prototype(), wanted)
            return None if found is None else found.to_bytes()

        async def read_all() -> list[bytes | None]:
            return await asyncio.gather(*(read_one(key, span) for key, span in requests))

        return list(sync(read_all()))

    def write(self, name: str, data: bytes) -> None:
        """Replace a piece of scratch data. Zarr's stores do that all at once or not at all."""
        sync(self.store.set(f"{_SCRATCH}/{name}", _buffer(data)))

    def finish(self, attributes: dict[str, Any]) -> Any:
        """Make the store a Zarr array, and return that."""
        self.check_claim()
        sync(self.store.delete_dir(_SCRATCH))
        array = self.array().update_attributes(attributes)
        sync(self.store.delete(_MARKER))
        return array


def _buffer(data: bytes) -> Any:
    return default_buffer_prototype().buffer.from_bytes(data)
