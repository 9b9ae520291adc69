# ACLSum and samples of five more corpora, which you supply: docs/corpora.md says where they came from.
corpora:
  scisummnet:
    path: data/external/scisummnet
    words: 130
    limits: {train: 200}
    source: ScisummNet (Yasunaga et al. 2019), with abstracts as references, without ACLSum's papers, and with our own split
  pubmed:
    path: data/external/pubmed
    words: 200
    published_as: pubmed
    source: PubMed (Cohan et al. 2018), a small sample of each official split that is not a random one
  arxiv:
    path: data/external/arxiv
    words: 170
    published_as: arxiv
    source: arXiv (Cohan et al. 2018), a small sample of each official split that is not a random one
  cord19:
    path: data/external/cord19
    words: 230
    limits: {train: 300, validation: 100}
    published_as: cord19
    source: CORD-19 (Wang et al. 2020), PDF parses from 2020, with our own split and not that of Ju et al
  cnndm:
    path: data/external/cnndm
    words: 70
    limits: {train: 400, validation: 150}
    published_as: cnndm
    source: CNN/DailyMail (Hermann et al. 2015; See et al. 2017), samples of the official splits, of which train and validation are CNN only
ablations:
  seeds: 1
  seeds_by_corpus: {aclsum: 3, pubmed: 3, cnndm: 3}
categories:
  path: data/external/arxiv_categories.jsonl.gz
bottleneck:
  search_documents: 30
pool:
  corpora:
    aclsum: {path: data/raw/aclsum, repeats: 2}
    scisummnet: {path: data/external/scisummnet, repeats: 2}
    pubmed: {path: data/external/pubmed, repeats: 2}
    arxiv: {path: data/external/arxiv, repeats: 2}
    cord19: {path: data/external/cord19, train_files: ["extra-*.jsonl.gz"]}
    cnndm: {path: data/external/cnndm}
positions:
  documents: 2
