# A stage, its notebook and its section of params.yaml share one name. A notebook is given only
# the settings that its stage lists, and a test checks that `deps` covers all that it imports.
stages:
  # Refuses bad settings and missing inputs before any work, and downloads the public corpora.
  check:
    cmd: python lib/stage.py check
    params:
      - params.yaml:
    outs:
      - data/checked:
          cache: false

  prepare:
    foreach: ${corpora}
    do:
      cmd: python lib/stage.py prepare ${key}
      deps:
        - notebooks/01-prepare.ipynb
        - data/checked
        - ${item.path}
        - lib/extsum/corpora
        - lib/extsum/document.py
        - lib/extsum/errors.py
        - lib/extsum/evaluation/oracle.py
        - lib/extsum/evaluation/rouge.py
        - lib/extsum/evaluation/subsequence.py
        - lib/extsum/pipeline/notebook.py
        - lib/extsum/progress.py
        - lib/extsum/readers/jsonl.py
        - lib/extsum/readers/record.py
        - lib/extsum/readers/s2orc.py
        - lib/extsum/readers/xml.py
        - lib/extsum/report/corpus.py
        - lib/extsum/report/display.py
        - lib/extsum/report/theme.py
        - lib/extsum/settings.py
        - lib/extsum/storage.py
        - lib/extsum/summary.py
        - lib/extsum/text/highlight.py
        - lib/extsum/text/sentences.py
        - lib/extsum/text/tokens.py
      params:
        - corpora.${key}
        - prepare
      outs:
        - data/prepare/${key}
        - data/notebooks/prepare-${key}.ipynb

  embed:
    foreach: ${corpora}
    do:
      cmd: python lib/stage.py embed ${key}
      deps:
        - notebooks/02-embed.ipynb
        - data/prepare/${key}
        - lib/extsum/corpora/settings.py
        - lib/extsum/corpora/store.py
        - lib/extsum/devices.py
        - lib/extsum/document.py
        - lib/extsum/encoders
        - lib/extsum/errors.py
        - lib/extsum/fingerprint.py
        - lib/extsum/pipeline/embed.py
        - lib/extsum/pipeline/notebook.py
        - lib/extsum/pipeline/predictions.py
        - lib/extsum/pipeline/shards.py
        - lib/extsum/progress.py
        - lib/extsum/readers/jsonl.py
        - lib/extsum/readers/record.py
        - lib/extsum/report/corpus.py
        - lib/extsum/report/display.py
        - lib/extsum/report/theme.py
        - lib/extsum/settings.py
        - lib/extsum/storage.py
        - lib/extsum/summary.py
        - lib/extsum/text/highlight.py
        - lib/extsum/text/sentences.py
        - lib/extsum/text/tokens.py
        - lib/extsum/training/settings.py
      params:
        - compute
        - embed
      outs:
        - data/embed/${key}
        - data/notebooks/embed-${key}.ipynb

  topics:
    foreach: ${corpora}
    do:
      cmd: python lib/stage.py topics ${key}
      deps:
        - notebooks/03-topics.ipynb
        - data/prepare/${key}
        - lib/extsum/corpora/settings.py
        - lib/extsum/corpora/store.py
        - lib/extsum/devices.py
        - lib/extsum/document.py
        - lib/extsum/errors.py
        - lib/extsum/evaluation/intervals.py
        - lib/extsum/fingerprint.py
        - lib/extsum/graphsum/bags.py
        - lib/extsum/graphsum/coherence.py
        - lib/extsum/graphsum/lda.py
        - lib/extsum/graphsum/ntm.py
        - lib/extsum/graphsum/pretraining.py
        - lib/extsum/graphsum/settings.py
        - lib/extsum/graphsum/topics.py
        - lib/extsum/pipeline/notebook.py
        - lib/extsum/pipeline/predictions.py
        - lib/extsum/pipeline/shards.py
        - lib/extsum/pipeline/topics.py
        - lib/extsum/progress.py
        - lib/extsum/readers/jsonl.py
        - lib/extsum/readers/record.py
        - lib/extsum/report/display.py
        - lib/extsum/report/learning.py
        - lib/extsum/report/theme.py
        - lib/extsum/schedule.py
        - lib/extsum/settings.py
        - lib/extsum/storage.py
        - lib/extsum/summary.py
        - lib/extsum/text
        - lib/extsum/training
      params:
        - compute
        - topics
      outs:
        - data/topics/${key}
        - data/notebooks/topics-${key}.ipynb

  train:
    matrix:
      corpus: ${corpora}
      model: ${train.models}
    cmd: python lib/stage.py train ${item.corpus} ${item.model}
    deps:
      - notebooks/04-train.ipynb
      - data/prepare/${item.corpus}
      - data/embed/${item.corpus}
      - data/topics/${item.corpus}
      - lib/extsum/corpora/settings.py
      - lib/extsum/corpora/store.py
      - lib/extsum/devices.py
      - lib/extsum/document.py
      - lib/extsum/encoders
      - lib/extsum/errors.py
      - lib/extsum/evaluation/intervals.py
      - lib/extsum/evaluation/rouge.py
      - lib/extsum/evaluation/subsequence.py
      - lib/extsum/fingerprint.py
      - lib/extsum/graphsum
      - lib/extsum/pipeline/notebook.py
      - lib/extsum/pipeline/predictions.py
      - lib/extsum/pipeline/shards.py
      - lib/extsum/pipeline/train.py
      - lib/extsum/progress.py
      - lib/extsum/readers/jsonl.py
      - lib/extsum/readers/record.py
      - lib/extsum/report/display.py
      - lib/extsum/report/learning.py
      - lib/extsum/report/theme.py
      - lib/extsum/schedule.py
      - lib/extsum/settings.py
      - lib/extsum/storage.py
      - lib/extsum/summary.py
      - lib/extsum/text
      - lib/extsum/training
    params:
      - corpora.${item.corpus}
      - compute
      - train.defaults
      - train.models.${item.model}
    outs:
      - data/train/${item.corpus}/${item.model}
      - data/predictions/${item.corpus}/${item.model}
      - data/notebooks/train-${item.corpus}-${item.model}.ipynb

  ablations:
    foreach: ${corpora}
    do:
      cmd: python lib/stage.py ablations ${key}
      deps:
        - notebooks/05-ablations.ipynb
        - data/prepare/${key}
        - data/embed/${key}
        - data/topics/${key}
        - lib/extsum/corpora/settings.py
        - lib/extsum/corpora/store.py
        - lib/extsum/devices.py
        - lib/extsum/document.py
        - lib/extsum/encoders
        - lib/extsum/errors.py
        - lib/extsum/evaluation/intervals.py
        - lib/extsum/evaluation/rouge.py
        - lib/extsum/evaluation/subsequence.py
        - lib/extsum/fingerprint.py
        - lib/extsum/graphsum
        - lib/extsum/pipeline/notebook.py
        - lib/extsum/pipeline/parallel.py
        - lib/extsum/pipeline/predictions.py
        - lib/extsum/pipeline/scores.py
        - lib/extsum/pipeline/shards.py
        - lib/extsum/pipeline/train.py
        - lib/extsum/progress.py
        - lib/extsum/readers/jsonl.py
        - lib/extsum/readers/record.py
        - lib/extsum/report/display.py
        - lib/extsum/report/learning.py
        - lib/extsum/report/scores.py
        - lib/extsum/report/theme.py
        - lib/extsum/schedule.py
        - lib/extsum/settings.py
        - lib/extsum/storage.py
        - lib/extsum/summary.py
        - lib/extsum/text
        - lib/extsum/training
      params:
        - corpora.${key}
        - compute
        - train.defaults
        - train.models.graphsum
        - ablations
      outs:
        - data/ablations/${key}
        - data/predictions/${key}/ablations
        - data/notebooks/ablations-${key}.ipynb

  topical:
    foreach: ${corpora}
    do:
      cmd: python lib/stage.py topical ${key}
      deps:
        - notebooks/06-topical.ipynb
        - data/prepare/${key}
        - data/embed/${key}
        - data/topics/${key}
        - data/train/${key}/graphsum
        - lib/extsum/corpora/settings.py
        - lib/extsum/corpora/store.py
        - lib/extsum/devices.py
        - lib/extsum/document.py
        - lib/extsum/encoders
        - lib/extsum/errors.py
        - lib/extsum/evaluation/intervals.py
        - lib/extsum/fingerprint.py
        - lib/extsum/graphsum
        - lib/extsum/pipeline/notebook.py
        - lib/extsum/pipeline/predictions.py
        - lib/extsum/pipeline/shards.py
        - lib/extsum/pipeline/topical.py
        - lib/extsum/pipeline/topics.py
        - lib/extsum/progress.py
        - lib/extsum/readers/jsonl.py
        - lib/extsum/readers/record.py
        - lib/extsum/report/display.py
        - lib/extsum/report/learning.py
        - lib/extsum/report/theme.py
        - lib/extsum/schedule.py
        - lib/extsum/settings.py
        - lib/extsum/storage.py
        - lib/extsum/summary.py
        - lib/extsum/text
        - lib/extsum/training
      params:
        - corpora.${key}
        - compute
        - topics
      outs:
        - data/topical/${key}
        - data/notebooks/topical-${key}.ipynb

  categories:
    cmd: python lib/stage.py categories
    deps:
      - notebooks/07-categories.ipynb
      - data/checked
      - ${categories.path}
      - lib/extsum/bottleneck/classifier.py
      - lib/extsum/bottleneck/settings.py
      - lib/extsum/bottleneck/taxonomy.py
      - lib/extsum/bottleneck/training.py
      - lib/extsum/corpora/files.py
      - lib/extsum/corpora/settings.py
      - lib/extsum/corpora/store.py
      - lib/extsum/devices.py
      - lib/extsum/document.py
      - lib/extsum/encoders
      - lib/extsum/errors.py
      - lib/extsum/evaluation/intervals.py
      - lib/extsum/fingerprint.py
      - lib/extsum/pipeline/embed.py
      - lib/extsum/pipeline/notebook.py
      - lib/extsum/pipeline/shards.py
      - lib/extsum/progress.py
      - lib/extsum/readers/jsonl.py
      - lib/extsum/readers/record.py
      - lib/extsum/report/display.py
      - lib/extsum/report/learning.py
      - lib/extsum/report/theme.py
      - lib/extsum/schedule.py
      - lib/extsum/settings.py
      - lib/extsum/storage.py
      - lib/extsum/summary.py
      - lib/extsum/text
      - lib/extsum/training
    params:
      - compute
      - embed
      - categories
    outs:
      - data/categories
      - data/notebooks/categories.ipynb

  bottleneck:
    foreach: ${corpora}
    do:
      cmd: python lib/stage.py bottleneck ${key}
      deps:
        - notebooks/08-bottleneck.ipynb
        - data/prepare/${key}
        - data/embed/${key}
        - data/categories
        - lib/extsum/bottleneck
        - lib/extsum/corpora/settings.py
        - lib/extsum/corpora/store.py
        - lib/extsum/devices.py
        - lib/extsum/document.py
        - lib/extsum/encoders
        - lib/extsum/errors.py
        - lib/extsum/fingerprint.py
        - lib/extsum/pipeline/bottleneck.py
        - lib/extsum/pipeline/notebook.py
        - lib/extsum/pipeline/predictions.py
        - lib/extsum/pipeline/shards.py
        - lib/extsum/pipeline/systems.py
        - lib/extsum/progress.py
        - lib/extsum/readers/jsonl.py
        - lib/extsum/readers/record.py
        - lib/extsum/report/display.py
        - lib/extsum/schedule.py
        - lib/extsum/settings.py
        - lib/extsum/storage.py
        - lib/extsum/summary.py
        - lib/extsum/text
      params:
        - corpora.${key}
        - compute
        - bottleneck
        - evaluate
      outs:
        - data/predictions/${key}/bottleneck
        - data/notebooks/bottleneck-${key}.ipynb

  baselines:
    foreach: ${corpora}
    do:
      cmd: python lib/stage.py baselines ${key}
      deps:
        - notebooks/09-baselines.ipynb
        - data/prepare/${key}
        - data/embed/${key}
        - methods
        - lib/extsum/baselines
        - lib/extsum/corpora/settings.py
        - lib/extsum/corpora/store.py
        - lib/extsum/devices.py
        - lib/extsum/document.py
        - lib/extsum/encoders
        - lib/extsum/errors.py
        - lib/extsum/fingerprint.py
        - lib/extsum/pipeline/baselines.py
        - lib/extsum/pipeline/notebook.py
        - lib/extsum/pipeline/predictions.py
        - lib/extsum/pipeline/shards.py
        - lib/extsum/pipeline/systems.py
        - lib/extsum/progress.py
        - lib/extsum/readers/jsonl.py
        - lib/extsum/readers/record.py
        - lib/extsum/report/display.py
        - lib/extsum/settings.py
        - lib/extsum/storage.py
        - lib/extsum/summary.py
        - lib/extsum/text
      params:
        - corpora.${key}
        - baselines
        - evaluate
      outs:
        - data/predictions/${key}/baselines
        - data/notebooks/baselines-${key}.ipynb

  pool:
    foreach: ${pool.corpora}
    do:
      cmd: python lib/stage.py pool ${key}
      deps:
        - notebooks/10-pool.ipynb
        - data/checked
        - ${item.path}
        - lib/extsum/corpora
        - lib/extsum/document.py
        - lib/extsum/errors.py
        - lib/extsum/evaluation/oracle.py
        - lib/extsum/evaluation/rouge.py
        - lib/extsum/evaluation/subsequence.py
        - lib/extsum/pipeline/notebook.py
        - lib/extsum/progress.py
        - lib/extsum/readers/jsonl.py
        - lib/extsum/readers/record.py
        - lib/extsum/readers/s2orc.py
        - lib/extsum/readers/xml.py
        - lib/extsum/report/corpus.py
        - lib/extsum/report/display.py
        - lib/extsum/report/theme.py
        - lib/extsum/settings.py
        - lib/extsum/storage.py
        - lib/extsum/text/sentences.py
        - lib/extsum/text/tokens.py
      params:
        - corpora.${key}
        - prepare
        - pool.shard_size
        - pool.corpora.${key}
      outs:
        - data/pool/${key}
        - data/notebooks/pool-${key}.ipynb

  pooled:
    cmd: python lib/stage.py pooled
    deps:
      - notebooks/11-pooled.ipynb
      - data/checked
      - data/pool
      - lib/extsum/terms
      - lib/extsum/corpora/settings.py
      - lib/extsum/corpora/store.py
      - lib/extsum/devices.py
      - lib/extsum/document.py
      - lib/extsum/errors.py
      - lib/extsum/evaluation/intervals.py
      - lib/extsum/evaluation/positions.py
      - lib/extsum/evaluation/rouge.py
      - lib/extsum/evaluation/subsequence.py
      - lib/extsum/fingerprint.py
      - lib/extsum/pipeline/notebook.py
      - lib/extsum/pipeline/terms.py
      - lib/extsum/progress.py
      - lib/extsum/readers/jsonl.py
      - lib/extsum/readers/record.py
      - lib/extsum/report/display.py
      - lib/extsum/report/learning.py
      - lib/extsum/report/theme.py
      - lib/extsum/schedule.py
      - lib/extsum/settings.py
      - lib/extsum/storage.py
      - lib/extsum/summary.py
      - lib/extsum/text
      - lib/extsum/training
    params:
      - corpora
      - compute
      - pool.corpora
      - terms.network
      - terms.selection
      - pooled
    outs:
      - data/pooled
      - data/notebooks/pooled.ipynb

  terms:
    foreach: ${corpora}
    do:
      cmd: python lib/stage.py terms ${key}
      deps:
        - notebooks/12-terms.ipynb
        - data/prepare/${key}
        - data/pooled
        - lib/extsum/corpora/settings.py
        - lib/extsum/corpora/store.py
        - lib/extsum/devices.py
        - lib/extsum/document.py
        - lib/extsum/errors.py
        - lib/extsum/evaluation/intervals.py
        - lib/extsum/evaluation/positions.py
        - lib/extsum/evaluation/rouge.py
        - lib/extsum/evaluation/subsequence.py
        - lib/extsum/fingerprint.py
        - lib/extsum/pipeline/notebook.py
        - lib/extsum/pipeline/predictions.py
        - lib/extsum/pipeline/shards.py
        - lib/extsum/pipeline/terms.py
        - lib/extsum/progress.py
        - lib/extsum/readers/jsonl.py
        - lib/extsum/readers/record.py
        - lib/extsum/report/display.py
        - lib/extsum/report/learning.py
        - lib/extsum/report/theme.py
        - lib/extsum/schedule.py
        - lib/extsum/settings.py
        - lib/extsum/storage.py
        - lib/extsum/summary.py
        - lib/extsum/terms
        - lib/extsum/text
        - lib/extsum/training
      params:
        - corpora.${key}
        - compute
        - terms
      outs:
        - data/terms/${key}
        - data/predictions/${key}/terms
        - data/notebooks/terms-${key}.ipynb

  anatomy:
    cmd: python lib/stage.py anatomy
    deps:
      - notebooks/13-anatomy.ipynb
      - data/prepare
      - data/embed
      - data/train
      - data/terms
      - data/pooled
      - lib/extsum/baselines
      - lib/extsum/bottleneck
      - lib/extsum/corpora/settings.py
      - lib/extsum/corpora/store.py
      - lib/extsum/devices.py
      - lib/extsum/document.py
      - lib/extsum/encoders
      - lib/extsum/errors.py
      - lib/extsum/evaluation/intervals.py
      - lib/extsum/evaluation/positions.py
      - lib/extsum/evaluation/rouge.py
      - lib/extsum/evaluation/subsequence.py
      - lib/extsum/fingerprint.py
      - lib/extsum/graphsum
      - lib/extsum/pipeline/anatomy.py
      - lib/extsum/pipeline/baselines.py
      - lib/extsum/pipeline/bottleneck.py
      - lib/extsum/pipeline/notebook.py
      - lib/extsum/pipeline/parallel.py
      - lib/extsum/pipeline/predictions.py
      - lib/extsum/pipeline/shards.py
      - lib/extsum/pipeline/terms.py
      - lib/extsum/progress.py
      - lib/extsum/readers/jsonl.py
      - lib/extsum/readers/record.py
      - lib/extsum/report/display.py
      - lib/extsum/report/scores.py
      - lib/extsum/report/terms.py
      - lib/extsum/report/theme.py
      - lib/extsum/schedule.py
      - lib/extsum/settings.py
      - lib/extsum/storage.py
      - lib/extsum/summary.py
      - lib/extsum/terms
      - lib/extsum/text
      - lib/extsum/training
    params:
      - corpora
      - compute
      - bottleneck.method
      - baselines
      - terms
      - anatomy
    outs:
      - data/anatomy
      - data/notebooks/anatomy.ipynb

  evaluate:
    foreach: ${corpora}
    do:
      cmd: python lib/stage.py evaluate ${key}
      deps:
        - notebooks/14-evaluate.ipynb
        - data/prepare/${key}
        - data/predictions/${key}
        - lib/extsum/corpora/settings.py
        - lib/extsum/corpora/store.py
        - lib/extsum/devices.py
        - lib/extsum/document.py
        - lib/extsum/errors.py
        - lib/extsum/evaluation/intervals.py
        - lib/extsum/evaluation/rouge.py
        - lib/extsum/evaluation/subsequence.py
        - lib/extsum/fingerprint.py
        - lib/extsum/pipeline/notebook.py
        - lib/extsum/pipeline/predictions.py
        - lib/extsum/pipeline/scores.py
        - lib/extsum/pipeline/shards.py
        - lib/extsum/pipeline/systems.py
        - lib/extsum/progress.py
        - lib/extsum/readers/jsonl.py
        - lib/extsum/readers/record.py
        - lib/extsum/report/display.py
        - lib/extsum/report/scores.py
        - lib/extsum/report/theme.py
        - lib/extsum/settings.py
        - lib/extsum/storage.py
        - lib/extsum/summary.py
        - lib/extsum/text/highlight.py
        - lib/extsum/text/sentences.py
        - lib/extsum/text/tokens.py
      params:
        - corpora.${key}
        - train.models
        - ablations.variants
        - evaluate
      outs:
        - data/evaluate/${key}
        - data/notebooks/evaluate-${key}.ipynb

  positions:
    foreach: ${corpora}
    do:
      cmd: python lib/stage.py positions ${key}
      deps:
        - notebooks/15-positions.ipynb
        - data/prepare/${key}
        - data/embed/${key}
        - data/predictions/${key}
        - lib/extsum/bottleneck
        - lib/extsum/corpora/settings.py
        - lib/extsum/corpora/store.py
        - lib/extsum/devices.py
        - lib/extsum/document.py
        - lib/extsum/encoders
        - lib/extsum/errors.py
        - lib/extsum/evaluation/intervals.py
        - lib/extsum/evaluation/positions.py
        - lib/extsum/fingerprint.py
        - lib/extsum/pipeline/bottleneck.py
        - lib/extsum/pipeline/notebook.py
        - lib/extsum/pipeline/positions.py
        - lib/extsum/pipeline/predictions.py
        - lib/extsum/pipeline/shards.py
        - lib/extsum/pipeline/systems.py
        - lib/extsum/progress.py
        - lib/extsum/readers/jsonl.py
        - lib/extsum/readers/record.py
        - lib/extsum/report/display.py
        - lib/extsum/report/positions.py
        - lib/extsum/report/theme.py
        - lib/extsum/schedule.py
        - lib/extsum/settings.py
        - lib/extsum/storage.py
        - lib/extsum/summary.py
        - lib/extsum/text
      params:
        - compute
        - train.models
        - ablations.variants
        - bottleneck.method
        - evaluate
        - positions
      outs:
        - data/positions/${key}
        - data/notebooks/positions-${key}.ipynb

  study:
    foreach: ${corpora}
    do:
      cmd: python lib/stage.py study ${key}
      deps:
        - notebooks/16-study.ipynb
        - data/prepare/${key}
        - data/predictions/${key}
        - study/ratings
        - lib/extsum/corpora/files.py
        - lib/extsum/corpora/settings.py
        - lib/extsum/corpora/store.py
        - lib/extsum/devices.py
        - lib/extsum/document.py
        - lib/extsum/errors.py
        - lib/extsum/evaluation/intervals.py
        - lib/extsum/evaluation/ratings.py
        - lib/extsum/fingerprint.py
        - lib/extsum/pipeline/notebook.py
        - lib/extsum/pipeline/predictions.py
        - lib/extsum/pipeline/shards.py
        - lib/extsum/pipeline/study.py
        - lib/extsum/progress.py
        - lib/extsum/readers/jsonl.py
        - lib/extsum/readers/record.py
        - lib/extsum/report/display.py
        - lib/extsum/report/ratings.py
        - lib/extsum/settings.py
        - lib/extsum/storage.py
        - lib/extsum/summary.py
        - lib/extsum/text/highlight.py
        - lib/extsum/text/sentences.py
      params:
        - study
      outs:
        - data/study/${key}
        - data/notebooks/study-${key}.ipynb

  report:
    cmd: python lib/stage.py report
    deps:
      - notebooks/17-report.ipynb
      - data/prepare
      - data/topics
      - data/train
      - data/ablations
      - data/topical
      - data/categories
      - data/terms
      - data/anatomy
      - data/predictions
      - data/evaluate
      - data/positions
      - data/study
      - lib/extsum/corpora/settings.py
      - lib/extsum/corpora/store.py
      - lib/extsum/devices.py
      - lib/extsum/document.py
      - lib/extsum/errors.py
      - lib/extsum/evaluation
      - lib/extsum/fingerprint.py
      - lib/extsum/pipeline/notebook.py
      - lib/extsum/pipeline/predictions.py
      - lib/extsum/pipeline/results.py
      - lib/extsum/pipeline/scores.py
      - lib/extsum/pipeline/shards.py
      - lib/extsum/progress.py
      - lib/extsum/readers/jsonl.py
      - lib/extsum/readers/record.py
      - lib/extsum/report
      - lib/extsum/settings.py
      - lib/extsum/storage.py
      - lib/extsum/summary.py
      - lib/extsum/text/highlight.py
      - lib/extsum/text/sentences.py
      - lib/extsum/text/tokens.py
    params:
      - corpora
      - embed.model
      - train
      - ablations.variants
      - bottleneck.method.nsp_model
      - terms.network.marks
      - evaluate
    outs:
      - data/report
      - data/notebooks/report.ipynb

  # The only stage that renders. Committed files make poor outputs, so it declares just the metrics.
  publish:
    cmd: python lib/stage.py publish
    deps:
      - data/notebooks
      - data/report
      - lib/extsum/pipeline/publish.py
      - lib/extsum/report
    metrics:
      - reports/metrics.json:
          cache: false

plots:
  - reports/curves:
      x: epoch
      y: loss
      title: Training loss
