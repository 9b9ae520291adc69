# Fine-tunes MiniLM in the paper's [CLS] form for ten steps on whole papers: a demonstration, not a result.
# Run only its stage:  make repro PROFILE=finetune STAGE=train@aclsum-graphsum-finetuned
corpora:
  aclsum:
    limits: {train: 20, validation: 10, test: 4}
compute:
  precision: bfloat16           # use float32 on a processor without bfloat16 instructions
train:
  models:
    graphsum-finetuned:
      encoder: transformer
      head_width: 64            # 6 x 64 is MiniLM's own width
      backend: dense
      schedule: {epochs: 1, batch_size: 2, accumulation: 2}
