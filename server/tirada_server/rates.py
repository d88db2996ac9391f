"""How often someone may do something."""

from time import monotonic

_BURST_SECONDS = 3


class Allowance:
    """A token bucket, which saves up a few seconds' worth. A rate of 0 allows everything."""

    def __init__(self, per_second: float) -> None:
        self._per_second = per_second
        self._left = self._most = per_second * _BURST_SECONDS
        self._counted_at = monotonic()

    def spend(self) -> bool:
        if not self._per_second:
            return True
        now = monotonic()
        self._left = min(self._most, self._left + (now - self._counted_at) * self._per_second)
        self._counted_at = now
        if self._left < 1:
            return False
        self._left -= 1
        return True
