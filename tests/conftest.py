import json
import os
import random
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

from extsum.readers.record import Record

ROOT = Path(__file__).parents[1]

settings.register_profile("quick", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("quick")

SUBJECTS = [
    "parser grammar treebank syntax dependency constituent arcs projective".split(),
    "translation alignment bilingual decoder phrase reordering source target".split(),
    "sentiment opinion polarity reviews emotion lexicon negation aspect".split(),
]


def document_of(*sentences, id="d"):
    return Record(id, [("", list(sentences))]).document()


def synthetic_rows(count, seed=0):
    """Small papers on one of three subjects, whose summary is the sentences that say "we propose"."""
    draw = random.Random(seed)
    for number in range(count):
        subject = SUBJECTS[number % 3]
        openings = [
            "We propose a",
            *draw.choices(["Others used the", "It has a", "There is some"], k=draw.randint(8, 14)),
        ]
        draw.shuffle(openings)
        text = [f"{opening} {' '.join(draw.choices(subject, k=6))}." for opening in openings]
        sections = [
            {"heading": "Introduction", "text": text[:4]},
            {"heading": "Conclusion", "text": text[4:]},
        ]
        summary = [" ".join(one.split()[:6]) + " here." for one in text if one.startswith("We")]
        yield {"id": f"{seed}-{number}", "title": subject[0], "sections": sections, "summary": summary}


def run(*command, cwd=ROOT, check=True, **variables):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(command, cwd=cwd, env=os.environ | {"PATH": path} | variables, capture_output=True, text=True)
    done.output = done.stdout + done.stderr
    assert not check or done.returncode == 0, done.output[-4000:]
    return done


def write_jsonl(path, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path


def prepared(source, folder, **settings):
    from extsum.corpora.prepare import prepare
    from extsum.corpora.settings import CorpusSettings, PrepareSettings

    splitting = PrepareSettings(shard_size=5, split_seed=0, validation_share=0.2, test_share=0.2)
    return prepare(CorpusSettings.parse({"path": str(source), "words": 10, **settings}), splitting, folder, workers=1)


@pytest.fixture(scope="session")
def params():
    from extsum.pipeline.params import read_params

    return read_params(ROOT / "params.yaml")


@pytest.fixture(scope="session")
def corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    for seed, (split, count) in enumerate({"train": 23, "validation": 6, "test": 7}.items()):
        write_jsonl(folder / "source" / f"{split}.jsonl", synthetic_rows(count, seed))
    return prepared(folder / "source", folder / "prepared")


@pytest.fixture(scope="session")
def tiny_models(tmp_path_factory):
    """Randomly initialised transformers with a 32-token limit, as folders that load like hub models."""
    import torch
    import transformers as hf

    words = [word for subject in SUBJECTS for word in subject] + "we propose a the it has . key finding".split()
    vocabulary = {token: at for at, token in enumerate(["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words])}
    size = {
        "vocab_size": len(vocabulary),
        "hidden_size": 16,
        "num_hidden_layers": 1,
        "num_attention_heads": 2,
        "intermediate_size": 16,
    }
    torch.manual_seed(0)
    models = {
        "bert": hf.BertForPreTraining(hf.BertConfig(max_position_embeddings=32, initializer_range=0.5, **size)),
        "headless": hf.BertModel(hf.BertConfig(max_position_embeddings=32, **size)),
        "longformer": hf.LongformerModel(
            hf.LongformerConfig(max_position_embeddings=33, attention_window=8, pad_token_id=0, **size)
        ),
    }
    folder = tmp_path_factory.mktemp("models")
    for name, model in models.items():
        model.save_pretrained(folder / name)
        hf.BertTokenizer(vocab=vocabulary).save_pretrained(folder / name)
    return {name: str(folder / name) for name in models}
