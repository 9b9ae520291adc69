"""What bfloat16 does to ROUGE: each system with a frozen transformer, against itself in float32.

python -m benchmarks.precision    (after `make repro`, whose vectors and graphsum model it reads)
"""

from dataclasses import replace
from pathlib import Path

from benchmarks.timing import print_row, print_table
from extsum.document import Budget
from extsum.encoders.sentence import SentenceEncoder
from extsum.encoders.settings import EncoderSettings
from extsum.evaluation.intervals import bootstrap
from extsum.evaluation.rouge import rouge_n
from extsum.graphsum.model import GraphSum
from extsum.pipeline.baselines import baseline_systems
from extsum.pipeline.bottleneck import bottleneck_systems
from extsum.pipeline.notebook import folder, read_yaml
from extsum.pipeline.predictions import open_corpus
from extsum.progress import progress


def scores(precision: str) -> dict[str, list[tuple[list[int], dict[str, float]]]]:
    """Each system's choice and ROUGE on each test paper of ACLSum."""
    params, corpus = read_yaml(Path("params.yaml")), open_corpus("aclsum", vectors=True)
    encoder = {"model": params["embed"]["model"], "precision": precision}
    method = params["bottleneck"]["method"] | {"nsp_precision": precision}
    systems = {
        "hiporank": baseline_systems(params["baselines"], encoder, "cpu")["hiporank"],
        "graphsum": GraphSum.load(folder("train", "aclsum", "graphsum", "model"), "cpu"),
        **bottleneck_systems(["ib-keywords", "ib-greedy", "ib-beam"], method, encoder, None, "cpu"),
    }
    found: dict[str, list[tuple[list[int], dict[str, float]]]] = {name: [] for name in systems}
    for example in progress(corpus.examples("test"), precision, corpus.size("test")):
        document = example.document
        if corpus.embedding["dtype"] != precision:
            document = replace(document, vectors={})
            SentenceEncoder(EncoderSettings.parse(encoder), "cpu").sentence_vectors(document)
        for name, system in systems.items():
            summary = system.read(document)(Budget(params["corpora"]["aclsum"]["words"]))
            found[name].append((summary.indices, rouge_n(summary.sentences, example.reference)))
    return found


def main() -> None:
    fast, exact = scores("bfloat16"), scores("float32")
    print_table("bfloat16 minus float32:", ["System", "Same summary", "ROUGE-1", "ROUGE-2"])
    for name in fast:
        pairs = list(zip(fast[name], exact[name], strict=True))
        same = sum(one[0] == other[0] for one, other in pairs)
        gaps = (
            bootstrap([one[1][metric] - other[1][metric] for one, other in pairs]) for metric in ("rouge1", "rouge2")
        )
        print_row([f"`{name}`", f"{same} of {len(pairs)}", *(f"{gap:+.2f}" for gap in gaps)])


if __name__ == "__main__":
    main()
