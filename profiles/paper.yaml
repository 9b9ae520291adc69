# The full corpora and the published settings. It needs GPUs; docs/gpus.md has the commands and the costs.
corpora:
  aclsum: null
  cnndm:
    reader: cnndm
    download: cnndm
    path: data/raw/cnndm
    words: 70
    published_as: cnndm
    source: CNN/DailyMail 3.0.0 (Hermann et al. 2015; See et al. 2017)
  nyt:
    reader: nyt
    path: data/external/nyt
    words: 80
    published_as: nyt
    source: The New York Times Annotated Corpus (Sandhaus 2008), cut to NYT50 (Durrett et al. 2016)
  arxiv:
    reader: cohan
    download: arxiv
    path: data/raw/arxiv
    words: 170
    published_as: arxiv
    source: arXiv (Cohan et al. 2018)
  pubmed:
    reader: cohan
    download: pubmed
    path: data/raw/pubmed
    words: 200
    published_as: pubmed
    source: PubMed (Cohan et al. 2018)
  cord19:
    reader: cord19
    download: cord19
    path: data/raw/cord19
    words: 230
    published_as: cord19
    source: CORD-19 (Wang et al. 2020), the release of 2020-06-19, with our own split
compute:
  device: cuda
  checkpoint_seconds: 600
prepare:
  shard_size: 500
embed:
  model: allenai/scibert_scivocab_uncased
  splits: [test]                # the trained models have their own encoders
topics:
  vocabulary: 10000
  min_documents: 20
  passage_sentences: null
  sample_bags: 50000
  schedule: {epochs: 200, learning_rate: 0.001}
train:
  defaults:
    encoder: transformer
    transformer: google-bert/bert-base-uncased
    encoder_warmup_steps: 10000
    gradient_checkpointing: true
    gru_width: 768
    gru_embedding: 300
    gru_vocabulary: 50000
    head_width: 128             # 6 x 128 = 768 for sentences, 4 x 128 = 512 for topics
    schedule: {epochs: 500, patience: 3, batch_size: 8, accumulation: 8}
  models:
    graphsum-gru: {schedule: {learning_rate: 0.001, patience: 3}}
ablations:
  seeds: 1
categories:
  path: data/external/arxiv-metadata-oai-snapshot.json
  papers: 500000
  held_out: 0.02
  finetune: allenai/longformer-large-4096
  warmup_steps: 1000
  schedule: {epochs: 4, patience: null, batch_size: 4, learning_rate: 1.0e-5}
bottleneck:
  search_documents: null
  method:
    filters: []
    candidates: 50
    nsp_model: allenai/scibert_scivocab_uncased
    beam_window: null
terms:
  network:
    muon: true
    schedule: {epochs: 2, batch_size: 8}
anatomy:
  seeds: 1
study:
  documents: 50
