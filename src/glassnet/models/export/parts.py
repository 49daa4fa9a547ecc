"""Functions that exported Python files carry with them. Each file gets only those that it calls."""

import base64
from typing import Any

import numpy as np

from glassnet.data.cells.labels import GAPS, category_code, codes_by_key, label, truth_code


def as_numbers(cells: Any) -> Any:
    """A column as floats, with NaN for gaps. Dates become seconds since 1970, and times since midnight."""
    array = np.atleast_1d(np.asarray(cells))
    if array.dtype.kind == "M":
        array = array - np.datetime64(0, "s")
    if array.dtype.kind == "m":
        return array / np.timedelta64(1, "s")
    if array.dtype.kind == "O":
        array = np.array([np.nan if cell is None or str(cell) in GAPS else cell for cell in array.ravel()])
    return array.astype(np.float64).ravel()


def each_label(cells: Any, code: Any) -> Any:
    """The `code` of each cell's text, worked out once for each distinct cell."""
    cells = np.asarray(cells, dtype=object).ravel().tolist()
    found = {cell: code("" if cell is None else label(cell)) for cell in set(cells)}
    return np.array([found[cell] for cell in cells], dtype=np.float64)


def as_codes(cells: Any, labels: list[str]) -> Any:
    """A column as places among the studied `labels`. Case, padding and lost leading zeros do not matter."""
    codes = {text: code for code, text in enumerate(labels)}
    by_key = codes_by_key(codes)
    return each_label(cells, lambda text: category_code(text, codes, by_key))


def as_truths(cells: Any) -> Any:
    return each_label(cells, truth_code)


def in_blocks(function: Any, rows: Any) -> Any:
    """A few rows at a time is quicker than all at once, and needs little memory."""
    return np.concatenate([function(rows[start : start + 512]) for start in range(0, len(rows) or 1, 512)])


def as_pixels(pictures: Any, shape: tuple[int, int, int]) -> Any:
    """Pictures as (pictures, height, width, channels). Grey ones may leave out their channel."""
    array = np.asarray(pictures, dtype=np.float32)
    if array.shape[1:] != shape and (*array.shape[1:], 1) != shape:
        raise ValueError(f"Pictures must be shaped {('pictures', *shape)}, not {array.shape}.")
    return array.reshape(-1, *shape)


def sigmoid(x: Any) -> Any:
    """Past e^88, a 32-bit float would overflow."""
    return 1 / (1 + np.exp(np.minimum(-x, 88)))


def softmax(x: Any) -> Any:
    powers = np.exp(x - x.max(axis=1, keepdims=True))
    return powers / powers.sum(axis=1, keepdims=True)


def windows(x: Any, size: int, stride: int) -> Any:
    """Every patch of some pictures, as (pictures, down, across, channels, size, size)."""
    return np.lib.stride_tricks.sliding_window_view(x, (size, size), axis=(1, 2))[:, ::stride, ::stride]


def convolve(x: Any, filters: Any, stride: int, border: int) -> Any:
    """Slide (size, size, channels in, channels out) filters over pictures, within a border of zeros."""
    padded = np.pad(x, ((0, 0), (border, border), (border, border), (0, 0)))
    return np.tensordot(windows(padded, len(filters), stride), filters, axes=((4, 5, 3), (0, 1, 2)))


def unpack(dtype: str, shape: tuple[int, ...], text: str) -> Any:
    """A large array, kept in base64 so that it is exact and short."""
    return np.frombuffer(base64.b64decode(text), dtype).reshape(shape).copy()
