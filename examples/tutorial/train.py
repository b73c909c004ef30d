"""Fine-tunes ./pythia-14m to name the greater of two numbers, and has each checkpoint evaluated meanwhile."""

import itertools
import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer, logging

import ebb

client = ebb.Client()


def submit(checkpoint: Path) -> None:
    """Uploads the folder and makes a job. It does not wait for the job."""
    client.evaluate(
        checkpoint,
        name=checkpoint.name,
        tasks=["everyday_facts", "greater"],
        tasks_dir="tasks",
        model_args={"dtype": "float32"},
        batch_size=16,
        log_samples=True,
    )


logging.disable_progress_bar()
torch.manual_seed(0)
tokenizer = AutoTokenizer.from_pretrained("pythia-14m")
model = AutoModelForCausalLM.from_pretrained("pythia-14m", dtype=torch.float32)
for embeddings in (model.get_input_embeddings(), model.get_output_embeddings()):
    embeddings.requires_grad_(False)
optimizer = torch.optim.AdamW([each for each in model.parameters() if each.requires_grad], lr=1e-4)

lines = Path("tasks/greater.jsonl").read_text().splitlines()
unseen = {(row["a"], row["b"]) for row in map(json.loads, lines)}
pairs = [pair for pair in itertools.permutations(range(20), 2) if pair not in unseen]
texts = [f"The greater of {a} and {b} is {max(a, b)}" for a, b in pairs]
tokens = tokenizer(texts, return_tensors="pt").input_ids

# In a thread, neither an upload nor its failure holds the training up.
uploader, submissions = ThreadPoolExecutor(1), {}
for epoch in (1, 2):
    for batch in tokens[torch.randperm(len(tokens))[:160]].split(16):
        logits = model(batch[:, :-1], logits_to_keep=1).logits
        loss = torch.nn.functional.cross_entropy(logits[:, -1], batch[:, -1])
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
    print(f"epoch {epoch}: loss {loss.item():.3f}")

    checkpoint = Path("checkpoints", f"epoch-{epoch}")
    model.save_pretrained(checkpoint)
    tokenizer.save_pretrained(checkpoint)
    submissions[checkpoint.name] = uploader.submit(submit, checkpoint)

for name, submission in submissions.items():
    print(f"{name}: {submission.exception() or 'submitted'}")
