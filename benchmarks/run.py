"""Time each job beside its peer, and print the tables of docs/performance.md."""

import argparse
import platform
import sys
import tempfile
from collections.abc import Callable, Mapping
from functools import partial
from importlib.util import find_spec
from pathlib import Path

import torch

from benchmarks import commands, jobs
from benchmarks.inputs import load_inputs, typeset
from benchmarks.timing import Race, duration, print_row, print_table, race
from extsum.corpora.store import Example

_TABLES = ("peers", "methods", "folders")


def time_peers(inputs: Mapping[str, list[Example]], pdf: Path, limit: float, only: str) -> None:
    rows: list[tuple[str, str, Callable[[], jobs.Contest] | str]] = [
        ("`termgraph`, text in, summary out", "sumy's LexRank", partial(jobs.summarizing, "termgraph")),
        ("`termprior`, likewise", "sumy's LexRank", partial(jobs.summarizing, "termprior")),
        ("Scoring, four metrics", "a `rouge-score` loop", jobs.scoring),
        ("Oracle labels", "a greedy loop over `rouge-score`", jobs.oracle),
        ("Sentence vectors", "`sentence-transformers`", jobs.vectors),
        (
            "Topic-GraphSum step, dense",
            "the DGL path",
            partial(jobs.graph_step, inputs["paper"]) if find_spec("dgl") else "needs DGL",
        ),
        ("`ib-beam`", "all pairs of 50, one at a time", jobs.beam),
        (
            "BERT-base fine-tuning",
            "float32, padded, eager attention",
            jobs.fine_tuning if torch.cuda.is_available() else "needs a GPU",
        ),
    ]
    sizes = [
        f"{name}, {sum(sum(one.document.lengths) for one in own) // len(own):,} words" for name, own in inputs.items()
    ]
    print_table("Times as fast as the peer (ours, the peer's, inputs timed):", ["Job", "Peer", *sizes])
    for job, peer, make in rows:
        if only not in job:
            continue
        if isinstance(make, str):
            print_row([job, peer, *[make] * len(inputs)])
            continue
        contest = make()
        print_row(
            [
                job,
                peer,
                *(_cell(race(contest.ours, contest.peer, contest.inputs(own), limit)) for own in inputs.values()),
            ]
        )

    cold = race(
        lambda _: commands.run(commands.EXTSUM, "summarize", pdf),
        lambda _: commands.run(sys.executable, "-c", "import torch"),
        range(6),
        limit=60,
    )
    print_row(
        ["`extsum summarize paper.pdf`, cold", "`import torch`", *(_cell(cold) * (name == "paper") for name in inputs)]
    )


def _cell(result: Race) -> str:
    ratio = result.peer / result.ours
    return (
        f"**{ratio:,.{1 if ratio < 10 else 0}f}x** ({duration(result.ours)}, {duration(result.peer)}, {result.inputs})"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--news", type=Path, help="news stories, as JSON Lines; without it there is no news column")
    parser.add_argument("--pdf", type=Path, help="a real paper; without it, one is typeset")
    parser.add_argument("--seconds", type=float, default=4, help="after which a cell starts no further input")
    parser.add_argument("--tables", nargs="+", choices=_TABLES, default=_TABLES)
    parser.add_argument("--only", default="", help="time only the peers' rows whose job has this text")
    arguments = parser.parse_args()

    inputs = load_inputs(arguments.news)
    papers = [one.document for one in inputs["paper"]]
    print(f"{torch.get_num_threads()} threads, Python {platform.python_version()}, torch {torch.__version__}")
    with tempfile.TemporaryDirectory() as folder:
        pdf = arguments.pdf or typeset(papers[0], Path(folder, "paper.pdf"))
        if "peers" in arguments.tables:
            time_peers(inputs, pdf, arguments.seconds, arguments.only)
        if "methods" in arguments.tables:
            commands.time_methods(papers, pdf)
    if "folders" in arguments.tables:
        commands.time_folders(papers)


if __name__ == "__main__":
    main()
