"""What all long work shares: the checks of its numbers, and a progress bar."""

import contextlib
import numbers
from collections.abc import Callable, Iterator

from tqdm.auto import tqdm

MOST = 10_000_000  # The most games at one go.
LARGEST_SEED = 2**64 - 1


def whole(name: str, value: int, least: int, most: int = MOST) -> int:
    if not isinstance(value, numbers.Integral):
        raise TypeError(f"{name} is {value!r}; expected a whole number")
    if not least <= value <= most:
        raise ValueError(f"{name} is {value}; expected {least} to {most}")
    return int(value)


def thread_count(threads: int | None) -> int:
    """The number of threads for the native module, which takes 0 for one on each core."""
    return 0 if threads is None else whole("threads", threads, 1, 65536)


@contextlib.contextmanager
def progress_bar(total: int, unit: str, is_wanted: bool) -> Iterator[Callable[[int], object]]:
    """Gives a function to call with how many items are done. Work of under a second shows no bar."""
    with tqdm(total=total, unit=f" {unit}", delay=1, leave=False, disable=not is_wanted) as bar:
        yield lambda done: bar.update(done - bar.n)
