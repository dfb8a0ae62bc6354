"""What a scenario file may say. The descriptions reach editors through the JSON Schema."""

from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Discriminator, Field, Tag, field_validator, model_validator

from explainer import limits
from explainer.core import STARTS
from explainer.core.checks import LARGEST_SEED
from explainer.core.distances import METRICS
from explainer.core.gaussian_mixture import COVARIANCES
from explainer.core.hierarchical import LINKAGES
from explainer.scenarios.algorithms import ALGORITHMS, REQUIRED
from explainer.scenarios.generators import GENERATORS
from explainer.scenarios.scaling import SCALINGS

if TYPE_CHECKING:
    StartName = str
    GeneratorName = str
    AlgorithmName = str
    Metric = str
    Covariance = str
    Linkage = str
    ScaleName = str
    OneScale = str
else:
    StartName, GeneratorName = Literal[tuple(STARTS)], Literal[tuple(GENERATORS)]
    AlgorithmName, Metric = Literal[tuple(ALGORITHMS)], Literal[METRICS]
    Covariance, Linkage = Literal[COVARIANCES], Literal[tuple(LINKAGES)]
    ScaleName, OneScale = Literal[tuple(SCALINGS)], Literal[("none", *SCALINGS)]

# Each source of data, and the other keys of [data] that go with it.
SOURCES = {
    "file": (
        "columns",
        "label",
        "names",
        "missing",
        "sheet",
        "decimal",
        "encoding",
        "totals",
        "header",
        "skip",
        "hidden",
        "tile",
    ),
    "generator": ("n", "clusters", "spread", "seed", "columns"),
    "points": ("columns", "names", "tile"),
    "matrix": ("names", "sheet", "decimal", "encoding", "header", "skip"),
    "image": ("max_side",),
    "like": ("columns", "tile"),
    "trace": (),
}


def _as_rows(points: list[Any]) -> list[list[float]]:
    rows = [point if isinstance(point, list) else [point] for point in points]
    for index, row in enumerate(rows):
        if len(row) != len(rows[0]):
            raise ValueError(
                f"point {index + 1} has {len(row)} coordinates, but the first has {len(rows[0])}. "
                "Give every point the same number."
            )
    return rows


def _kind_of_start(value: object) -> str:
    if not isinstance(value, list):
        return "<one>"
    return "<names>" if value and isinstance(value[0], str) else "<list>"


_list_or_not = Discriminator(lambda value: "<list>" if isinstance(value, list) else "<one>")
Seed = Annotated[int, Field(ge=0, le=LARGEST_SEED)]
Point = Annotated[
    Annotated[list[float], Field(min_length=1, max_length=limits.COLUMNS), Tag("<list>")]
    | Annotated[float, Tag("<one>")],
    _list_or_not,
]
Points = Annotated[list[Point], Field(min_length=1, max_length=limits.ROWS), AfterValidator(_as_rows)]
Start = Annotated[
    Annotated[Points, Tag("<list>")] | Annotated[list[str], Tag("<names>")] | Annotated[StartName, Tag("<one>")],
    Discriminator(_kind_of_start),
]
Matrix = Annotated[
    Annotated[list[list[float]], Field(min_length=1, max_length=limits.MATRIX_ROWS), Tag("<list>")]
    | Annotated[str, Tag("<one>")],
    _list_or_not,
]
Scale = Annotated[
    Annotated[list[ScaleName], Field(min_length=1, max_length=len(SCALINGS)), Tag("<list>")]
    | Annotated[OneScale, Tag("<one>")],
    _list_or_not,
    AfterValidator(lambda scale: scale[0] if isinstance(scale, list) and len(scale) == 1 else scale),
]
Columns = Annotated[
    Annotated[list[str], Field(min_length=1, max_length=limits.COLUMNS), Tag("<list>")]
    | Annotated[Literal["all"], Tag("<one>")],
    _list_or_not,
]
Names = Annotated[Annotated[list[str], Tag("<list>")] | Annotated[str, Tag("<one>")], _list_or_not]
_line_or_not = Discriminator(lambda value: "<line>" if type(value) is int else "<other>")
Line = Annotated[int, Field(ge=1), Tag("<line>")]
Skipped = Annotated[Line | Annotated[str, Tag("<other>")], _line_or_not]
Header = Annotated[Line | Annotated[Literal[False], Tag("<other>")], _line_or_not]


class StrictModel(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, frozen=True, allow_inf_nan=False, defer_build=True)


class Data(StrictModel):
    """Where the points come from: one of file, generator, points, matrix, image, like or trace."""

    file: str | None = Field(None, description="A table, as text or as a workbook, relative to this file.")
    columns: Columns | None = Field(None, description='The columns to cluster, or "all".')
    label: str | None = Field(None, description="A column of known groups: shown and scored, never clustered.")
    names: Names | None = Field(None, description="The column that names the rows; for points or a matrix, a list.")
    missing: list[str] = Field([], description='More spellings of "no value".')
    sheet: str | None = Field(None, description="The name of the workbook's sheet.")
    decimal: Literal[".", ","] | None = Field(None, description="The table's decimal mark.")
    encoding: str | None = Field(None, description='The table\'s text encoding, such as "shift_jis".')
    totals: bool | None = Field(None, description="true leaves out the last row; false keeps rows like totals.")
    header: Header | None = Field(None, description='The header\'s line, or false to call the columns "1", "2"...')
    skip: list[Skipped] = Field([], description="Rows to leave out, by line number or by first cell.")
    hidden: Literal["keep", "skip"] | None = Field(None, description="What to do with a workbook's hidden rows.")
    tile: list[Annotated[int, Field(ge=1, le=limits.COLUMNS)]] | None = Field(
        None, min_length=2, max_length=2, description="[width, height], when each row is a small picture."
    )
    generator: GeneratorName | None = Field(None, description="The shape of made-up data.")
    n: int = Field(300, ge=1, le=limits.ROWS, description="How many points to make. A grid has 8 by default.")
    clusters: int | None = Field(None, ge=1, le=limits.K, description="How many true groups to make.")
    spread: float = Field(1.0, ge=0, le=1_000_000, description="How widely the points scatter.")
    seed: Seed = Field(0, description="Moves the made-up data, never the start.")
    points: Points | None = Field(None, description="The points themselves, as [[x, y], ...].")
    matrix: Matrix | None = Field(None, description="Distances between the rows: typed as [[0, 3], [3, 0]], or a file.")
    image: str | None = Field(None, description="A photo whose colours are clustered, relative to this file.")
    max_side: int = Field(400, ge=1, description="The photo is shrunk until its longer side is this many pixels.")
    like: str | None = Field(None, description="The name of a scenario whose data this one shares.")
    trace: str | None = Field(None, description="A saved trace to play as it is, relative to this file.")

    @property
    def source(self) -> str:
        return next(key for key in SOURCES if key in self.model_fields_set)

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        given = [key for key in SOURCES if key in self.model_fields_set]
        if len(given) != 1:
            found = " and ".join(given) or "none"
            raise ValueError(f"[data] needs exactly one of {', '.join(SOURCES)}; it has {found}.")
        return self

    @field_validator("header", mode="before")
    @classmethod
    def _is_a_line_or_false(cls, header: object) -> object:
        if header is not False and type(header) is not int:
            raise ValueError("'header' is the number of the line that names the columns, or false if none does.")
        return header

    @field_validator("encoding")
    @classmethod
    def _is_an_encoding(cls, name: str) -> str:
        try:
            "".encode(name)
        except (LookupError, ValueError):
            raise ValueError(f"there is no encoding '{name}'. Try utf-8, cp1252, cp1251 or shift_jis.") from None
        return name


class Scenario(StrictModel):
    """A dataset, and how an algorithm runs on it."""

    title: str = Field("", description="Shown above the player.")
    algorithm: AlgorithmName = Field("k-means", description="What runs on the data.")
    k: int | None = Field(None, ge=1, le=limits.K, description="The number of clusters.")
    init: Start = Field("k-means++", description="How the centroids start, or the centroids in the data's units.")
    seed: Seed = Field(0, description="Moves the start, never the data.")
    max_iter: int = Field(300, ge=1, le=limits.MAX_ITER, description="The most rounds, or batches, to run.")
    tol: float = Field(0.0, ge=0, description="Stop when no centroid moves further than this, or a mixture gains less.")
    restarts: int = Field(1, ge=1, le=limits.RESTARTS, description="Try this many starts, and keep the best run.")
    batch: int | None = Field(None, ge=1, le=limits.BATCH, description="mini-batch: the rows in each batch.")
    metric: Metric | None = Field(None, description="k-medoids, dbscan and hierarchical: how distance is measured.")
    covariance: Covariance | None = Field(None, description="gaussian-mixture: the shape of a component.")
    reg_covar: float | None = Field(None, gt=0, description="gaussian-mixture: what is added to every variance.")
    eps: float | None = Field(None, gt=0, description="dbscan: how far a point reaches, in the clustered space.")
    min_points: int | None = Field(None, ge=1, le=limits.ROWS, description="dbscan: the points that make one core.")
    linkage: Linkage | None = Field(None, description="hierarchical: the distance between two clusters.")
    scale: Scale = Field(
        "none",
        description="standard gives each column mean 0 and spread 1; range, 0 to 1; log takes its log10; "
        "log1p takes ln(1 + x). A list is applied in order.",
    )
    pca: int | None = Field(None, ge=1, le=limits.COLUMNS, description="Cluster this many principal components.")
    data: Data
    expect: dict[str, Any] = Field({}, description="What the lesson claims. The build fails when it is not true.")

    @property
    def scales(self) -> list[str]:
        """The scales to apply, in order."""
        return self.scale if isinstance(self.scale, list) else [self.scale] * (self.scale != "none")

    @property
    def settings(self) -> dict[str, Any]:
        """The algorithm's own settings: as given, or else its defaults."""
        defaults = ALGORITHMS[self.algorithm].settings if self.algorithm in ALGORITHMS else {}
        return {name: getattr(self, name) if name in self.model_fields_set else d for name, d in defaults.items()}


def setting_problems(spec: Scenario) -> list[tuple[str, str]]:
    """Settings that do not go together: the key at fault in each case, and what to do."""
    given = sorted(spec.model_fields_set - {"title", "data", "expect"})
    if spec.data.trace is not None:
        return [(key, f"a saved trace is played as it is. Remove '{key}'.") for key in given]
    problems = [(key, f"'{key}' is missing. Add it.") for key, value in spec.settings.items() if value is REQUIRED]
    for key in given:
        owners = [name for name, algorithm in ALGORITHMS.items() if key in algorithm.settings]
        if owners and spec.algorithm not in owners:
            message = f"'{key}' is a setting of {', '.join(owners)}, not of {spec.algorithm}."
            problems.append((key, f"{message} Remove it, or change 'algorithm'."))
    if isinstance(spec.init, list) and spec.k and len(spec.init) != spec.k:
        problems.append(("init", f"k is {spec.k}, but 'init' lists {len(spec.init)} centroids. Make them agree."))
    if _kind_of_start(spec.init) == "<names>" and spec.algorithm != "k-medoids":
        problems.append(("init", "only k-medoids can start from rows that are given by name. List their coordinates."))
    if spec.metric == "jaccard" and {"standard", "log"} & {*spec.scales}:
        problems.append(
            ("scale", "the metric jaccard asks which values are 0, and this scale changes that. Remove it.")
        )
    if spec.metric in ("hamming", "jaccard") and spec.pca:
        problems.append(("pca", f"the metric {spec.metric} compares the columns as they are. Remove 'pca'."))
    return problems
