"""What /metrics reports. Each worker counts its own."""

from prometheus_client import Counter, Gauge, Histogram

_BY = ["platform"]

INPUTS = Counter("whosup_inputs", "Commands, taps and timers committed", _BY)
REFUSALS = Counter("whosup_refusals", "Inputs that were refused", _BY)
FAULTS = Counter("whosup_faults", "Inputs and posts that met a bug or an unreadable table", _BY)
RATE_LIMITED = Counter("whosup_rate_limited", "Calls answered with 429", _BY)
DELIVERY_LAG = Histogram(
    "whosup_delivery_lag_seconds",
    "From a commit to its message or edit",
    _BY,
    buckets=(0.1, 0.5, 1, 3, 10, 30, 60, 300),
)
TIMERS_OVERDUE = Gauge("whosup_timers_overdue", "Timers due and not yet fired, in shards held", _BY)
SHARDS = Gauge("whosup_shards_held", "Shards whose deliveries and timers this worker runs", _BY)
MUTED = Counter("whosup_muted", "Times that a table's chat began to refuse the bot", _BY)
HEALTHY = Gauge("whosup_healthy", "1 while /healthz answers 200")
READY = Gauge("whosup_ready", "1 while /readyz has no cause to give")
TROUBLE = Gauge("whosup_trouble", "1 for each cause that /readyz gives", ["part", "cause"])
