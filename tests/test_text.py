import textwrap

import pytest
from conftest import document_of
from hypothesis import given
from hypothesis import strategies as st

from extsum.baselines.lead import Lead
from extsum.document import Budget
from extsum.errors import ExtsumError
from extsum.readers.record import Record
from extsum.report.comparison import compare_choices
from extsum.summary import Evidence, Summary
from extsum.text.faults import fault
from extsum.text.selection import fill, restating, sharing_a_trigram, unreadable
from extsum.text.sentences import split_sentences
from extsum.text.tokens import words


@pytest.mark.parametrize(
    "marked",
    [
        "We use tools, e.g. BERT and i.e. Models.|They work.",
        "Smith et al. (2019) show this in Fig. 3 and Eq. (2).|It has ca. 40 items, p < 0.05.|He agreed.",
        "He said “this is good.”|Then he left.",
        "See Sec. 4 vs. Tab. 2.|E. coli grows.|mRNA decays.",
        "It was shown by Li et al.|The rest is new.",
        "As in (Li et al., 2010) .|We did it [1] .|Next one.[2]|And more.",
        "The U.S. Army met J. R. Smith.|The answer is no.|Dr. Who came.",
        "1. First we parse.|Is it right?|Yes!",
        "THIS IS ONE.|THIS IS FIG. 3 OF TWO.|END.",
        "the dog ran , e.g. , fast .|mr. smith left at 3.5 pm .|he said `` fine . ''|he left .",
        "no punctuation at all",
    ],
)
def test_sentences_split_where_a_reader_would(marked):
    assert split_sentences(marked.replace("|", " ")) == marked.split("|")


def test_wrapping_and_odd_spaces_change_nothing():
    text = "We parse long papers in Fig. 3 with care. " * 6 + "It works."
    wrapped = textwrap.fill(text, 72).replace("\n", "\r\n").replace("Fig. ", "Fig.\u00a0")
    assert split_sentences(wrapped) == split_sentences(text)
    assert split_sentences("A heading\r\n\r\nIts text.") == ["A heading", "Its text."]


@given(st.text(alphabet='aB1.?! \n"”()[]', max_size=60))
def test_splitting_loses_no_text(text):
    assert " ".join(split_sentences(text)).split() == text.split()


def test_every_form_of_a_text_has_the_same_words():
    plain = words("The ﬁrst model (ours) isn’t “big”.")
    assert plain == ["the", "first", "model", "ours", "isn", "t", "big"]
    assert words("the first model @xmath12 -LRB- ours -rrb- isn 't `` big '' @xcite .") == plain


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("We propose a parser that runs in linear time.", None),
        ("mRNA levels rose in all of the treated mice (Fig. 2).", None),
        ("where n is the length of the input sentence.", "fragment"),
        ("Our three main contributions are the following ones:", "fragment"),
        ("Figure 2: The accuracy of each model on the test set.", "caption"),
        ("Let x = y + 1 and z = f ( x ) , w = 2 , v = 3 be all the terms.", "debris"),
        ("Section 3 describes the model and how it is trained.", "signpost"),
        ("Table 2 shows the results of all the systems.", "signpost"),
        ("The copyright holder for this preprint is the author.", "boilerplate"),
        ("The Building Blocks of a Pegylated Therapeutic.", "heading"),
        ("2. Showing how a joint model outperforms the separate ones.", "fragment"),
        ("The idea is to combine 1 https://example.org/code a classifier with a generator.", "debris"),
        ("The problem is to find a good subset of , which covers the events.", "debris"),
    ],
)
def test_faults(sentence, expected):
    assert fault(sentence) == expected


def test_lower_cased_text_may_lack_a_full_stop_but_not_its_ending():
    whole = "the decline in insulin was steady in all of the patients irrespective of their age and weight"
    assert fault(whole, cased=False) is None
    assert fault(f"{whole} . in conclusion", cased=False) == fault(f"{whole} of the", cased=False) == "fragment"


@given(st.text(alphabet="aB1_-é² .@\n", max_size=30))
def test_words_do_not_depend_on_whether_the_rest_is_ascii(text):
    assert words(f"{text} é") == [*words(text), "é"]


def sized(*lengths):
    return document_of(*(" ".join([f"w{at}"] * length) for at, length in enumerate(lengths)))


@pytest.mark.parametrize(
    ("lengths", "budget", "expected"),
    [
        ((10, 10, 10), Budget(24), [0, 1]),
        ((10, 10, 10), Budget(26), [0, 1, 2]),
        ((50, 10), Budget(1), [0]),
        ((5, 600, 10, 5), Budget(20), [0, 2, 3]),
        ((10, 10), Budget(500), [0, 1]),
        ((1, 1, 1), Budget(2, "sentences"), [0, 1]),
    ],
)
def test_a_budget_takes_the_closest_whole_sentences(lengths, budget, expected):
    assert fill(sized(*lengths), range(len(lengths)), budget) == expected


@given(st.lists(st.integers(1, 30), min_size=1, max_size=12), st.integers(1, 15))
def test_filters_demote_but_a_sentence_budget_is_still_met(lengths, count):
    chosen = fill(sized(*lengths), range(len(lengths)), Budget(count, "sentences"), [lambda index, _: index % 2 == 0])
    assert len(chosen) == min(count, len(lengths))
    assert count > len(lengths) // 2 or all(index % 2 for index in chosen)


@pytest.mark.parametrize(
    ("make_filter", "second"),
    [
        (unreadable, "Section 2 describes our experiments with the new corpus."),
        (restating, "Our neural parser handles long German sentences."),
        (sharing_a_trigram, "Nobody expected that the neural parser would run on phones."),
    ],
)
def test_each_filter_passes_over_its_kind(make_filter, second):
    document = document_of(
        "The neural parser handles long German sentences well.",
        second,
        "Training takes one hour on a single laptop.",
    )
    assert fill(document, range(3), Budget(2, "sentences"), [make_filter(document)]) == [0, 2]


def test_a_repeated_sentence_is_chosen_once():
    document = document_of("It works.", "IT WORKS!", "It is fast.")
    assert fill(document, range(3), Budget(100)) == Lead().read(document)(Budget(100)).indices == [0, 2]


@pytest.mark.parametrize("size", [0, -3, 2.5, True])
def test_a_bad_budget_is_refused(size):
    with pytest.raises(ExtsumError, match="at least 1"):
        Budget(size)


def test_document_text_stays_text_in_html():
    attack = "<script>alert(1)</script>"
    document = Record("d", [(attack, [attack, "Other."])], attack).document()
    summary = Summary(document, [0], Evidence(attack, [1, 0], {"script": 1.0}))
    for html in (
        summary._repr_html_(),
        summary.highlight(),
        compare_choices(document, [attack], {attack: [0]}),
    ):
        assert "<script" not in html
        assert "&lt;" in html
