"""Trains a tiny language model with Hugging Face's Trainer, on random tokens.

The Trainer saves sharded checkpoints and rotates them. With --verify, it loads saved folders instead.
"""

import functools
import sys

import torch
from transformers import GPT2Config, GPT2LMHeadModel, HfArgumentParser, Trainer, TrainingArguments

if sys.argv[1] == "--verify":
    for folder in sys.argv[2:]:
        _, found = GPT2LMHeadModel.from_pretrained(folder, output_loading_info=True)
        assert not found["missing_keys"], found
    print("loaded", len(sys.argv) - 2)
    sys.exit()

(arguments,) = HfArgumentParser(TrainingArguments).parse_args_into_dataclasses()
torch.manual_seed(0)
model = GPT2LMHeadModel(GPT2Config(vocab_size=20000, n_positions=32, n_embd=256, n_layer=2, n_head=2))
model.save_pretrained = functools.partial(model.save_pretrained, max_shard_size="3MB")
data = [{"input_ids": row, "labels": row} for row in torch.randint(0, 50, (64, 16))]
trainer = Trainer(model, arguments, train_dataset=data, eval_dataset=data[:8])
trainer.train(resume_from_checkpoint=arguments.resume_from_checkpoint)
trainer.save_model(f"{arguments.output_dir}/final")
print("ended at step", trainer.state.global_step)
