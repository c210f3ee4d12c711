"""The picks of a menu and the offers of a card were lines of text, to be parsed when tapped."""

import re

from bot.engine.migration.actions import name_of
from bot.engine.migration.area import Area, Json, OldTable

_ID = re.compile(r"(?<!\S)#(\d{1,9})\b")


class Intents(Area):
    def table(self, table: OldTable) -> None:
        names = {str(c["id"]): name_of(c) for c in table.doc["game"]["fight"].get("creatures", [])}
        if card := table.doc.get("card"):
            offers = card.get("offers", {})
            card["offers"] = {data: _intent(f"/{offers[data]}", set()) for data in offers}
        for menu in table.doc.get("menus", []):
            # A pick whose creature was renamed or undone had lapsed, and stays so.
            lapsed = {id for id, name in menu.pop("names", {}).items() if names.get(id) != name}
            menu["intents"] = [_intent(action, lapsed) for action in menu.pop("actions", [])]
            for name in ("page", "blank"):
                if action := menu.pop(name, ""):
                    menu[name] = _intent(action, lapsed)
            if menu.get("page", {}).get("type") == "Run":
                del menu["page"]


def _intent(action: str, lapsed: set[str]) -> Json:
    step, _, then = action.partition("\n")
    name, _, text = step.replace("\u2028", "\n").partition(" ")
    if name == "close":
        return {"type": "Close"}
    if name == "turn":
        start, _, step = text.partition(" ")
        return _intent(step, lapsed) | {"start": int(start)}
    if name == "aim":
        # It named an attack by its place in a list, so that is asked again.
        return {"type": "Open", "page": "hit"}
    if name == "amount":
        who, sign, number = text.rsplit("|", 2)
        if not (number or _ID.match(who)):
            return {"type": "Run", "command": "hp", "text": f"{who}: {sign}"}
        name, text = ("/hp", f"{who}: {sign}{number}") if number else (name, f"{who}{sign}")
    lead, *found = _ID.split(text, maxsplit=1)
    lead, keys, text = (
        (lead, ["" if found[0] in lapsed else found[0]], found[1]) if found else ("", [], text)
    )
    if not name.startswith("/"):
        return {"type": "Open", "page": name, "text": text.strip(), "who": keys}
    run = {"type": "Run", "command": name[1:], "lead": lead, "who": keys, "text": text}
    return run | {"then": _intent(then, lapsed) if then else None}
