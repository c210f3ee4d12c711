"""What a picture costs: a 12 by 10 map with 14 tokens, drawn afresh after each move."""

from statistics import median
from time import process_time

from bot.features.maps import pictures
from tests.support.table import Table

AMBUSH = """
gm: /fight classic Crypt of Ash
ann: /join Mira +60 hp=18
tom: /join Brak +40 hp=30
ysa: /join Ysolde +20 hp=14
kit: /join Tobin hp=12
gm (private): /foe Ogre -20 hp=59 size=large
gm (private): /foe 6 Goblin -40 hp=7
gm (private): /foe 3 Wolf -60 hp=11
gm: /map 12x10, Pit: C7-E8, Altar: K1-L2, wall: H1-H3 H7-H10
gm: /move Mira A2, Brak B5, Ysolde A6, Tobin B9, Ogre F4, Goblins J4, Wolves J9
gm: /begin
gm: /next
"""


def measure(count=40):
    """The median CPU seconds of a picture, those of the first, and the most bytes."""
    table, costs, sizes = Table(AMBUSH), [], []
    for turn in range(count):
        if table.phase == "round_end":
            table.play("gm: /next")
        said = table.play(f"gm: /move Mira {'ABCD'[turn % 4]}{turn % 3 + 1}\ngm: /skip\ngm: /map")
        (post,) = [post for post in said.posts if post.picture]
        start = process_time()
        sizes.append(len(pictures.draw(post.picture.sketch).png))
        costs.append(process_time() - start)
    return median(costs), costs[0], max(sizes)


if __name__ == "__main__":
    cost, first, size = measure()
    print(f"{cost * 1e3:.1f} ms a picture, {first * 1e3:.0f} ms the first, {size / 1000:.0f} KB")
