"""Calls that mostly wait, side by side, so that their deadlines do not add up."""

from collections.abc import Callable, Sequence
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")
THREADS = 16


def each(call: Callable[[T], R], items: Sequence[T]) -> list[R]:
    if min(len(items), THREADS) <= 1:
        return list(map(call, items))
    from concurrent.futures import ThreadPoolExecutor  # most cold starts need none

    with ThreadPoolExecutor(THREADS) as pool:
        return list(pool.map(call, items))


def within(seconds: float, calls: Sequence[Callable[[], None]]) -> None:
    """Returns on time. Calls that have not begun by then are dropped, and the others are left to end."""
    if THREADS <= 1:
        each(lambda call: call(), calls)
        return
    from concurrent.futures import ThreadPoolExecutor, wait

    pool = ThreadPoolExecutor(THREADS)
    done = wait(list(map(pool.submit, calls)), seconds).done
    pool.shutdown(wait=False, cancel_futures=True)
    for future in done:
        future.result()
