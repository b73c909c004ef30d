# Any image will do that has Open MPI, OpenSSH, and a user 1000 whose home is /home/mpiuser.
apiVersion: trainer.kubeflow.org/v1alpha1
kind: ClusterTrainingRuntime
metadata:
  name: mpi-distributed
  labels:
    trainer.kubeflow.org/framework: mpi
  annotations:
    ebb.dev/restricted-user: "1000"  # only in a namespace that enforces Pod Security `restricted`
spec:
  mlPolicy:
    numNodes: 1
    mpi:
      sshAuthMountPath: /home/mpiuser/.ssh
      runLauncherAsNode: true
  template:
    spec:
      successPolicy:
        operator: All
        targetReplicatedJobs: [launcher]
      replicatedJobs:
        - name: node
          template:
            spec:
              backoffLimit: 0
              template:
                spec:
                  restartPolicy: Never
                  terminationGracePeriodSeconds: 5
                  securityContext: {runAsUser: 1000, fsGroup: 1000}
                  containers:
                    - name: node
                      image: ghcr.io/kubeflow/trainer/deepspeed-runtime
                      # A session would otherwise get sshd's own PATH, and miss the image's Python or MPI.
                      command:
                        - /bin/sh
                        - -c
                        - exec "$@" -o "SetEnv \"PATH=$PATH\" \"LD_LIBRARY_PATH=$LD_LIBRARY_PATH\""
                        - sh
                      args:
                        - /usr/sbin/sshd
                        - -De
                        - -f/dev/null
                        - -p2222
                        - -oHostKey=/home/mpiuser/.ssh/id_rsa
                        - -oAuthorizedKeysFile=/home/mpiuser/.ssh/authorized_keys  # under another runAsUser too
                        - -oPasswordAuthentication=no
                        - -oPidFile=none
                        - -oStrictModes=no  # a Secret's directory is writable by its group
                      readinessProbe:
                        tcpSocket: {port: 2222}
                        periodSeconds: 2
                      terminationMessagePolicy: FallbackToLogsOnError
        - name: launcher
          dependsOn:
            - {name: node, status: Ready}
          template:
            metadata:
              labels:
                trainer.kubeflow.org/trainjob-ancestor-step: trainer
            spec:
              backoffLimit: 0
              template:
                spec:
                  restartPolicy: Never
                  securityContext: {runAsUser: 1000, fsGroup: 1000}
                  containers:
                    - name: node
                      image: ghcr.io/kubeflow/trainer/deepspeed-runtime
                      env:
                        - name: OMPI_MCA_plm_rsh_agent
                          value: >-
                            ssh -p 2222 -i /home/mpiuser/.ssh/id_rsa
                            -oStrictHostKeyChecking=no -oUserKnownHostsFile=/dev/null -oLogLevel=ERROR
                      terminationMessagePolicy: FallbackToLogsOnError
