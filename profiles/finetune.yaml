# Fine-tunes MiniLM in the paper's [CLS] form on ACLSum. Run only its stage:
#   make repro PROFILE=finetune STAGE=train@aclsum-graphsum-finetuned
train:
  models:
    graphsum-finetuned:
      encoder: transformer
      head_width: 64            # 6 x 64 is MiniLM's own width
      backend: dense
      gradient_checkpointing: true
      schedule: {epochs: 3, batch_size: 4, accumulation: 4}
