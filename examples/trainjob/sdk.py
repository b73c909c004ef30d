"""Train through the Kubeflow SDK (`pip install kubeflow`), which needs no change for Ebb."""

from kubeflow.trainer import CustomTrainer, TrainerClient


def add_ranks():
    import torch
    import torch.distributed as dist

    dist.init_process_group("gloo")
    total = torch.tensor(dist.get_rank() + 1)
    dist.all_reduce(total)
    print(f"{dist.get_world_size()} ranks add up to {total.item()}")
    dist.destroy_process_group()


if __name__ == "__main__":
    client = TrainerClient()
    name = client.train(trainer=CustomTrainer(func=add_ranks, num_nodes=2))
    client.wait_for_job_status(name)
    print(*client.get_job_logs(name), sep="\n")
    client.delete_job(name)
