# Four ranks on two pods add up their numbers. The launcher is one of the two, and reaches the other over ssh.
# On the local cluster it uses this machine's Open MPI and OpenSSH (`apt install openmpi-bin openssh-server`).
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata:
  name: add-ranks
spec:
  runtimeRef:
    name: mpi-distributed
  trainer:
    numNodes: 2
    numProcPerNode: 2
    env:
      - {name: GREETING, value: hello from}
    command: [mpirun, --bind-to, none, python, -c]
    args:
      - |
        import os
        import socket
        from ctypes import CDLL, RTLD_GLOBAL, byref, c_char, c_int

        mpi = CDLL("libmpi.so.40", RTLD_GLOBAL)
        world, integer, add = (
            byref(c_char.in_dll(mpi, f"ompi_mpi_{name}")) for name in ("comm_world", "int", "op_sum")
        )
        rank, total = c_int(), c_int()
        mpi.MPI_Init(None, None)
        mpi.MPI_Comm_rank(world, byref(rank))
        mpi.MPI_Allreduce(byref(c_int(rank.value + 1)), byref(total), 1, integer, add, world)
        greeting = f"{os.environ['GREETING']} rank {rank.value} on {socket.gethostname()}"
        os.write(1, f"{greeting}: the sum is {total.value}\n".encode())
        mpi.MPI_Finalize()
