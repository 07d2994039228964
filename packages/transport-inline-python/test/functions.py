from __future__ import annotations

import os
import subprocess
import sys
from dataclasses import dataclass
from os.path import join
from typing import AsyncIterator, Iterator, Literal

import inflection
import mcp.types
print("loading", end="")


@dataclass
class Point:
    x: int
    y: int


def plural(word: str, case: Literal["lower", "upper"] = "lower") -> str:
    """Gives the plural of a word.

    Args:
        word: An English noun,
            in the singular.
    """
    print('{"jsonrpc": "2.0", "id": 3, "result": {"content": []}}')
    subprocess.run(["sh", "-c", "cat; printf partial"], check=True)
    return getattr(inflection.pluralize(word), case)()


async def mirror(point: Point) -> Point:
    """Swaps the coordinates."""
    return Point(point.y, point.x)


def divide(a: float, b: float) -> float:
    """Divides."""
    return a / b


def folder() -> str:
    """Says where the code is kept, and notes it in the working directory."""
    with open("note.txt", "w") as note:
        note.write(_here())
    return _here()


def count(low: int, high: int, step: int = 1) -> Iterator[int]:
    """Counts.

    Parameters
    ----------
    low, high : int
        An end.
    step
        The gap.
    """
    yield from range(low, high, step)


async def keys(table: dict[str, int]) -> AsyncIterator[str]:
    """Lists keys.

    :param dict[str, int] table: Any table.
    """
    for key in table:
        yield key


def _here() -> str:
    return join(os.path.dirname(__file__), "")


if __name__ == "__main__":
    sys.exit("This block is for trying the functions out.")
