"""How big things may get. Each is refused by name when passed."""

COMBATANTS = 500
PCS = 30
NAME = 40
TITLE = 60
LIST = 100
DICE = 100
ROLL = 200
TURNS = 10
EFFECTS = 200
KINDS = 1000
NUMBER = 1_000_000
ODDS_ENTRIES = 60
