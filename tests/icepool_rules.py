"""Two rules written a second time, in icepool, to check our odds against."""

from icepool import d6, d20

DEPTH = 30  # icepool cuts explosions off, but beyond any total that is compared here
EXPLODING = d6.explode(depth=DEPTH)


def d20_wild(dice):
    return dice @ d6 + d20.map(lambda face: {1: -10, 20: 10}.get(face, 0))


def classic(dice, *, drop=True):
    others = (dice - 1) @ d6
    dropped = d6.pool(dice - 1).lowest(dice - 2).sum() if dice > 2 else 0
    return EXPLODING.map(lambda wild: dropped if wild == 1 and drop else others + wild)
