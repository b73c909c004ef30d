# Fits a line over two pods. Each rank sees other data, and both end with the same weights.
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata:
  name: fit-line
spec:
  runtimeRef:
    name: torch-distributed
  trainer:
    numNodes: 2
    resourcesPerNode:
      requests: {cpu: 500m, memory: 512Mi}
    command: [torchrun, --no-python, python, -c]
    args:
      - |
        import json

        import torch
        import torch.distributed as dist

        dist.init_process_group("gloo")
        rank = dist.get_rank()
        torch.manual_seed(rank)
        x = torch.randn(256, 2)
        y = x @ torch.tensor([[2.0], [-3.0]]) + 0.5 + 0.05 * torch.randn(256, 1)

        model = torch.nn.Linear(2, 1)
        for weight in model.parameters():
            dist.broadcast(weight.data, src=0)
        losses = []
        for step in range(60):
            model.zero_grad()
            loss = torch.nn.functional.mse_loss(model(x), y)
            loss.backward()
            for weight in model.parameters():
                dist.all_reduce(weight.grad)
                weight.data -= 0.1 * weight.grad / dist.get_world_size()
            losses.append(loss.item())

        weights = [*model.weight[0].tolist(), model.bias.item()]
        print(json.dumps({"rank": rank, "first_loss": losses[0], "last_loss": losses[-1], "weights": weights}))
        dist.barrier()
        dist.destroy_process_group()
