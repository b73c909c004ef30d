import base64

import pytest
from cryptography.hazmat.primitives import serialization

from ebb.core import apis, objects, settings
from ebb.lifecycle import preview
from tests.support import mpi, upstream
from tests.support.mpi import mpijob, template

T = "training.kubeflow.org/"


def render(job, *others, **values):
    config = apis.CONFIG_MAP.new(
        settings.CONFIG_NAME, data={k.replace("_", "-"): v for k, v in values.items()}
    )
    config["metadata"]["namespace"] = settings.NAMESPACE
    return {objects.title(child): child for child in preview.render(job, [config, *others])}


def launcher_pod(made):
    return made["Job/pi-launcher"]["spec"]["template"]


def env(pod):
    return [(entry["name"], entry["value"]) for entry in pod["spec"]["containers"][0]["env"]]


def upstreams(labels):
    return {key: value for key, value in labels.items() if not key.startswith("ebb.dev/")}


def test_names_and_labels_are_upstreams():
    mine = {"labels": {"team": "a", f"{T}job-role": "boss"}}
    made = render(mpijob(worker=template("worker", metadata=mine), labels={"stays": "on the job"}))
    assert list(made) == [
        *("Service/pi", "ConfigMap/pi-config", "Secret/pi-ssh"),
        *("Pod/pi-worker-0", "Pod/pi-worker-1", "Job/pi-launcher"),
    ]
    assert all(upstreams(objects.labels(c)) == {"app": "pi"} for c in made.values() if c["kind"] != "Pod")
    common = {f"{T}operator-name": "mpi-operator", f"{T}job-name": "pi"}
    worker = made["Pod/pi-worker-1"]
    role = {f"{T}job-role": "worker", f"{T}replica-index": "1"}
    assert upstreams(objects.labels(worker)) == common | role | {"team": "a"}
    assert upstreams(objects.labels(launcher_pod(made))) == common | {f"{T}job-role": "launcher"}
    assert made["Service/pi"]["spec"] == {
        "clusterIP": "None",
        "selector": common,
        "publishNotReadyAddresses": False,
    }
    for pod, name, policy in (
        (worker, "pi-worker-1", "Never"),
        (launcher_pod(made), "pi-launcher", "Never"),
    ):
        assert [pod["spec"][key] for key in ("hostname", "subdomain", "restartPolicy")] == [
            name,
            "pi",
            policy,
        ]
    assert worker["spec"]["containers"][0]["command"] == ["/usr/sbin/sshd", "-De"]


@pytest.mark.parametrize(
    ("implementation", "line", "variables"),
    [
        (
            "OpenMPI",
            "pi-worker-0.pi.default.svc slots=3\n",
            [
                ("OMPI_MCA_orte_keep_fqdn_hostnames", "true"),
                ("OMPI_MCA_orte_default_hostfile", "/etc/mpi/hostfile"),
                ("OMPI_MCA_plm_rsh_args", "-o ConnectionAttempts=10"),
                ("OMPI_MCA_orte_set_default_slots", "3"),
            ],
        ),
        (
            "Intel",
            "pi-worker-0.pi.default.svc:3\n",
            [
                ("I_MPI_HYDRA_HOST_FILE", "/etc/mpi/hostfile"),
                ("I_MPI_HYDRA_BOOTSTRAP_EXEC_EXTRA_ARGS", "-o ConnectionAttempts=10"),
                ("I_MPI_PERHOST", "3"),
            ],
        ),
        (
            "MPICH",
            "pi-worker-0.pi.default.svc:3\n",
            [
                ("HYDRA_HOST_FILE", "/etc/mpi/hostfile"),
                ("HYDRA_LAUNCH_EXTRA_ARGS", "-o ConnectionAttempts=10"),
            ],
        ),
    ],
)
def test_each_implementation_gets_its_hostfile_and_variables(implementation, line, variables):
    made = render(mpijob(workers=1, slotsPerWorker=3, mpiImplementation=implementation))
    assert made["ConfigMap/pi-config"]["data"]["hostfile"] == line
    no_gpus = [("NVIDIA_VISIBLE_DEVICES", ""), ("NVIDIA_DRIVER_CAPABILITIES", "")]
    assert env(launcher_pod(made)) == [("K_MPI_JOB_ROLE", "launcher"), *variables, *no_gpus]
    assert env(made["Pod/pi-worker-0"]) == [("K_MPI_JOB_ROLE", "worker")]


def test_a_launcher_that_is_a_worker_comes_first_and_keeps_its_gpus():
    made = render(mpijob(workers=1, runLauncherAsWorker=True))
    assert made["ConfigMap/pi-config"]["data"] == {
        "hostfile": "pi-launcher.pi.default.svc slots=1\npi-worker-0.pi.default.svc slots=1\n",
        "discover_hosts.sh": "#!/bin/sh\necho pi-launcher.pi.default.svc\n",
    }
    pods = (launcher_pod(made), made["Pod/pi-worker-0"])
    assert [objects.labels(pod)[f"{T}replica-index"] for pod in pods] == ["0", "1"]
    assert made["Service/pi"]["spec"]["publishNotReadyAddresses"]
    assert "NVIDIA_VISIBLE_DEVICES" not in dict(env(pods[0]))


def test_the_users_variables_and_commands_win():
    own = {"env": [{"name": "OMPI_MCA_plm_rsh_args", "value": "-p 2222"}], "args": ["sshd"]}
    made = render(
        mpijob(launcher=template("launcher", container=own), worker=template("worker", container=own))
    )
    assert [value for name, value in env(launcher_pod(made)) if name.endswith("rsh_args")] == ["-p 2222"]
    assert "command" not in made["Pod/pi-worker-0"]["spec"]["containers"][0]


def test_only_the_first_container_gets_variables_and_mounts():
    manifest, sidecar = mpijob(), {"name": "side", "image": "example.com/side"}
    manifest["spec"]["mpiReplicaSpecs"]["Launcher"]["template"]["spec"]["containers"].append(sidecar)
    first, second = launcher_pod(render(manifest))["spec"]["containers"]
    assert [mount["mountPath"] for mount in first["volumeMounts"]] == ["/root/.ssh", "/etc/mpi"]
    assert second == sidecar


@pytest.mark.parametrize(("path", "mode"), [("/root/.ssh", 0o600), ("/home/me/.ssh", None)])
def test_the_key_is_a_p521_pair_mounted_as_ssh_expects(path, mode):
    made = render(mpijob(sshAuthMountPath=path))
    data = {key: base64.b64decode(value) for key, value in made["Secret/pi-ssh"]["data"].items()}
    assert data["ssh-privatekey"].startswith(b"-----BEGIN EC PRIVATE KEY-----")
    private = serialization.load_pem_private_key(data["ssh-privatekey"], None)
    assert private.curve.name == "secp521r1"
    assert serialization.load_ssh_public_key(data["ssh-publickey"]) == private.public_key()
    (volume,) = made["Pod/pi-worker-0"]["spec"]["volumes"]
    assert volume["secret"].get("defaultMode") == mode
    assert [item["path"] for item in volume["secret"]["items"]] == ["id_rsa", "id_rsa.pub", "authorized_keys"]


def test_one_setting_gives_the_domain_of_every_name():
    made = render(
        mpijob(workers=1, worker=template("worker", hostNetwork=True)), cluster_domain="corp.example"
    )
    assert (
        made["ConfigMap/pi-config"]["data"]["hostfile"] == "pi-worker-0.pi.default.svc.corp.example slots=1\n"
    )
    pod = made["Pod/pi-worker-0"]["spec"]
    assert pod["dnsConfig"]["searches"] == ["pi.default.svc.corp.example"]
    assert pod["dnsPolicy"] == "ClusterFirstWithHostNet"


def test_the_limits_reach_the_launcher_but_the_ttl_does_not():
    run = {"backoffLimit": 0, "activeDeadlineSeconds": 60, "ttlSecondsAfterFinished": 5}
    spec = render(mpijob(run=run))["Job/pi-launcher"]["spec"]
    del spec["template"]
    assert spec == {"backoffLimit": 0, "activeDeadlineSeconds": 60, "podReplacementPolicy": "Failed"}


def test_the_host_lists_of_the_largest_job_fit_in_a_config_map():
    manifest = mpijob("x" * 51, workers=2000, slotsPerWorker=2**31 - 1)
    manifest["metadata"]["namespace"] = "n" * 63
    hosts = render(manifest, cluster_domain="d" * 60)[f"ConfigMap/{'x' * 51}-config"]["data"]["hostfile"]
    assert hosts.count("\n") == 2000 and 2 * len(hosts) < 2**20


def test_a_volcano_gang():
    manifest = mpijob(worker=template("worker", "500m", priorityClassName="low"))
    manifest["metadata"]["annotations"] = {"scheduling.volcano.sh/queue-name": "research"}
    made = render(manifest, gang_scheduling="volcano")
    assert made["PodGroup/pi"]["apiVersion"] == "scheduling.volcano.sh/v1beta1"
    wanted = {"minMember": 3, "minResources": {"cpu": "2"}, "queue": "research", "priorityClassName": "low"}
    assert made["PodGroup/pi"]["spec"] == wanted
    for pod in (launcher_pod(made), made["Pod/pi-worker-0"]):
        assert objects.annotations(pod)["scheduling.k8s.io/group-name"] == "pi"
        assert pod["spec"]["schedulerName"] == "volcano"


@pytest.mark.parametrize(
    ("policy", "fields", "members", "cpu"),
    [
        ({}, {}, 5, "41"),
        ({"minAvailable": 3}, {}, 3, "21"),
        ({"minAvailable": 3}, {"worker": template("worker", "10", priorityClassName="high")}, 3, "30"),
        ({"minAvailable": 0}, {}, 0, None),
        ({"minResources": {"cpu": "7"}}, {}, 5, "7"),
        ({}, {"launcherCreationPolicy": "WaitForWorkersReady"}, 4, "40"),  # or the gang would never form
    ],
)
def test_a_coscheduling_gang(policy, fields, members, cpu):
    fields = {"worker": template("worker", "10")} | fields
    high = apis.PRIORITY_CLASS.new("high", value=100)
    made = render(
        mpijob(workers=4, run={"schedulingPolicy": policy}, **fields), high, gang_scheduling="second"
    )
    resources = {"minResources": {"cpu": cpu}} if cpu else {}
    assert made["PodGroup/pi"]["spec"] == {"minMember": members, "scheduleTimeoutSeconds": 0} | resources
    assert objects.labels(made["Pod/pi-worker-3"])["scheduling.x-k8s.io/pod-group"] == "pi"


def test_the_pod_group_follows_the_job_and_goes_when_it_stops(stage):
    def groups():
        return [group["spec"]["minMember"] for group in stage.all(apis.VOLCANO_POD_GROUP).values()]

    stage.configure(gang_scheduling="volcano")
    job = stage.submit(mpijob(run={"cleanPodPolicy": "Running"}))
    stage.settle(stage.patch(job, mpi.scaled(4)))
    assert groups() == [5]
    stage.settle(stage.patch(job, {"spec": {"runPolicy": {"suspend": True}}}))
    assert groups() == []
    stage.start(stage.settle(stage.patch(job, {"spec": {"runPolicy": {"suspend": False}}})))
    assert groups() == [5]
    stage.complete(job)
    stage.settle(job)
    assert groups() == []


def test_without_the_gang_schedulers_crd_the_job_waits_and_says_why():
    stage = mpi.in_memory(without=[apis.VOLCANO_POD_GROUP])
    stage.configure(gang_scheduling="volcano")
    job = stage.submit(mpijob())
    assert "podgroups.scheduling.volcano.sh" in mpi.message(job, "Waiting") and not stage.pods()


@upstream.needed
def test_upstreams_samples_lint_and_render():
    paths = upstream.files("mpijob/*.yaml")
    assert paths
    for path in paths:
        (job,) = upstream.documents(path)
        kinds = [child["kind"] for child in preview.render(job)]
        assert kinds == ["Service", "ConfigMap", "Secret", "Pod", "Pod", "Job"], path
