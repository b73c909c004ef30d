# Trains a tiny language model to name the greater of two numbers, then scores it with lm-eval on pairs that
# it has not seen. A guess scores 0.5. It needs no download: ebb run -f train-then-evaluate.yaml
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: greater
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 100Mi}}
---
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata:
  name: learn-greater
spec:
  runtimeRef:
    name: torch-distributed
  runtimePatches:
    - manager: example.com/pipeline
      trainingRuntimeSpec:
        template:
          spec:
            replicatedJobs:
              - name: node
                template:
                  spec:
                    template:
                      spec:
                        volumes:
                          - name: output
                            persistentVolumeClaim: {claimName: greater}
                        containers:
                          - name: node
                            volumeMounts:
                              - {name: output, mountPath: /output}
  trainer:
    image: dev.local/host  # elsewhere, any image with PyTorch and transformers
    env:
      - {name: OMP_NUM_THREADS, value: "1"}
    command: [python, -c]
    args:
      - |
        import itertools, json, pathlib, random

        import torch
        from tokenizers import Tokenizer, models, pre_tokenizers
        from transformers import GPT2Config, GPT2LMHeadModel, PreTrainedTokenizerFast

        torch.manual_seed(0)
        pairs = list(itertools.permutations(range(20), 2))
        random.Random(0).shuffle(pairs)
        unseen, seen = pairs[:40], pairs[40:]

        words = Tokenizer(models.WordLevel({str(word): n for n, word in enumerate([*range(20), "=", "."])}))
        words.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
        tokenizer = PreTrainedTokenizerFast(tokenizer_object=words, eos_token=".")
        tokens = tokenizer([f"{a} {b} = {max(a, b)}" for a, b in seen], return_tensors="pt").input_ids

        size = {"vocab_size": 22, "n_positions": 8, "n_embd": 32, "n_layer": 1, "n_head": 4}
        model = GPT2LMHeadModel(GPT2Config(**size, bos_token_id=21, eos_token_id=21)).eval()  # no dropout
        optimizer = torch.optim.AdamW(model.parameters(), lr=3e-3)
        for step in range(1, 151):
            loss = torch.nn.functional.cross_entropy(model(tokens[:, :-1]).logits[:, -1], tokens[:, -1])
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
            if step % 30 == 0:
                print(f"step {step}: loss {loss.item():.3f}", flush=True)

        model.save_pretrained("/output/model")
        tokenizer.save_pretrained("/output/model")
        with open("/output/unseen.jsonl", "w") as file:
            for a, b in unseen:
                print(json.dumps({"text": f"{a} {b} =", "choices": [str(a), str(b)], "answer": int(b > a)}), file=file)
        for path in pathlib.Path("/output/model").iterdir():
            path.chmod(0o644)  # the evaluation runs under another user id
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: greater-task
data:
  greater.yaml: |
    task: greater
    dataset_path: json
    dataset_kwargs:
      data_files:
        test: /trained/unseen.jsonl
    test_split: test
    output_type: multiple_choice
    doc_to_text: text
    doc_to_choice: choices
    doc_to_target: answer
    metric_list:
      - {metric: acc, aggregation: mean, higher_is_better: true}
---
apiVersion: trustyai.opendatahub.io/v1alpha1
kind: LMEvalJob
metadata:
  name: score-greater
  annotations:
    ebb.dev/after: TrainJob/learn-greater
spec:
  model: hf
  modelArgs:
    - {name: pretrained, value: /trained/model}
  taskList:
    taskNames: [greater]
  batchSize: "40"
  pod:
    volumes:
      - name: trained
        persistentVolumeClaim: {claimName: greater, readOnly: true}
      - name: task
        configMap: {name: greater-task}
    container:
      volumeMounts:
        - {name: trained, mountPath: /trained}
        - {name: task, mountPath: /opt/app-root/src/my_tasks}
