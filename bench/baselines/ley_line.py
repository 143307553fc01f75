"""scenarios/ley_line.toml for 20 rounds, vectorised by hand with NumPy.

Usage: ley_line.py TRIALS

Prints the CPU seconds that the trials took, then a line for each metric: its name, and how many
trials gave 0, 1, 2...
"""

import sys
import time

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.int16]
Trials = NDArray[np.intp]

BLOCK = 1 << 15  # Few enough trials for the arrays to stay in cache.
BINS = 5 * 48 + 9 * 20 + 1
ROUNDS = 20
LEVEL = 7
MISSILES = 4
ANCHOR_NEEDS = 20 - 12
BOOST_NEEDS = 23 - 14
SLOTS = {1: 5, 2: 4, 3: 3, 4: 2}


class Wizards:
    """One wizard for each trial of a block."""

    def __init__(self, trials: int, generator: np.random.Generator) -> None:
        def zeros() -> Numbers:
            return np.zeros(trials, np.int16)

        self.generator = generator
        self.slots = {level: zeros() + count for level, count in SLOTS.items()}
        self.anchored = np.zeros(trials, np.bool_)
        self.barred = np.zeros(trials, np.bool_)
        self.stunned, self.stuns, self.stunned_rounds = zeros(), zeros(), zeros()
        self.casts, self.lost, self.damage = zeros(), zeros(), zeros()
        self.paid, self.wasted, self.drained = zeros(), zeros(), zeros()

    def roll(self, count: int, sides: int, who: Trials) -> Numbers:
        dice = self.generator.integers(1, sides + 1, (count, len(who)), np.int16)
        total: Numbers = dice.sum(axis=0, dtype=np.int16)
        return total

    def take_turn(self) -> None:
        sitting_out = self.stunned > 0
        self.stunned -= sitting_out
        self.stunned_rounds += sitting_out
        anchoring = ~(sitting_out | self.anchored | self.barred)
        seeking = ~(sitting_out | anchoring)
        slot = np.zeros_like(self.paid)
        for level in (3, 4, 1, 2):
            taken = seeking & (self.slots[level] > 0)
            self.slots[level] -= taken
            slot += taken * np.int16(level)
            seeking &= ~taken
        self.casts += slot > 0
        self.paid += slot

        self.boost(np.flatnonzero((slot >= 3) & self.anchored), slot)
        plain = np.flatnonzero((slot >= 3) & self.barred)
        self.damage[plain] += self.roll(LEVEL, 6, plain)
        shooting = np.flatnonzero((slot > 0) & (slot < 3))
        self.damage[shooting] += self.roll(MISSILES, 4, shooting) + MISSILES
        self.anchor(np.flatnonzero(anchoring))

    def anchor(self, who: Trials) -> None:
        die = self.roll(1, 20, who)
        self.anchored[who] = die >= ANCHOR_NEEDS
        self.barred[who] = die == 1
        failed = who[die < ANCHOR_NEEDS]
        self.stuns[failed] += 1
        self.stunned[failed] = self.roll(1, 4, failed)

    def boost(self, who: Trials, slot: Numbers) -> None:
        die = self.roll(1, 20, who)
        passed, failed, fumbled = who[die >= BOOST_NEEDS], who[die < BOOST_NEEDS], who[die == 1]
        self.damage[passed] += self.roll(LEVEL + 1, 6, passed)
        self.lost[failed] += 1
        self.wasted[failed] += slot[failed]
        owed = self.roll(1, 4, fumbled)
        for level, slots in self.slots.items():
            taken = np.minimum(slots[fumbled], (np.maximum(owed, 0) + level - 1) // level)
            slots[fumbled] -= taken
            self.drained[fumbled] += taken * level
            owed -= taken * level

    def metrics(self) -> dict[str, Numbers]:
        landed = self.casts - self.lost
        cast = self.casts > 0
        start = sum(level * count for level, count in SLOTS.items())
        return {
            "stuns": self.stuns,
            "stunned_rounds": self.stunned_rounds,
            "casts": self.casts,
            "spells_landed": landed,
            "spells_lost": self.lost,
            "success_percent": (100 * landed[cast] // self.casts[cast]).astype(np.int16),
            "damage_dealt": self.damage,
            "drained_levels": self.drained,
            "points_drained": self.drained,
            "points_spent": self.paid - self.wasted,
            "points_wasted": self.wasted,
            "points_left": (start - self.paid - self.drained).astype(np.int16),
        }


def play(trials: int) -> dict[str, NDArray[np.intp]]:
    generator = np.random.default_rng(1)
    histograms: dict[str, NDArray[np.intp]] = {}
    for first in range(0, trials, BLOCK):
        wizards = Wizards(min(BLOCK, trials - first), generator)
        for _ in range(ROUNDS):
            wizards.take_turn()
        for name, values in wizards.metrics().items():
            histogram = histograms.setdefault(name, np.zeros(BINS, np.intp))
            histogram += np.bincount(values, minlength=BINS)
    return histograms


def main() -> None:
    start = time.process_time()
    histograms = play(int(sys.argv[1]))
    print(time.process_time() - start)
    for name, histogram in histograms.items():
        print(f"aramil.{name}", *histogram)


if __name__ == "__main__":
    main()
