"""What belongs to one system was spread over the fight, its round and the untyped `own`."""

from bot.engine.migration.area import Area, Json


class Systems(Area):
    def fight(self, fight: Json) -> None:
        now, own = fight.get("now", {}), fight.pop("own", {})
        checks = {name: now.pop(name, []) for name in ("passed", "seized", "early")}
        draws = {
            "drawer": fight.pop("drawer", 0),
            "drawn": fight.pop("drawn", 0),
            "used": now.pop("used", {}),
            "last_turn": fight.pop("last_turn", {}),
        }
        seating = {"seats": fight.pop("seats", []), "opener": fight.pop("opener", "")}

        memory: Json = {}
        system = fight.get("system", "odyssey")
        if system in ("odyssey", "shadowdark"):
            memory[system] = checks
        elif system == "classic":
            memory[system] = {"behind": {key: ".".join(map(str, own[key])) for key in own}}
        elif system == "popcorn":
            ones = {name: (own.get(name) or [0])[0] for name in ("picker", "last")}
            memory[system] = ones | {"history": own.get("history", [])}
        # These two outlast a change of system.
        if system == "match" or draws["last_turn"]:
            memory["match"] = draws
        if system == "clockwise" or seating["seats"]:
            memory["clockwise"] = seating
        fight["memory"] = memory
