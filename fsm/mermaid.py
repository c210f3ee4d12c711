"""Draws a chart."""

from fsm.chart import ANY, SAME, Chart, On, Trigger, When

# The GM's overrides leave from nearly every state, and would bury the shape of a round.
_OVERRIDES = (Trigger.SKIP, Trigger.FORCE)


def draw(chart: Chart) -> str:
    arrows: dict[tuple[str, str], list[str]] = {}
    notes: dict[str, list[str]] = {}
    rows: list[On | When] = [*chart.moves, *chart.follows]
    for row in rows:
        sources = chart.sources(row)
        if isinstance(row, On):
            label = f"/{row.typed or row.trigger}"
            if row.trigger in _OVERRIDES or row.source == ANY or len(sources) > 2:
                notes.setdefault(label, []).extend(["any"] if row.source == ANY else sources)
                continue
        else:
            names = (condition.__name__.replace("_", " ") for condition in row.conditions)
            label = f"[{' and '.join(names) or 'at once'}]"
        for source in sources:
            dest = source if row.dest == SAME else row.dest
            arrows.setdefault((source, dest), []).append(label)
    lines = ["stateDiagram-v2", "    [*] --> over"]
    lines += [
        f"    {source} --> {dest}: {', '.join(dict.fromkeys(labels))}"
        for (source, dest), labels in arrows.items()
    ]
    lines += [f"    %% {label} from {', '.join(dict.fromkeys(at))}" for label, at in notes.items()]
    return "\n".join(lines)
