"""What an LMEvalJob's pod runs in Ebb's own image: tasks from git, assets from S3, outputs to a registry."""
