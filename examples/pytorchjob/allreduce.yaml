# A master and a worker add up their ranks. torchrun finds its peers through the variables that Ebb sets.
apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata:
  name: add-ranks
spec:
  nprocPerNode: "1"
  runPolicy:
    backoffLimit: 2
  pytorchReplicaSpecs:
    Master:
      replicas: 1
      template: &pod
        spec:
          containers:
            - name: pytorch
              image: dev.local/host   # on another cluster, any image with PyTorch
              resources:
                requests: {cpu: 100m, memory: 256Mi}
              command: [torchrun, --no-python, python, -c]
              args:
                - |
                  import torch
                  import torch.distributed as dist

                  dist.init_process_group("gloo")
                  total = torch.tensor(dist.get_rank() + 1)
                  dist.all_reduce(total)
                  print(f"rank {dist.get_rank()} of {dist.get_world_size()}: the sum is {total}")
                  dist.destroy_process_group()
    Worker:
      replicas: 1
      template: *pod
