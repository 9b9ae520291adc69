"""Tables and figures of ROUGE. Each takes the evaluate stage's rows: system, run, unit, id and scores."""

from collections.abc import Mapping

import pandas as pd

from extsum.evaluation.intervals import Interval, bootstrap
from extsum.report.display import Plot, Table, Text, listing
from extsum.report.theme import draw_intervals, panels

LABELS = {"rouge1": "ROUGE-1", "rouge2": "ROUGE-2", "rougeL": "ROUGE-L", "rougeLsum": "ROUGE-Lsum"}


def first_runs(scores: pd.DataFrame, unit: str = "words") -> pd.DataFrame:
    """Each system's first seed, at the budget in `unit`."""
    return scores[(scores.unit == unit) & (scores.run == 0)]


def comparable(scores: pd.DataFrame, unit: str = "words", subset: bool = False) -> pd.DataFrame:
    """Rows that can share a table: the systems that ran on every document, or, with `subset`, all
    systems on the documents that they all ran on."""
    rows = first_runs(scores, unit)
    if subset:
        return rows[rows.groupby("id").system.transform("size") == rows.system.nunique()]
    return rows[rows.groupby("system").id.transform("size") == rows.id.nunique()]


def intervals(rows: pd.DataFrame, metric: str) -> dict[str, Interval]:
    return {str(system): bootstrap(own[metric]) for system, own in rows.groupby("system", sort=False)}


def difference(rows: pd.DataFrame, system: str, other: str, metric: str = "rouge1") -> Interval:
    """`system` minus `other`, paired by document, and by run if there are several."""
    first, second = (
        rows[rows.system == name].pivot(index="id", columns="run", values=metric) for name in (system, other)
    )
    return bootstrap((first - second).dropna(axis=1, how="all").dropna())


def compare(rows: pd.DataFrame, system: str, other: str) -> str:
    """One sentence, which reads correctly whichever way the result falls."""
    gap = difference(rows, system, other)
    verb = {1: "is ahead of", 0: "cannot be told apart from", -1: "is behind"}[gap.sign]
    documents = len(set(rows.id[rows.system == system]) & set(rows.id[rows.system == other]))
    return f"`{system}` {verb} `{other}` ({gap:+.1f} ROUGE-1 on {documents:,} documents)."


def score_table(rows: pd.DataFrame, what: str) -> Table:
    columns = {label: intervals(rows, metric) for metric, label in LABELS.items()}
    frame = pd.DataFrame(columns | {"words": rows.groupby("system", sort=False).words.mean()})
    frame = frame.loc[list(rows.system.unique())].rename_axis("system").reset_index()
    caption = f"{what}: our implementations on {rows.id.nunique():,} test documents. F1 in percent, with 95% intervals."
    return Table(
        frame, caption + " termgraph-pooled uses extra training data." * ("termgraph-pooled" in set(rows.system))
    )


def score_tables(scores: pd.DataFrame, name: str, words: int) -> dict[str, Table]:
    """The word-budget table, and a second one if some systems ran on fewer documents."""
    whole, subset = comparable(scores), comparable(scores, subset=True)
    tables = {"scores": score_table(whole, f"{name} at {words} words (oracle and lead-3 have no budget)")}
    if len(subset) != len(whole) or subset.system.nunique() != whole.system.nunique():
        tables["scores-searched"] = score_table(subset, f"{name} at {words} words, where the searches ran too")
    return tables


def score_plot(scores: Mapping[str, pd.DataFrame]) -> Plot:
    """ROUGE-1 on several corpora, or ROUGE-1 and ROUGE-2 on one."""
    metrics = ["rouge1"] if len(scores) > 1 else ["rouge1", "rouge2"]
    shown = [(name, comparable(rows), metric) for name, rows in scores.items() for metric in metrics]
    systems = list(dict.fromkeys(system for _, rows, _ in shown for system in rows.system.unique()))
    figure, axes = panels(len(shown), 3, 0.9 + 0.2 * len(systems), sharey=True)
    for axis, (name, rows, metric) in zip(axes, shown, strict=True):
        draw_intervals(axis, dict.fromkeys(systems) | intervals(rows, metric))
        axis.set(title=f"{name}, {rows.id.nunique():,} documents", xlabel=LABELS[metric])
    return Plot(
        figure,
        "Test scores at each corpus's word budget, with 95% intervals, for the systems that ran on every document.",
    )


def ablation_gaps(rows: pd.DataFrame, metric: str) -> dict[str, Interval]:
    """The first system in `rows` is the full model."""
    full, *others = rows.system.unique()
    return {name: difference(rows, name, full, metric) for name in others}


def ablation_table(rows: pd.DataFrame, name: str) -> Table:
    frame = pd.DataFrame({"system": rows.system.unique()})
    for metric in ("rouge1", "rouge2"):
        means = {
            system: bootstrap(own.pivot(index="id", columns="run", values=metric))
            for system, own in rows.groupby("system")
        }
        gaps = {system: f"{gap:+.1f}" for system, gap in ablation_gaps(rows, metric).items()}
        frame[LABELS[metric]] = [means[system] for system in frame.system]
        frame[f"{LABELS[metric]} minus full"] = [gaps.get(system, "") for system in frame.system]
    sizes = f"{rows.id.nunique():,} test documents and {seed_count(rows)}"
    return Table(
        frame, f"Ablations of our implementation on {name}: means over {sizes}. The 95% intervals resample both."
    )


def ablation_plot(ablations: Mapping[str, pd.DataFrame]) -> Plot:
    figure, axes = panels(2 * len(ablations), 2, 1.55 if len(ablations) > 1 else 2, sharey=True, sharex="col")
    shown = [(name, rows, metric) for name, rows in ablations.items() for metric in ("rouge1", "rouge2")]
    for axis, (name, rows, metric) in zip(axes, shown, strict=True):
        axis.axvline(0, color="black", linewidth=0.8)
        draw_intervals(axis, ablation_gaps(rows, metric))
        axis.set_title(f"{name} ({seed_count(rows)}): {LABELS[metric]}")
    figure.supxlabel("difference from the full model", fontsize=9)
    return Plot(figure, "Each ablation minus the full model, paired by document, with 95% intervals.")


def ablation_verdict(rows: pd.DataFrame) -> Text:
    gaps = ablation_gaps(rows, "rouge1")
    words = {-1: "Worse than the full model", 1: "Better than the full model", 0: "Too close to tell"}
    groups = {label: [f"`{name}`" for name, gap in gaps.items() if gap.sign == sign] for sign, label in words.items()}
    parts = [f"{label} in ROUGE-1: {listing(names)}." for label, names in groups.items() if names]
    return Text(
        " ".join(parts + ["With one seed, the intervals leave out the luck of training."] * (rows.run.nunique() == 1))
    )


def aspect_table(rows: pd.DataFrame) -> Table:
    by_system = rows.groupby("system", sort=False)
    frame = 100 * by_system[[name for name in rows if str(name).startswith("has ")]].mean().astype(float)
    frame.insert(0, "marked sentences", 100 * by_system.marked.sum() / by_system.sentences.sum())
    return Table(
        frame.add_suffix(" (%)").reset_index(),
        f"Our implementations on {rows.id.nunique()} test documents: the share of each one's sentences that people "
        "marked, and of its summaries that have a marked sentence of each aspect. "
        "Only introductions and conclusions were marked.",
    )


def aspect_tables(scores: pd.DataFrame) -> dict[str, Table]:
    if "marked" not in scores:
        return {}
    whole, subset = comparable(scores), comparable(scores, subset=True)
    tables = {"aspects": aspect_table(whole)}
    return tables | (
        {"aspects-searched": aspect_table(subset)} if subset.system.nunique() > whole.system.nunique() else {}
    )


def seed_count(rows: pd.DataFrame) -> str:
    return f"{rows.run.nunique()} seed{'s' * (rows.run.nunique() > 1)}"
