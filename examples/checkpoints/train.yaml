# Two ranks train for half a minute. Evict either pod at any time: the next attempt goes on from a checkpoint,
# and prints the same digest of its weights as an undisturbed run.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: checkpoints
spec:
  accessModes: [ReadWriteOnce]   # only rank 0 mounts it
  resources: {requests: {storage: 100Mi}}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: resumable
data:
  train.py: |
    import hashlib, os, signal, sys, time
    from pathlib import Path

    # The handler only takes note: in the middle of a step there is nothing consistent to save.
    signals = []
    signal.signal(signal.SIGTERM, lambda number, frame: signals.append(number))

    import torch
    import torch.distributed as dist
    from tqdm import tqdm

    STEPS = 300
    dist.init_process_group("gloo")
    rank, ranks = dist.get_rank(), dist.get_world_size()
    torch.manual_seed(0)
    model = torch.nn.Sequential(torch.nn.Linear(2, 16), torch.nn.Tanh(), torch.nn.Linear(16, 1))
    optimizer = torch.optim.Adam(model.parameters(), lr=0.02)

    # Attempts of one run share the file. A new run, or another job of this name, starts afresh.
    path = Path(f"/checkpoints/{os.getenv('JOB_UID')}-{os.getenv('RUN')}.pt")
    found = [torch.load(path) if rank == 0 and path.exists() else None]
    dist.broadcast_object_list(found)
    first = 0
    if state := found[0]:
        first = state["step"]
        model.load_state_dict(state["model"])
        optimizer.load_state_dict(state["optimizer"])
        print(f"resuming at step {first}")

    def save(step):
        """A kill at any moment leaves the last checkpoint or this one, whole."""
        if rank == 0:
            with open(path.with_suffix(".part"), "wb") as part:
                torch.save({"step": step, "model": model.state_dict(), "optimizer": optimizer.state_dict()}, part)
                part.flush()
                os.fsync(part.fileno())
            os.replace(part.name, path)
            print(f"saved step {step}")
        dist.barrier()

    bar = tqdm(range(first, STEPS), initial=first, total=STEPS, mininterval=1, disable=rank != 0)
    for step in bar:
        # One rank gets SIGTERM first. All must stop before the same step.
        stop = torch.tensor(len(signals))
        dist.all_reduce(stop)
        if stop or step % 100 == 0:   # a node that dies sends no signal
            save(step)
        if stop:
            sys.exit(143)

        # A batch depends only on the step and the rank, so a resumed run sees the same data.
        torch.manual_seed(step * ranks + rank)
        x = torch.randn(64, 2)
        loss = torch.nn.functional.mse_loss(model(x), x[:, :1] * x[:, 1:])
        optimizer.zero_grad()
        loss.backward()
        for weight in model.parameters():
            dist.all_reduce(weight.grad)
            weight.grad /= ranks
        optimizer.step()
        bar.set_postfix(loss=loss.item(), refresh=False)
        time.sleep(0.1)   # time to evict it

    save(STEPS)
    weights = str([weight.tolist() for weight in model.parameters()])
    print("weights:", hashlib.sha256(weights.encode()).hexdigest())
    dist.destroy_process_group()
---
apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata:
  name: resumable
spec:
  pytorchReplicaSpecs:
    Master:
      restartPolicy: Never
      template:
        spec:
          terminationGracePeriodSeconds: 60   # for one step and one save
          containers:
            - &main
              name: pytorch
              image: dev.local/host   # on another cluster, any image with PyTorch and tqdm
              command: [python, /code/train.py]   # a shell in between would not pass SIGTERM on
              resources:
                requests: {cpu: 100m, memory: 512Mi}
              env:
                - {name: TQDM_POSITION, value: "-1"}   # each redraw reaches the log at once
                - name: JOB_UID
                  valueFrom: {fieldRef: {fieldPath: "metadata.labels['ebb.dev/job-uid']"}}
                - name: RUN
                  valueFrom: {fieldRef: {fieldPath: "metadata.annotations['ebb.dev/run-number']"}}
              volumeMounts:
                - &code-mount {name: code, mountPath: /code}
                - {name: checkpoints, mountPath: /checkpoints}
          volumes:
            - &code {name: code, configMap: {name: resumable}}
            - {name: checkpoints, persistentVolumeClaim: {claimName: checkpoints}}
    Worker:
      replicas: 1
      restartPolicy: Never
      template:
        spec:
          containers:
            - <<: *main
              volumeMounts: [*code-mount]
          volumes: [*code]
