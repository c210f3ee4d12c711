"""Every system's chart, by the name that players type."""

from fsm.charts import cards, classic, clockwise, match, odyssey, popcorn, team
from rules.system import by_name

CHARTS = by_name(
    (chart.system.name, chart)
    for chart in (
        *odyssey.CHARTS,
        match.CHART,
        team.CHART,
        clockwise.CHART,
        classic.CHART,
        popcorn.CHART,
        cards.CHART,
    )
)
