"""The keys of the experiment that the Explore pages share, and the rules that tie them together."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any, Literal, TypeVar

from ...core import InputError, PiecewiseLoss
from ...core.data.datasets import DATASETS, Dataset, Generated, Points, load, typed
from ...core.data.datasets.from_table import MAX_POINTS
from ...core.data.datasets.generated import MAX_FLIP
from ...core.model.bias import BIASES
from ...core.model.kernels import KERNELS, Kernel
from ...core.model.losses import LOSSES, Capped, Loss, Task
from ...core.model.losses.base import TASKS
from ...core.model.parameters import Parametrised, parameters_of
from ..state.fields import (
    Choice,
    Fault,
    Field,
    FileFormat,
    Flag,
    Number,
    Pairs,
    Private,
    TextField,
    always,
    by_key,
    never,
    require_distinct,
    write_number,
)
from ..state.packing import PackedPoints
from ..state.values import VIEW_KEYS, State, ViewState, updated
from . import stored_data, typed_keys, typed_rows
from .typed_rows import TypedRows

DRAWN, UPLOAD, TYPED = "drawn", "upload", "typed"
#: Of the grid that typed points can snap to.
SPACINGS = ("", "0.1", "0.25", "0.5", "1", "5", "10")
#: Changing one of these draws new points, and so drops the edited ones.
SAMPLE_KEYS = ("data", "n", "noise", "seed", "flip")
LAST_START = 999
#: Keys that links and lessons put beside those of the experiment.
RESERVED = ("v", "embed", "embed_options", "step", "guess", "text", "state", "lesson")
ROWS = TypedRows("rows", (), applies=lambda state: state["data"] == TYPED and bool(state["rows"]))


class ExperimentState(ViewState):
    """It also has a key for each parameter of a loss or a kernel."""

    data: str
    n: int
    noise: float
    seed: int
    flip: float
    #: Empty until `reconcile` has chosen the usual loss of the task.
    loss: str
    #: The loss that comes back with data for the other task.
    other_task_loss: str
    #: A loss that a link brings, to choose if it suits the data. `reconcile` empties it.
    use: str
    slopes: tuple[tuple[float, float], ...] | None
    cap: float | None
    #: Which start a capped loss descends from. 0 is the uncapped fit.
    start: int
    kernel: str
    #: The texts of the typed kernels, which may be unreadable.
    formula: str
    features: str
    C: float
    #: The points of the +1 class have C times this.
    weight: float
    bias: str
    points: Points | None
    upload: Dataset | None
    #: They stay while another dataset is chosen. Edits change them, and never `points`.
    rows: typed.Rows
    #: Whether the table is of classes with one input, which rows of two values cannot tell by themselves.
    one_input: bool
    #: The table as it was typed, if that is more than `rows` says; and with the column that its kind hides.
    table_text: str
    labelled_text: str
    #: Of a table with no points, or with `one_input`. Otherwise it is empty, since the points tell.
    task: Task | Literal[""]
    snap: str
    test: bool
    truth: bool


E = TypeVar("E", bound=ExperimentState)


def typed_kind(state: ExperimentState) -> typed.Kind:
    if state["one_input"]:
        return "line"
    if rows := state["rows"]:
        return "regression" if len(rows[0]) == 2 else "classification"
    return state["task"] or ("regression" if state["loss"] in losses_for("regression") else "classification")


def dataset_of(state: ExperimentState) -> Dataset:
    if state["data"] == UPLOAD and state["upload"]:
        return state["upload"]
    if state["data"] == TYPED:
        return typed.dataset(state["rows"], typed_kind(state))
    return load(state["data"], state["n"], state["noise"], state["seed"], state["flip"])


def task_of(state: ExperimentState) -> Task:
    return dataset_of(state).train.task


def input_count(state: ExperimentState) -> int:
    dataset = dataset_of(state)
    return int(dataset.plane.arrays(dataset.train.take(slice(0)))[0].shape[1])


@lru_cache(maxsize=256)
def _made(kind: type[Loss], **arguments: Any) -> Loss:
    """A loss keeps what it has worked out about its own shape, so each frame should get the same one."""
    return kind(**arguments)


def losses_for(task: Task, constraints: bool = False) -> list[str]:
    """A constraint, such as the hard margin, has no fit on many datasets, so it is listed only on request."""
    losses = {name: _made(kind) for name, kind in LOSSES.items()}
    return [name for name, loss in losses.items() if loss.task == task and (constraints or not loss.is_constraint)]


def losses_offered(state: ExperimentState) -> list[str]:
    named = losses_for(task_of(state), constraints=True)
    return named if state["slopes"] is None else [*named, DRAWN]


def _arguments(kind: type[Parametrised], state: State) -> dict[str, Any]:
    return {key: state[key] for key in kind.parameters()}


def loss_named(name: str, state: ExperimentState) -> Loss:
    if name == DRAWN:
        return _made(
            PiecewiseLoss, points=state["slopes"] or (), task=task_of(state), **_arguments(PiecewiseLoss, state)
        )
    return _made(LOSSES[name], **_arguments(LOSSES[name], state))


def loss_to_fit(name: str, state: ExperimentState) -> Loss:
    """With the cap, if there is one. The hard margin cannot have it."""
    loss = loss_named(name, state)
    return loss if state["cap"] is None or loss.is_constraint else _made(Capped, loss=loss, cap=state["cap"])


def kernel_of(state: ExperimentState) -> Kernel:
    kind = KERNELS[state["kernel"]]
    return typed_keys.kernel_of(state) or kind(**_arguments(kind, state))


def _is_generated(state: ExperimentState) -> bool:
    return isinstance(DATASETS.get(state["data"]), Generated)


def can_flip(state: ExperimentState) -> bool:
    return state["data"] in DATASETS and task_of(state) == "classification"


def _is_weighted(state: ExperimentState) -> bool:
    return state["weight"] != 1 and task_of(state) == "classification"


def _points_in_link(state: ExperimentState) -> bool:
    """Edits of an upload are made of its points, so they stay out of links too."""
    return state["points"] is not None and state["data"] != UPLOAD


def _task_in_link(state: ExperimentState) -> bool:
    """Only where neither a point nor the loss tells it."""
    if state["one_input"]:
        return state["data"] == TYPED and bool(state["rows"])
    return state["task"] == "regression" and state["loss"] == DRAWN


def _one_input_in_link(state: ExperimentState) -> bool:
    """Where there are rows, `task` says it."""
    return state["one_input"] and state["data"] == TYPED and not state["rows"]


def fields(other_losses: Callable[[Any], Iterable[str]] = lambda state: ()) -> dict[str, Field]:
    """`other_losses` names those that a page shows beside the chosen one: its link needs their parameters too."""

    def is_used(key: str, state: ExperimentState) -> bool:
        kinds: list[type[Parametrised]] = [KERNELS[state["kernel"]]]
        kinds += [LOSSES[name] for name in (state["loss"], *other_losses(state)) if name in LOSSES]
        if state["slopes"] is not None:  # a drawing stays in the link while another loss is chosen
            kinds.append(PiecewiseLoss)
        return any(key in kind.parameters() for kind in kinds)

    def parameters(*kinds: type[Parametrised]) -> Iterable[Field]:
        for key, p in parameters_of(*kinds).items():
            slider = p.low, p.high, p.step, p.symbol, p.whole
            yield Number(key, p.default, *slider, least=p.least, applies=partial(is_used, key))

    listed = (
        Choice("data", "moons", [*DATASETS, TYPED, UPLOAD], applies=always),
        replace(ROWS, file=FileFormat(ROWS.write, ROWS.read)),
        TextField("table_text", "", applies=never, file=FileFormat(str, stored_data.read_text)),
        TextField("labelled_text", "", applies=never, file=FileFormat(str, stored_data.read_text)),
        Choice("task", "", ["", *TASKS], applies=_task_in_link),
        Flag("one_input", False, applies=_one_input_in_link),
        Choice("snap", "", SPACINGS, view=True),
        Number("n", 80, 1, MAX_POINTS, symbol="n", whole=True, applies=_is_generated),
        Number("noise", 0.2, 0, 1, 0.01, "noise", applies=_is_generated),
        Number("seed", 0, 0, 2**32 - 1, 1, "seed", whole=True, applies=lambda state: state["data"] in DATASETS),
        Number("flip", 0, 0, MAX_FLIP, 0.01, "flip", applies=lambda state: bool(state["flip"]) and can_flip(state)),
        Choice("loss", "", [*LOSSES, DRAWN], applies=always),
        Choice("other_task_loss", "", ["", *LOSSES, DRAWN], applies=never),
        Choice("use", "", [*LOSSES, DRAWN], applies=never),
        Pairs("slopes", None, reach=100),
        *parameters(*LOSSES.values(), PiecewiseLoss),
        Number("cap", None, 0.05, 5, 0.05, "cap", most=1000),
        Number("start", 0, 0, LAST_START, 1, whole=True, applies=lambda state: bool(state["cap"] and state["start"])),
        Choice("kernel", "gaussian", KERNELS, applies=always),
        *parameters(*KERNELS.values()),
        *typed_keys.FIELDS,
        Number("C", 10, 0.001, 10_000, symbol="C", most=1e6, applies=always),
        Number("weight", 1, 0.05, 20, symbol="weight", most=1000, applies=_is_weighted),
        Choice("bias", "constant", BIASES, applies=always),
        PackedPoints(
            "points", None, applies=_points_in_link, file=FileFormat(stored_data.write_points, stored_data.read_points)
        ),
        Private("upload", None, file=FileFormat(stored_data.write_dataset, stored_data.read_dataset)),
        Flag("test", False, view=True),
        Flag("truth", False, view=True),
    )
    require_distinct(*(field.key for field in listed), *VIEW_KEYS, *RESERVED)
    return by_key(*listed)


FIELDS = fields()


def defaults(*keys: str) -> dict[str, Any]:
    return {key: FIELDS[key].default for key in keys}


def loss_for_task(task: Task, state: ExperimentState) -> dict[str, str]:
    """The changes to make along with data for `task`. Each task keeps the loss that was last chosen for it."""
    return {} if task == task_of(state) else {"loss": state["other_task_loss"], "other_task_loss": state["loss"]}


def with_data(state: E, **changes: Any) -> E:
    """Other points, with the loss for their task. A table with no points keeps the task."""
    task = "" if changes.get("rows", state["rows"]) else task_of(state)
    changed = _reconcile_data(updated(state, **{"task": task, **changes}), [])
    return _reconcile_loss(updated(changed, **loss_for_task(task_of(changed), state)), [])


def _reconcile_inputs(state: E, faults: list[Fault]) -> E:
    """Rows of two values are a regression, unless the link says that they are classes and most of them can be."""
    rows, is_typed = state["rows"], state["data"] == TYPED
    if (rows and len(rows[0]) != 2) or (is_typed and state["task"] == "regression" and rows):
        return updated(state, one_input=False)
    if not (rows and (state["one_input"] or (is_typed and state["task"] == "classification"))):
        return state
    if all(abs(label) == 1 for _, label in rows):
        return updated(state, one_input=True)
    reading = typed_rows.read([tuple(map(write_number, row)) for row in rows], "line")
    if len(reading.left_out) >= len(reading.points):
        return updated(state, one_input=False)
    if reading.left_out:
        faults.append(Fault("rows", typed_rows.faults(reading.left_out)))
    return updated(state, one_input=True, rows=tuple(reading.points.values()))


def _reconcile_data(state: E, faults: list[Fault]) -> E:
    state = _reconcile_inputs(state, faults)
    if state["data"] == UPLOAD and state["upload"] is None:
        reason = "this link was made from an uploaded file and needs that file, so open it with “Your own data”"
        faults.append(Fault("data", reason))
        state = updated(state, data="wave" if state["loss"] in losses_for("regression") else "moons")
    task, points, is_typed = task_of(state), state["points"], state["data"] == TYPED
    if state["task"] not in ("", task):
        faults.append(Fault("task", f"these points are for {task}"))
    if points is not None and points.task != task:
        faults.append(Fault("points", f"they are for {points.task}, and {state['data']} is for {task}"))
        state = updated(state, points=None)
    elif points is not None and is_typed:
        if len(points) > typed.MAX_ROWS:
            faults.append(Fault("points", f"only the first {typed.MAX_ROWS} can be typed points"))
        state = updated(state, rows=typed.rows_of(points, typed_kind(state))[: typed.MAX_ROWS], points=None)
    if state["rows"] and not is_typed:
        faults.append(Fault("rows", "they are shown only with data=typed"))
    return updated(state, task=task if is_typed and (state["one_input"] or not state["rows"]) else "")


def _reconcile_loss(state: E, faults: list[Fault]) -> E:
    task = task_of(state)
    if state["slopes"] is not None:
        try:
            loss_named(DRAWN, state)
        except InputError as error:
            faults.append(Fault("slopes", str(error).rstrip(".")))
            state = updated(state, slopes=None)
    offered = losses_offered(state)
    asked = {"use": state["use"], "loss": state["loss"]}
    for key, loss in asked.items():
        if loss and loss not in offered:
            faults.append(Fault(key, "drawn needs valid slopes" if loss == DRAWN else f"{loss} is not for {task}"))
    usable = (loss for loss in asked.values() if loss in offered)
    return updated(state, use="", loss=next(usable, None) or losses_for(task)[0])


def reconcile(state: E) -> tuple[E, list[Fault]]:
    faults: list[Fault] = []
    return _reconcile_loss(_reconcile_data(state, faults), faults), faults
