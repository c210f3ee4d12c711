"""Every system's chart, by the name that players type."""

from fsm.charts import classic, clockwise, match, odyssey, popcorn, team

CHARTS = {
    chart.system.name: chart
    for chart in (
        *odyssey.CHARTS,
        match.CHART,
        team.CHART,
        clockwise.CHART,
        classic.CHART,
        popcorn.CHART,
    )
}
