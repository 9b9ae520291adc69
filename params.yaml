# The settings of every stage; each section is named after its stage and its notebook.
# A profile in profiles/ overrides some of them. An unknown name or a wrong type stops the run.

# Add a corpus by adding an entry; docs/corpora.md lists the keys.
corpora:
  aclsum:
    reader: aclsum
    download: aclsum            # fetched into `path` if that is missing
    path: data/raw/aclsum
    words: 140                  # the budget at which all systems are compared
    quote: true                 # reports may show its text
    source: ACLSum (Takeshita et al. 2024), whose authors had people mark the sentences; papers from the ACL Anthology

compute:
  device: auto                  # auto, cpu or cuda
  precision: auto               # of training: auto (bfloat16 on a GPU), float32 or bfloat16
  processes: 1                  # on each machine, usually one a GPU; above 1, training runs under torchrun
  torchrun: []                  # torchrun's own options, for several machines
  launcher: []                  # a command to put before torchrun, such as [srun]
  checkpoint_seconds: 30        # the most training that an interruption can lose

prepare:
  shard_size: 50                # documents a file: the unit of memory, of parallel work and of resuming
  split_seed: 0                 # these three split a corpus that has no splits of its own
  validation_share: 0.1
  test_share: 0.1

embed:
  model: sentence-transformers/all-MiniLM-L6-v2
  precision: auto               # auto (bfloat16 where the hardware has it), float32 or bfloat16
  splits: [train, validation, test]

topics:
  count: 50                     # K
  vocabulary: 1500
  min_documents: 4              # a word must be in this many training documents,
  max_document_share: 0.7       # and in at most this share of them
  hidden: 100
  dropout: 0.2
  passage_sentences: 25         # also learn from sections, cut to this length; null for whole documents only
  lda_iterations: 25
  sample_bags: 5000             # the most bags that LDA and the NPMI statistics hold in memory
  seed: 0
  schedule: {epochs: 100, batch_size: 128, learning_rate: 0.005}

train:
  defaults:
    encoder: vectors            # vectors (the embed stage's), transformer or gru
    transformer: sentence-transformers/all-MiniLM-L6-v2
    finetune: true
    encoder_learning_rate: 2.0e-5
    encoder_warmup_steps: 10
    gradient_checkpointing: false  # recompute the transformer's activations, to save memory
    gru_width: 128
    gru_embedding: 64
    gru_vocabulary: 10000
    topics: ntm                 # ntm, ntm-as-printed, lda or none
    layers: 2
    sentence_heads: 6           # sentence nodes are sentence_heads x head_width wide,
    topic_heads: 4              # and topic nodes topic_heads x head_width
    head_width: 16
    residual: true              # the paper has none, and without one all sentences score alike
    positions: true             # add sentence positions, as BERTSUM does
    tanh: outside               # of the sum over neighbours; the paper prints it inside
    dropout: 0.1
    backend: auto               # dgl, dense, or auto: DGL where it is installed and the device is the CPU
    topic_loss_weight: 0.85     # lambda
    topic_learning_rate: 5.0e-4
    filters: [unreadable, restating, dangling]  # sentences to demote; trigram is BERTSUM's blocking
    seed: 0
    schedule: {epochs: 20, patience: 4, batch_size: 8, accumulation: 1, learning_rate: 0.001, clip: 5.0}
  models:                       # each is a stage and a row, and overrides the defaults
    graphsum: {}
    graphsum-gru: {encoder: gru, backend: dense, schedule: {learning_rate: 0.003, patience: 2}}

ablations:
  seeds: 3                      # runs of each variant, and of the full model
  seeds_by_corpus: {}           # exceptions, such as {arxiv: 1}
  variants:                     # each overrides train.models.graphsum
    graphsum-no-ntm: {topics: none}
    graphsum-no-gat: {layers: 0}
    graphsum-lda: {topics: lda}
    graphsum-as-printed: {topics: ntm-as-printed, residual: false, positions: false, tanh: inside}

categories:
  path: data/raw/categories     # arXiv metadata, a file or a folder; while empty, the categories' names stand in
  count: 100                    # the commonest categories, counting cross-listings
  papers: 8000                  # the size of the seeded sample
  held_out: 0.1                 # its share for validation, and as much again for the test
  finetune: null                # a hub model to fine-tune; null fits a head on the embed stage's encoder
  dropout: 0.05                 # of the fine-tuned model
  warmup_steps: 0
  seed: 0
  schedule: {epochs: 30, patience: 3, batch_size: 64, learning_rate: 0.001}

bottleneck:
  search_documents: 20          # test documents for the systems that run BERT; null for all
  method:
    keyphrases: 10
    rake: filtered              # or stock
    scoring: sum                # of cosines, as in the paper's text, or plogp, as in its Eq. 4
    alpha: 1.0                  # the weight of the category view
    beta: 1.0                   # the weight of the keyphrase view
    min_words: 6                # shorter and longer sentences are demoted
    max_words: 79
    filters: [unreadable, restating]
    candidates: null            # the paper keeps 50; null keeps candidate_ratio times the summary's sentences
    candidate_ratio: 2.0
    nsp_model: google-bert/bert-base-uncased
    nsp_precision: auto
    greedy_window: 3            # how many candidates ahead a step may go
    beam_window: 4              # null is unbounded, as in the paper
    beam_starts: 5
    beam_width: 5

baselines:
  hiporank:
    end_weight: 1.0             # alpha: above 1, starts matter more than ends
    inward_weight: 0.0          # lambda 1: the weight of edges that point away from a boundary
    section_weight: 1.0         # mu 1: similarity to other sections, against that within a section

terms:
  prior:                        # termprior; these constants were set on validation documents
    floor: 0.2                  # a paper's sentence weighs floor + exp(-x / opening)
    opening: 0.12               #   + exp((x - 1) / closing), at relative position x
    closing: 0.1
    news_opening: 4.0           # a news story's weighs 1 / (1 + sentence / news_opening)^2
    own_work: 2.0               # the factor for "we", "our", "this" or "here" among the first six words
    claim: 2.0                  # the factor for "propose", "show", "results" and the like among the first eight
    citation: 0.35              # the factor for a sentence that cites
    title_bonus: 1.0            # added to the rate of a term in the title
    decoder: {bigram_weight: 1.5, sentence_cost: 2.0, dangling_discount: 0.05, filters: [unreadable, restating, dangling]}
  network:                      # termgraph
    width: 64
    gates: 16                   # soft counts that the sentences send to each term
    embedding: 16
    embedded_stems: 4000        # the commonest stems have an embedding,
    known_stems: 20000          # and these have a document frequency
    bigram_buckets: 16384       # hashed embeddings of common bigrams
    rounds: 2                   # of messages
    term_nodes: true
    structure: true             # read the title and the headings
    word_dropout: 0.2
    structure_dropout: 0.15     # the share of training documents read with no title and no headings
    muon: false                 # train the hidden matrices with Muon, at twice the rate; it pays with more data
    marks: true                 # also learn the marked aspects, where the training documents have them
    seed: 0
    schedule: {epochs: 4, batch_size: 2, learning_rate: 0.004, decay: true, clip: 500.0}
  selection:                    # changing these retrains nothing
    cover: true                 # false ranks sentences by their own scores
    sentence_weight: 0.1        # how much a sentence's own score adds to its gain
    aspect_weight: 12.0         # the worth, in terms, of stating the challenge, the approach or the outcome
    decoder:
      bigram_weight: 2.0
      sentence_cost: 2.0        # in words, added to each sentence's length when gain is divided by it
      dangling_discount: 0.05   # off the gain of a sentence that opens with "These", "However" and the like
      filters: [unreadable, restating, dangling]
  start: null                   # a model to fine-tune: a folder, or "shipped"

pool:                           # the training data of termgraph-pooled; with none, the shipped model is used
  shard_size: 10                # small, so that every few steps mix the corpora
  corpora: {}                   # name: {path, repeats, train_files}; the rest comes from `corpora`, less limits

pooled:
  network:                      # overrides terms.network
    muon: true
    word_dropout: 0.25
    structure_dropout: 0.35
    schedule: {epochs: 2, batch_size: 8, learning_rate: 0.003}

anatomy:                        # why termgraph works, on the first corpus that can be trained on
  seeds: 2
  documents: 200                # the most test documents to use
  training_shares: [0.25, 0.5]
  budget_factors: [0.5, 1.0, 2.0]

evaluate:
  sentences: 10                 # the second budget, that of Ju et al.'s Table 1

positions:
  documents: 3                  # test documents on which to run the paper's own, slow search
  search: {candidates: 50, beam_window: null}

study:
  documents: 20                 # Ju et al. rate 50; at most bottleneck.search_documents
  systems: [oracle, ib-keywords, ib-beam, ib-greedy]
  seed: 0
