# Four ranks on two workers add up their numbers. The launcher's log ends with "sum of 4 ranks: 10".
# On the local cluster it uses this machine's Open MPI and OpenSSH (`apt install openmpi-bin openssh-server`).
apiVersion: kubeflow.org/v2beta1
kind: MPIJob
metadata:
  name: allreduce
spec:
  slotsPerWorker: 2
  launcherCreationPolicy: WaitForWorkersReady
  sshAuthMountPath: /home/mpiuser/.ssh
  runPolicy:
    cleanPodPolicy: Running
    backoffLimit: 3
  mpiReplicaSpecs:
    Launcher:
      template:
        spec:
          securityContext: {runAsUser: 1000}
          containers:
            - name: launcher
              image: dev.local/host
              env:
                - name: OMPI_MCA_plm_rsh_args
                  value: -p 2222 -o StrictHostKeyChecking=no -o UserKnownHostsFile=/dev/null -o LogLevel=error
              command: [mpirun, -np, "4", --bind-to, none, -x, PATH, python, -c]
              args:
                - |
                  import socket
                  from ctypes import CDLL, RTLD_GLOBAL, byref, c_char, c_int

                  mpi = CDLL("libmpi.so.40", RTLD_GLOBAL)
                  world, integer, add = (
                      byref(c_char.in_dll(mpi, f"ompi_mpi_{name}")) for name in ("comm_world", "int", "op_sum")
                  )
                  rank, size, total = c_int(), c_int(), c_int()
                  mpi.MPI_Init(None, None)
                  mpi.MPI_Comm_rank(world, byref(rank))
                  mpi.MPI_Comm_size(world, byref(size))
                  print(f"rank {rank.value} is on {socket.gethostname()}", flush=True)
                  mpi.MPI_Allreduce(byref(c_int(rank.value + 1)), byref(total), 1, integer, add, world)
                  mpi.MPI_Finalize()
                  if rank.value == 0:
                      print(f"sum of {size.value} ranks: {total.value}")
    Worker:
      replicas: 2
      template:
        spec:
          securityContext: {runAsUser: 1000}
          containers:
            - name: worker
              image: dev.local/host
              # The job's key is the host key too. Kubernetes mounts it in a directory that StrictModes refuses.
              command: [/usr/sbin/sshd, -De, -p, "2222", -h, /home/mpiuser/.ssh/id_rsa]
              args: [-o, StrictModes=no, -o, PidFile=none]
              readinessProbe:
                tcpSocket: {port: 2222}
                periodSeconds: 1
