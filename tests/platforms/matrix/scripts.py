SETUP = """
    gm: !fight Crypt of Ash
    ann: !join Mira +5
    tom: !join Brak +2
    gm: !foe Ogre
    gm: !minions 9 Goblin
"""
MIRA_IS_UP = SETUP + "gm: !begin\nann: !seize 17\ntom: !seize 4"
OGRE_IS_UP = "gm: !fight\ngm: !foe Ogre\ngm: !begin"
