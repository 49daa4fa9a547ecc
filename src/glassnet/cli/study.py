"""`glassnet study`: does a network help on this table, or on these pictures?"""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from json import dumps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, cast

import typer

from glassnet.cli.reading import Dates, Decimal, Encoding, Header, Separator, Sheet, Types, read_options
from glassnet.cli.terminal import add_row, note, progress, say, table
from glassnet.errors import InputError

if TYPE_CHECKING:
    from glassnet.studies.summary import Summary, Task

MOST_LEFT_OUT = 15


def _option(metavar: str, text: str) -> object:
    return typer.Option(metavar=metavar, help=text, show_default=False)


@contextmanager
def _for_good() -> Iterator[None]:
    """What imports make is never garbage, and searching it again and again is a tenth of a small study."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def study(
    data: Annotated[
        str | None,
        typer.Argument(help="A table, a folder of pictures, or a built-in data set such as commute."),
    ] = None,
    target: Annotated[str | None, _option("COL", "The column to predict.")] = None,
    drop: Annotated[list[str] | None, _option("COL", "Leave a column out. May be repeated.")] = None,
    keep: Annotated[list[str] | None, _option("COL", "Use a column that the checks leave out.")] = None,
    task: Annotated[
        str | None, _option("KIND", "regression or classification. Default: by the target.")
    ] = None,
    split: Annotated[str, _option("KIND", "auto, or shuffled to ignore time.")] = "auto",
    time: Annotated[
        str | None, _option("COL", "Study the past and test on the future by this column.")
    ] = None,
    group: Annotated[str | None, _option("COL", "Keep rows with the same value in the same fold.")] = None,
    folds: Annotated[int, _option("N", "How many times to hold rows back. Default: 5.")] = 5,
    metric: Annotated[
        str | None,
        _option("NAME", "rmse, mae or r2; log_loss, accuracy, balanced_accuracy, brier, auc or f1."),
    ] = None,
    types: Types = None,
    positive: Annotated[str | None, _option("LABEL", "Of two classes, the one that counts as yes.")] = None,
    tune: Annotated[
        bool, typer.Option("--tune", help="Search the network's and the booster's settings.")
    ] = False,
    predict: Annotated[Path | None, _option("FILE", "Predict these rows with the recommended model.")] = None,
    seed: Annotated[int, _option("N", "The same seed gives the same study. Default: 0.")] = 0,
    jobs: Annotated[int, _option("N", "How many cores to use. Default: all.")] = -1,
    scheduler: Annotated[str | None, _option("ADDRESS", "Train on the Dask cluster at this address.")] = None,
    out: Annotated[Path | None, _option("DIR", "Where to write. Default: a new numbered folder.")] = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace a study that is in --out.")] = False,
    json: Annotated[bool, typer.Option("--json", help="Print study.json and nothing else.")] = False,
    sheet: Sheet = None,
    encoding: Encoding = None,
    dates: Dates = None,
    decimal: Decimal = None,
    separator: Separator = None,
    header: Header = None,
) -> None:
    """Score a network against a baseline, a linear model and a booster, and write a report."""
    if data is None:
        raise InputError(
            "Name a table or a folder of pictures to study. To see an example: glassnet study commute"
        )
    with _for_good():
        from glassnet.studies.folder import NEW_PREDICTIONS, check_folder, numbered_folder
        from glassnet.studies.sources import open_source

    inputs = [Path(data), *([predict] if predict else [])]
    check_folder(out or numbered_folder(), overwrite, inputs, predicting=predict is not None)
    options = read_options(sheet, encoding, types, dates, decimal, separator, header)
    with progress("Reading") as update:
        source = open_source(data, options, update)

    with _for_good():
        from glassnet.studies.brief import make_brief
        from glassnet.studies.run import carry_out

    brief = make_brief(
        source,
        target,
        metric,
        positive,
        task=cast("Task | None", task),
        drop=drop or (),
        keep=keep or (),
        split=cast(Literal["auto", "shuffled"], split),
        time=time,
        group=group,
        folds=folds,
        seed=seed,
    )
    new_options = read_options(encoding=encoding, dates=dates, decimal=decimal)
    if predict:
        brief.check_new_rows(predict, new_options)
    with progress("Training") as update:
        result = carry_out(brief, tune=tune, jobs=jobs, scheduler=scheduler, progress=update)
    folder = result.save(out, overwrite=overwrite)

    if json:
        print(dumps(result.summary.model_dump(mode="json"), indent=2))  # ASCII, so it survives any console
        for text in source.notes:
            note(text)
    else:
        _show(result.summary)
    tell = note if json else say
    tell(f"Open the report: {folder / 'report.html'}")
    if not predict and (folder / NEW_PREDICTIONS).exists():
        note(f"{folder / NEW_PREDICTIONS} was kept, but it is not from this study.")
    if predict:
        for text in result.predict_file(predict, folder / NEW_PREDICTIONS, new_options):
            note(text)
        tell(f"Predictions by the {result.summary.verdict.recommended} model: {folder / NEW_PREDICTIONS}")


def _show(summary: "Summary") -> None:
    from glassnet.studies.wording import count, figure

    kind = f"one of {len(summary.classes):,} classes" if summary.classes else "a number"
    sizes = f"{count(summary.rows, 'row')} and {count(len(summary.features), 'feature')}"
    say(f'\nPredicting "{summary.target}", {kind}, from {sizes}.', style="bold")
    say(summary.split.text)
    for entry in summary.left_out[:MOST_LEFT_OUT]:
        say(f'Left out "{entry.column}" ({entry.reason}). {entry.why}')
    if len(summary.left_out) > MOST_LEFT_OUT:
        say(f"The report lists {len(summary.left_out) - MOST_LEFT_OUT:,} more that were left out.")
    if any(entry.reason == "leak" for entry in summary.left_out):
        say("If a column called a leak is really known before the target is, bring it back with --keep.")
    for text in summary.notes:
        say(text)

    verdict, metric = summary.verdict, summary.metrics[summary.metric]
    second = next(name for name in summary.metrics if name != summary.metric)
    headers = (f"held-back {metric.label}", "95% interval", "on studied rows", summary.metrics[second].label)
    scores = table("model", *headers, "", right=headers)
    for name, each in summary.models.items():
        marks = ["best"] if name == verdict.best else ["tied"] if name in verdict.tied else []
        marks += ["recommended"] if name == verdict.recommended else []
        interval = " to ".join(map(figure, each.interval))
        cells = (
            figure(each.score),
            interval,
            figure(each.studied),
            figure(each.scores[second]),
            ", ".join(marks),
        )
        add_row(scores, name, *cells, style="bold" if name == verdict.recommended else None)
    say("")
    say(scores)
    say(f"{'Higher' if metric.higher_is_better else 'Lower'} {metric.label} is better.\n", style="dim")
    say(verdict.headline, style="bold")
    say(verdict.text)
    for name, winner in verdict.other_winners.items():
        if winner not in verdict.tied:
            say(f"By {summary.metrics[name].label}, the {winner} model wins instead (--metric {name}).")
    say("")
