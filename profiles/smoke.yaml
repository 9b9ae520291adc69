# Every stage on a few real papers, to check the plumbing. Its scores mean nothing.
corpora:
  aclsum:
    limits: {train: 8, validation: 3, test: 4}
prepare:
  shard_size: 4
topics:
  count: 5
  vocabulary: 200
  min_documents: 2
  hidden: 16
  lda_iterations: 3
  schedule: {epochs: 3}
train:
  defaults:
    head_width: 4
    gru_width: 16
    gru_embedding: 8
    gru_vocabulary: 500
    schedule: {epochs: 2, batch_size: 4}
ablations:
  seeds: 2
bottleneck:
  search_documents: 2
terms:
  network:
    schedule: {epochs: 2}
anatomy:
  seeds: 1
  training_shares: [0.5]
evaluate:
  sentences: 3
positions:
  documents: 1
  search: {candidates: 8}
study:
  documents: 2
