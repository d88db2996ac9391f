"""How often someone may do something."""

from time import monotonic


class Allowance:
    """A token bucket, which saves up some seconds' worth. A rate of 0 allows everything."""

    def __init__(self, per_second: float, *, burst_seconds: float = 3) -> None:
        self._per_second = per_second
        self._left = self._most = per_second * burst_seconds
        self._counted_at = monotonic()

    @property
    def is_spent(self) -> bool:
        if not self._per_second:
            return False
        now = monotonic()
        self._left = min(self._most, self._left + (now - self._counted_at) * self._per_second)
        self._counted_at = now
        return self._left < 1

    def spend(self) -> bool:
        if self.is_spent:
            return False
        self._left -= 1
        return True
