"""Round values along an axis, written with just enough digits to tell them apart."""

import math

from matplotlib.ticker import MaxNLocator

from explainer.theme import Strings


def ticks(low: float, high: float, most: int, strings: Strings) -> dict[float, str]:
    rounds = [float(value) for value in MaxNLocator(max(most, 2), steps=[1, 2, 5, 10]).tick_values(low, high)]
    last_place = math.floor(math.log10((rounds[1] - rounds[0]) * 1.001)) if rounds[1] > rounds[0] else 0
    first_place = math.floor(math.log10(max(abs(rounds[0]), abs(rounds[-1]))))
    plain = first_place >= -4 and last_place < 8
    form = f"z,.{max(0, -last_place)}f" if plain else f".{max(1, first_place - last_place + 1)}g"
    return {value: strings.localise(format(value, form)) for value in rounds if low <= value <= high}
