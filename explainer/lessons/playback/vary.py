"""`vary: eps = 0.2, 0.4, 0.8`: a run for each value of one setting, and a control that chooses among them."""

import tomllib
from dataclasses import dataclass

from explainer.core.gaussian_mixture import reg_covar_of
from explainer.errors import Place, suggest
from explainer.scenarios import Run
from explainer.scenarios.algorithms import ALGORITHMS
from explainer.theme import Strings

MOST_VALUES = 24


@dataclass(frozen=True)
class Variation:
    """`own` is the place of the scenario's own value among `runs`, and `labels` are the values as readers see them."""

    setting: str
    values: list[str | float]
    labels: list[str]
    numeric: bool
    runs: list[Run]
    own: int


def read_variation(text: str, run: Run, strings: Strings, place: Place) -> Variation:
    setting, _, listed = (part.strip() for part in text.partition("="))
    if run.spec.data.trace is not None:
        raise place.error(f"'{run.name}' plays a saved trace, which has no settings to vary. Remove 'vary'.")
    if not listed:
        raise place.error("write 'vary' as a setting and its values, such as: vary: k = 2, 3, 4")
    if setting == "algorithm":
        raise place.error("'vary' keeps to one algorithm. Write a scenario for each, and show them with 'compare'.")
    preparing = {"scale": " + ".join(run.spec.scales) or "none", "pca": run.spec.pca or "none"}
    if setting not in (settings := ALGORITHMS[run.trace.algorithm].settings | preparing):
        raise place.error(f"{run.trace.algorithm} has no setting '{setting}' to vary. {suggest(setting, settings)}")
    if setting in ("k", "seed") and isinstance(run.spec.init, list) and (setting == "k" or "batch" not in settings):
        raise place.error(
            f"'{run.name}' lists its own start, so {setting} cannot change the run. "
            'Give it init = "k-means++" or "random".'
        )

    texts = [part.strip() for part in listed.removesuffix(",").split(",")]
    values = [_value(part) for part in texts]
    if repeated := [part for index, part in enumerate(texts) if values[index] in values[:index]]:
        raise place.error(f"'vary' lists {repeated[0]} twice. Part the values with commas, and write decimals as 0.5.")
    own = run.spec.settings.get(setting, settings[setting])
    own = "given" if isinstance(own, list) else reg_covar_of(run.trace) if setting == "reg_covar" else own
    values = values if own in values else [own, *values]
    if not 2 <= len(values) <= MOST_VALUES:
        raise place.error(f"'vary' takes 2 to {MOST_VALUES} values, the scenario's own among them, not {len(values)}.")
    numeric = not any(isinstance(value, str) for value in values)
    values = sorted(values) if numeric else values

    runs = []
    for value in values:
        try:
            given = None if (setting, value) == ("pca", "none") else value
            runs.append(run if value == own else run.varied(**{setting: given}))
        except ValueError as error:
            raise place.error(f"with {setting} = {value}: {error}") from None
    labels = [value if isinstance(value, str) else strings.localise(str(value).removesuffix(".0")) for value in values]
    return Variation(setting, values, labels, numeric, runs, values.index(own))


def _value(text: str) -> str | float:
    """As in a scenario file, except that a word needs no quotes."""
    try:
        value = tomllib.loads(f"value = {text}")["value"]
    except tomllib.TOMLDecodeError:
        return text
    return value if isinstance(value, str | int | float) and not isinstance(value, bool) else text
