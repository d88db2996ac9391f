"""What `/metrics` reports. No label holds anything that a user chose."""

from prometheus_client import Counter, Gauge, Histogram

REQUESTS = Counter("tirada_requests", "Requests answered, by op and outcome", ["op", "code"])
COMMAND_SECONDS = Histogram(
    "tirada_command_seconds",
    "From receiving a command to having sent its updates",
    buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5),
)
CONFLICTS = Counter("tirada_conflicts", "Appends that lost a race and were decided again")
STORE_ERRORS = Counter("tirada_store_errors", "Requests that the store could not serve")
SOCKETS = Gauge("tirada_sockets", "Open websockets")
STALLED_SOCKETS = Counter("tirada_stalled_sockets", "Sockets dropped for not reading")
TABLES = Gauge("tirada_tables", "Tables in memory")
