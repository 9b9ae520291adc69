"""The Python functions and the command line, as a user meets them."""

import json
import os
import signal
import sys
from importlib.resources import files
from subprocess import PIPE

import psutil
import pytest
from conftest import run, synthetic_rows, write_jsonl

import extsum
from extsum import batch, cli
from extsum.document import Budget
from extsum.methods import METHODS

NO_DOWNLOAD = ["termgraph", "termprior", "lead", "lexrank", "textrank", "lsa", "sumbasic"]
PAPER = files("aclsum") / "dataset/paper_jsons/D14-1082.json"
TEXT = "We propose a parser for long papers. It reads each page in one pass. The parser is twice as fast as others."


@pytest.fixture
def command(monkeypatch, capsys):
    def command(*arguments):
        monkeypatch.setattr(sys, "argv", ["extsum", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            cli.main()
        return stopped.value.code, *capsys.readouterr()

    return command


def test_a_text_a_path_and_a_document_give_the_same_summary(tmp_path):
    (tmp_path / "my paper.txt").write_text(TEXT)
    sources = [TEXT, tmp_path / "my paper.txt", str(tmp_path / "my paper.txt"), extsum.read(TEXT)]
    (summary,) = {str(extsum.summarize(source, sentences=2)) for source in sources}
    assert len(summary.splitlines()) == 2


def test_a_real_paper_gets_a_summary_of_the_length_asked_and_its_evidence():
    summary = extsum.summarize(PAPER)
    assert 180 <= summary.words <= 220
    assert "dependency parser" in str(summary)
    assert summary.indices == sorted(summary.indices)
    assert summary.evidence.word_weights["parser"] > 0.8
    assert "Shading: the predicted probability" in summary.highlight()


@pytest.mark.parametrize("method", NO_DOWNLOAD)
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (TEXT.upper(), 3),
        ("no punctuation at all in this text", 1),
        ("Word.", 1),
        (f"A{' very' * 600} long one. A short one.", 2),
        ("It works well. " * 30 + "It is fast.", 2),
        ("?! ... 42", 2),
    ],
    ids=["capitals", "unpunctuated", "one word", "long sentence", "repeats", "symbols"],
)
def test_odd_text_with_a_budget_larger_than_itself(method, text, expected):
    assert len(extsum.summarize(text, method, words=5000).indices) == expected
    assert len(extsum.summarize(text, method, words=1).indices) == 1


@pytest.mark.parametrize("method", ["termgraph", "termprior"])
def test_the_last_paragraph_of_a_long_paper_can_be_chosen(method):
    filler = " ".join(f"Sample {at} was stored in freezer {at % 7} until batch {at * 3} arrived." for at in range(900))
    finding = "In conclusion, we show that our vaccine protects mice against lethal influenza infection."
    assert finding in extsum.summarize(f"A vaccine protects mice\n\n{filler}\n\n{finding}", method, words=40).sentences


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--words", "0"], "words must be a whole number of at least 1"),
        (["--sentences", "-2"], "sentences must be"),
        (["--words", "5", "--sentences", "2"], "not both"),
        (["--method", "best"], "there is no method 'best'; the methods are termgraph"),
        (["--method", "graphsum"], "run the pipeline"),
        (["--model", "nowhere"], "is not a termgraph model folder"),
        (["--method", "lead", "--model", "."], "takes no model"),
    ],
)
def test_a_bad_option_gets_one_line(command, arguments, message):
    status, out, _ = command("summarize", PAPER, *arguments)
    assert message in status
    assert "\n" not in status + out


def test_a_mistyped_path_is_not_summarized_as_text():
    with pytest.raises(extsum.ExtsumError, match="no such file"):
        extsum.summarize("my papr.pdf")


def test_a_quadratic_method_refuses_a_book():
    with pytest.raises(extsum.ExtsumError, match="2,001 sentences, and the limit of lexrank is 2,000"):
        extsum.summarize("It goes on. " * 2001, "lexrank")


def test_a_batch_streams():
    def sources():
        yield TEXT
        raise AssertionError("read too early")

    assert next(extsum.summarize_many(sources(), "lead", sentences=1)).indices == [0]


def test_a_bad_file_is_reported_and_the_rest_finish(command, tmp_path):
    (tmp_path / "a.pdf").write_text("<script>broken")
    (tmp_path / "b.md").write_text("# <script>x</script>\n## Results\nA <script>alert(1)</script> tag stays text.")
    write_jsonl(tmp_path / "c.jsonl", [{"id": "bad"}, {"id": "good", "text": ["One. Two", "Three."], "summary": 5}])
    status, out, err = command("summarize", tmp_path, "--format", "json")
    assert status == 1
    assert json.loads(out.splitlines()[1]) == {"id": "good", "indices": [0, 1], "sentences": ["One. Two", "Three."]}
    assert "a.pdf is not a readable PDF" in err
    assert "c.jsonl, line 1" in err

    _, page, _ = command("summarize", tmp_path, "--format", "html")
    assert "<script" not in page
    assert "&lt;/script&gt; tag stays text. <small>Results</small>" in page
    assert "a.pdf is not a readable PDF" in page.split("Not summarized")[1]


def test_a_large_batch_is_shared_out_and_keeps_its_order_and_its_errors(command, tmp_path, monkeypatch):
    write_jsonl(tmp_path / "a.jsonl", [*synthetic_rows(9), {"id": "bad"}, *synthetic_rows(9, seed=1)])
    (tmp_path / "b.jsonl").touch()
    (tmp_path / "c.txt").write_text(TEXT)
    alone = command("summarize", tmp_path, "--format", "html", "--jobs", "1")
    assert alone[1].count("<section>") == 20
    monkeypatch.setattr(batch, "_SECONDS_ALONE", 0)
    assert command("summarize", tmp_path, "--format", "html", "--jobs", "2") == alone

    workers = batch.Batch("lead", None, Budget(9), lambda summary: str(os.getpid())).run([tmp_path], None, 2)
    assert list(workers).count(str(os.getpid())) == 1


@pytest.mark.parametrize("how", ["terminate", "interrupt", "close the pipe"])
def test_a_stopped_batch_leaves_no_worker_and_no_noise(tmp_path, how):
    write_jsonl(tmp_path / "many.jsonl", synthetic_rows(5000))
    script = "import extsum.batch, extsum.cli; extsum.batch._SECONDS_ALONE = 0; extsum.cli.main()"
    command = [sys.executable, "-c", script, "summarize", tmp_path, "--format", "json", "--jobs", "2"]
    with psutil.Popen(command, stdout=PIPE, stderr=PIPE, start_new_session=True) as process:
        assert all(process.stdout.readline() for _ in range(5))
        workers = process.children()
        stops = {"terminate": process.terminate, "interrupt": lambda: os.killpg(process.pid, signal.SIGINT)}
        stops.get(how, process.stdout.close)()
        errors = process.communicate(timeout=60)[1]  # returns once every worker has closed the stream too
    assert len(workers) >= 2
    assert errors.strip() == b""


@pytest.mark.parametrize("method", NO_DOWNLOAD)
def test_a_method_with_no_transformer_imports_no_torch(method):
    script = f"import extsum, sys; extsum.summarize({TEXT!r}, {method!r}); print(*sys.modules)"
    assert {"torch", "transformers"}.isdisjoint(run(sys.executable, "-c", script).stdout.split())


def test_standard_input_in_the_c_locale(tmp_path):
    (tmp_path / "in").write_text("A naïve “parser”.", encoding="utf-8")
    hostile = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert (
        run("sh", "-c", "extsum summarize --method lead < in", cwd=tmp_path, **hostile).stdout == "A naïve “parser”.\n"
    )


def test_the_hash_seed_changes_nothing():
    script = f"import extsum; print([extsum.summarize({str(PAPER)!r}, name).indices for name in {NO_DOWNLOAD}])"
    expected = [extsum.summarize(PAPER, name).indices for name in NO_DOWNLOAD]
    assert json.loads(run(sys.executable, "-c", script, PYTHONHASHSEED="123").stdout) == expected


def test_help_lists_the_methods_and_loads_no_model():
    done = run(sys.executable, "-X", "importtime", "-c", "import extsum.cli; extsum.cli.main()", "summarize", "--help")
    assert "--sentences" in done.stdout
    assert " torch" not in done.stderr
    assert len(METHODS) == 19


def test_evaluate_pairs_a_callable_or_a_file_with_our_methods(command, tmp_path):
    rows = list(synthetic_rows(10))
    corpus = write_jsonl(tmp_path / "test.jsonl", rows)
    perfect = write_jsonl(tmp_path / "mine.jsonl", [{"id": row["id"], "summary": row["summary"]} for row in rows[::-1]])
    result = extsum.evaluate(perfect, corpus, "lead", words=9)
    assert result.mean("mine").mean == 100
    assert result.lead_over("lead").sign == 1
    assert extsum.evaluate(lambda document: document.texts[0], tmp_path, ["lead"], words=9).lead_over("lead").high == 0
    assert "mine minus termgraph" in command("evaluate", perfect, corpus)[1]

    write_jsonl(perfect, [{"id": row["id"], "summary": "x"} for row in rows[2:]])
    with pytest.raises(extsum.ExtsumError, match="no summary of 2 of the 10 documents, first '0-0'"):
        extsum.evaluate(perfect, corpus)


def test_init_never_overwrites(command, tmp_path):
    (tmp_path / "params.yaml").write_text("mine")
    assert "params.yaml exists" in command("init", tmp_path)[0]
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
