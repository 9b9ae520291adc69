"""Figures quoted from the two papers: ROUGE-1 and ROUGE-2 F1 on the full test sets. None is ours."""

Quoted = dict[str, dict[str, tuple[float, float]]]  # corpus -> system -> scores

# Cui et al. 2020, Tables 2 and 3
CUI: Quoted = {
    "cnndm": {
        "oracle": (55.61, 32.84),
        "lead-3": (40.42, 17.62),
        "BERTSUM": (43.25, 20.24),
        "DISCOBERT": (43.77, 20.85),
        "graphsum-gru": (41.93, 19.15),
        "graphsum": (44.02, 20.81),
    },
    "nyt": {
        "oracle": (64.22, 44.57),
        "lead-3": (41.80, 22.60),
        "DISCOBERT": (50.00, 30.38),
        "graphsum-gru": (47.90, 28.51),
        "graphsum": (50.04, 30.41),
    },
    "arxiv": {
        "oracle": (53.88, 23.05),
        "sumbasic": (29.47, 6.95),
        "lexrank": (33.85, 10.73),
        "lsa": (29.91, 7.42),
        "SummaRuNNer": (42.91, 16.65),
        "graphsum-gru": (44.71, 18.84),
        "graphsum": (46.05, 19.97),
    },
    "pubmed": {
        "oracle": (55.05, 27.48),
        "sumbasic": (37.15, 11.36),
        "lexrank": (39.19, 13.89),
        "lsa": (33.89, 9.93),
        "SummaRuNNer": (43.89, 18.78),
        "graphsum-gru": (46.13, 20.91),
        "graphsum": (48.85, 21.76),
    },
}

# Ju et al. 2021, Table 1, at ten sentences
_JU_COLUMNS = ("arxiv", "pubmed", "cord19")
_JU_ROWS = {
    "oracle": ((42.37, 19.23), (48.10, 26.71), (44.61, 23.02)),
    "lead-3": ((25.68, 5.92), (26.71, 8.78), (20.88, 6.29)),
    "lsa": ((32.55, 7.54), (34.60, 10.07), (30.18, 7.12)),
    "sumbasic": ((30.48, 6.70), (37.76, 11.68), (30.46, 7.61)),
    "textrank": ((31.34, 8.68), (33.12, 11.84), (27.76, 8.60)),
    "SciSummPip": ((30.97, 10.13), (36.30, 11.96), (29.87, 8.27)),
    "ib-keywords": ((33.40, 10.33), (36.82, 12.18), (31.61, 8.75)),
    "ib-greedy": ((32.13, 9.57), (36.19, 13.19), (33.00, 9.87)),
    "ib-beam": ((33.64, 9.96), (36.55, 13.36), (33.04, 9.96)),
    "ib-multiview": ((32.66, 9.05), (36.20, 12.98), (32.11, 9.32)),
}
JU: Quoted = {corpus: {system: row[at] for system, row in _JU_ROWS.items()} for at, corpus in enumerate(_JU_COLUMNS)}

# Training, validation and test documents: Cui et al., Table 1, and Ju et al., Table 2
SIZES = {
    "cnndm": "287,227 / 13,368 / 11,490",
    "nyt": "96,834 / 4,000 / 3,452",
    "arxiv": "203,037 / 6,436 / 6,440",
    "pubmed": "119,924 / 6,633 / 6,658",
    "cord19": "– / – / 5,178",
}
