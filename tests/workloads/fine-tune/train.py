"""Fine-tunes a small public model with Hugging Face's Trainer, to tell praise from blame."""

import argparse

from huggingface_hub import hf_hub_download
from transformers import AutoModelForSequenceClassification, AutoTokenizer, Trainer, TrainingArguments

parser = argparse.ArgumentParser()
parser.add_argument("--model", default="sentence-transformers/all-MiniLM-L6-v2")
parser.add_argument("--steps", type=int, required=True)
args = parser.parse_args()

print("found", hf_hub_download(args.model, "vocab.txt"))
tokenizer = AutoTokenizer.from_pretrained(args.model)
model = AutoModelForSequenceClassification.from_pretrained(args.model, num_labels=2)
rows = [{**tokenizer(f"that was {word}"), "label": label} for label, word in enumerate(["bad", "good"])] * 8
settings = TrainingArguments("tuned", max_steps=args.steps, logging_steps=1, report_to="tensorboard", save_only_model=True)
Trainer(model, settings, train_dataset=rows).train()
