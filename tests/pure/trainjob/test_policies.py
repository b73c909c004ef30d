import pytest

from tests.support.trainjob import Rendering, env_of, mpi_runtime, refusal, runtime, step, torch_runtime

RANK = {"fieldRef": {"fieldPath": "metadata.annotations['batch.kubernetes.io/job-completion-index']"}}
GPUS = {"limits": {"nvidia.com/gpu": 4}}


def test_torch_sets_its_variables_after_the_users():
    trainer = {"numNodes": 3, "env": [{"name": "MINE", "value": "1"}]}
    rendered = Rendering(torch_runtime(), trainer=trainer)
    assert list(rendered.env().items()) == [
        ("MINE", "1"),
        ("PET_NNODES", "3"),
        ("PET_NPROC_PER_NODE", "1"),
        ("PET_NODE_RANK", RANK),
        ("PET_MASTER_ADDR", "train-node-0-0.train"),
        ("PET_MASTER_PORT", "29500"),
    ]
    assert rendered.size() == 3


@pytest.mark.parametrize(
    ("policy", "variable"),
    [("torch", "PET_NNODES"), ("jax", "JAX_NUM_PROCESSES"), ("xgboost", "DMLC_NUM_WORKER")],
)
def test_an_absent_trainer_is_the_same_as_an_empty_one(policy, variable):
    given = runtime(policy={"numNodes": 2, policy: {}})
    assert Rendering(given).env()[variable] == "2"
    assert Rendering(given).children == Rendering(given, trainer={}).children


@pytest.mark.parametrize(
    ("of_runtime", "of_job", "given", "expected"),
    [
        ({}, {"requests": {"cpu": "2500m"}}, None, "3"),
        ({}, {"limits": {"cpu": 8}, "requests": {"cpu": 2}}, None, "2"),
        ({}, {"limits": {"cpu": 8}}, None, "8"),
        (GPUS, {"limits": {"memory": "1Gi"}}, None, "auto"),
        ({}, {"limits": {"nvidia.com/mig-1g.5gb": 1}}, None, "auto"),
        ({}, {"limits": {"volcano.sh/gpu-memory": 4096, "cpu": 2}}, None, "2"),
        ({}, {"limits": {"nvidia.com/gpu": 0}}, None, "1"),
        (GPUS, {}, 7, "7"),
        (GPUS, {}, "7", "7"),
        (GPUS, {}, "gpu", "gpu"),
        (GPUS, {"requests": {"cpu": 3}}, "cpu", "3"),
        ({}, {"requests": {"cpu": 3}}, "auto", "3"),
    ],
)
def test_torch_counts_processes_by_the_merged_resources(of_runtime, of_job, given, expected):
    trainer = {"resourcesPerNode": of_job, "numProcPerNode": given}
    assert (
        Rendering(torch_runtime(resources=of_runtime), trainer=trainer).env()["PET_NPROC_PER_NODE"]
        == expected
    )


def test_the_older_torch_policy_is_translated():
    older = {"numProcPerNode": "4", "elasticPolicy": {"minNodes": 2, "maxNodes": 3, "maxRestarts": 5}}
    env = Rendering(runtime(policy={"torch": older})).env()
    assert (env["PET_NNODES"], env["PET_NPROC_PER_NODE"], env["PET_MAX_RESTARTS"]) == ("3", "4", "5")


def test_the_head_follows_the_steps_name_and_the_subdomain():
    given = runtime(step("workers"), policy={"torch": {}}, network={"subdomain": "net"})
    assert Rendering(given).env("workers")["PET_MASTER_ADDR"] == "train-workers-0-0.net"


@pytest.mark.parametrize("ports", [[8080], [8080, 29500]])
def test_the_rendezvous_port_joins_the_others_once(ports):
    rendered = Rendering(torch_runtime(ports=[{"containerPort": port} for port in ports]))
    assert rendered.container()["ports"] == [{"containerPort": 8080}, {"containerPort": 29500}]


def test_torch_injects_its_variables_where_the_runtime_asks():
    pod = {"initContainers": [{"name": "probe", "image": "i"}, {"name": "other", "image": "i"}]}
    injection = {"targets": [{"jobName": "node", "containerNames": ["probe"]}]}
    rendered = Rendering(runtime(step(pod=pod), policy={"torch": {"envInjection": injection}}))
    probe, other = map(env_of, rendered.pod()["initContainers"])
    assert (probe, other) == (rendered.env(), {})


def test_jax_lets_the_user_have_the_last_word():
    trainer = {"numNodes": 2, "env": [{"name": "JAX_NUM_PROCESSES", "value": "9"}]}
    assert Rendering(runtime(policy={"jax": {}}), trainer=trainer).env() == {
        "JAX_NUM_PROCESSES": "9",
        "JAX_PROCESS_ID": RANK,
        "JAX_COORDINATOR_ADDRESS": "train-node-0-0.train:29500",
    }


def test_xgboost_has_a_worker_for_each_gpu():
    limits = {"nvidia.com/gpu": 2, "nvidia.com/gpumem": 3000, "a.io/gpu-memory": 16}
    trainer = {"numNodes": 3, "resourcesPerNode": {"limits": limits}}
    assert Rendering(runtime(policy={"xgboost": {}}), trainer=trainer).env() == {
        "DMLC_TRACKER_URI": "train-node-0-0.train",
        "DMLC_TRACKER_PORT": "29500",
        "DMLC_TASK_ID": RANK,
        "DMLC_NUM_WORKER": "6",
    }


@pytest.mark.parametrize(
    ("given", "name"),
    [
        (torch_runtime(), "PET_MASTER_PORT"),
        (runtime(policy={"xgboost": {}}), "DMLC_TASK_ID"),
        (mpi_runtime(), "OMPI_MCA_plm_rsh_args"),
    ],
)
def test_a_reserved_variable_is_refused(given, name):
    message = refusal(given, trainer={"env": [{"name": "FINE"}, {"name": name, "value": "1"}]})
    assert message == f"spec.trainer.env[1].name: {name} is reserved: Ebb sets it"


def test_resources_merge_key_by_key_and_keep_claims_even_without_a_policy():
    own = {"limits": {"cpu": 2, "memory": "1Gi"}, "claims": [{"name": "a"}]}
    wanted = {"limits": {"cpu": 4}, "requests": {"cpu": 1}, "claims": [{"name": "b"}]}
    rendered = Rendering(runtime(step(container={"resources": own})), trainer={"resourcesPerNode": wanted})
    assert rendered.container()["resources"] == {
        "limits": {"cpu": 4, "memory": "1Gi"},
        "requests": {"cpu": 1},
        "claims": [{"name": "a"}, {"name": "b"}],
    }


def test_a_new_command_keeps_the_runtimes_args_and_env_keeps_its_order():
    own = {"command": ["a"], "args": ["b"], "env": [{"name": "X", "value": "1"}, {"name": "Y", "value": "2"}]}
    trainer = {"image": "mine", "command": ["c"], "env": [{"name": "Z"}, {"name": "X", "valueFrom": RANK}]}
    container = Rendering(runtime(step(container=own)), trainer=trainer).container()
    assert (container["image"], container["command"], container["args"]) == ("mine", ["c"], ["b"])
    assert container["env"] == [{"name": "X", "valueFrom": RANK}, {"name": "Y", "value": "2"}, {"name": "Z"}]


@pytest.mark.parametrize(
    ("policy", "nodes", "expected"),
    [(None, None, 5), (None, 2, 2), ({}, None, 1), ({"numNodes": -3}, None, 1), ({"numNodes": 4}, 0, 0)],
)
def test_who_decides_the_number_of_nodes(policy, nodes, expected):
    given = runtime(step(job={"parallelism": 5, "completions": 9}), policy=policy)
    assert Rendering(given, trainer={"numNodes": nodes}).size() == expected


def hosts(rendered):
    return rendered.one("ConfigMap", "train-mpi-hostfile")["data"]["hostfile"].splitlines()


@pytest.mark.parametrize("where", ["job", "runtime"])
@pytest.mark.parametrize(("as_node", "workers"), [(True, 2), (False, 3)])
def test_mpi_has_one_launcher_and_as_many_nodes_as_asked(where, as_node, workers):
    given = mpi_runtime(3 if where == "runtime" else None, runLauncherAsNode=as_node)
    rendered = Rendering(given, trainer={"numNodes": 3 if where == "job" else None})
    assert (rendered.size("launcher"), rendered.size("node")) == (1, workers)
    last = "train-launcher-0-0" if as_node else "train-node-0-2"
    assert hosts(rendered) == [f"{host}.train slots=1" for host in ("train-node-0-0", "train-node-0-1", last)]


def test_a_single_mpi_node_is_a_single_pod_that_knows_its_own_name():
    rendered = Rendering(mpi_runtime(runLauncherAsNode=True), trainer={"numNodes": 1})
    assert list(rendered.steps) == ["launcher"]
    assert "dependsOn" not in rendered.steps["launcher"]
    assert hosts(rendered) == ["train-launcher-0-0.train slots=1"]
    assert rendered.pod("launcher")["hostAliases"] == [
        {"ip": "127.0.0.1", "hostnames": ["train-launcher-0-0.train"]}
    ]


def test_mpi_workers_keep_their_own_parallelism_if_nobody_asks_for_more():
    assert Rendering(mpi_runtime(1, workers={"job": {"parallelism": 4}})).size("node") == 4


def test_mpi_succeeds_with_its_launcher_unless_the_runtime_says_otherwise():
    policy = Rendering(mpi_runtime()).one("JobSet")["spec"]["successPolicy"]
    assert policy == {"operator": "All", "targetReplicatedJobs": ["launcher"]}


def test_mpi_workers_get_the_image_env_and_resources_but_not_the_command():
    resources = {"limits": {"nvidia.com/gpu": 4, "memory": "8Gi"}}
    env = [{"name": "TOKEN", "valueFrom": {"secretKeyRef": {"name": "s", "key": "k"}}}, {"name": "a b"}]
    trainer = {"image": "mine", "command": ["mpirun"], "env": env, "resourcesPerNode": resources}
    rendered = Rendering(mpi_runtime(workers={"container": {"command": ["sshd"]}}), trainer=trainer)
    worker, launcher = rendered.container("node"), rendered.container("launcher")
    assert (worker["image"], worker["command"], worker["env"]) == ("mine", ["sshd"], env)
    assert (launcher["image"], launcher["command"]) == ("mine", ["mpirun"])
    assert worker["resources"] == resources
    assert launcher["resources"] == {"limits": {"memory": "8Gi"}}
    assert hosts(rendered) == ["train-node-0-0.train slots=4"]
    assert (
        rendered.one("ConfigMap", "train-mpi-hostfile")["data"]["forwarded-env"] == "-x EBB_FORWARDED_TOKEN\n"
    )


@pytest.mark.parametrize(
    "source",
    [{"value": "a=b"}, {"value": "$(OTHER)"}, {"valueFrom": {"secretKeyRef": {"name": "s", "key": "k"}}}],
)
def test_mpi_forwards_a_value_that_may_hold_an_equals_sign_as_an_assignment(source):
    made = Rendering(mpi_runtime(), trainer={"env": [{"name": "FLAGS", **source}]})
    assert made.one("ConfigMap", "train-mpi-hostfile")["data"]["forwarded-env"] == "-x EBB_FORWARDED_FLAGS\n"
    assert list(made.env("launcher").items())[1] == ("EBB_FORWARDED_FLAGS", "FLAGS=$(FLAGS)")


def test_mpi_leaves_forwarding_to_a_user_who_has_their_own_list():
    env = [{"name": "A", "value": "1"}, {"name": "OMPI_MCA_mca_base_env_list", "value": "A"}]
    assert "OMPI_MCA_mca_base_envar_file_prefix" not in Rendering(mpi_runtime(), trainer={"env": env}).env(
        "launcher"
    )


@pytest.mark.parametrize(("of_runtime", "of_job", "slots"), [(1, None, "4"), (2, None, "2"), (2, 1, "1")])
def test_mpi_slots(of_runtime, of_job, slots):
    trainer = {"numProcPerNode": of_job, "resourcesPerNode": GPUS}
    assert Rendering(mpi_runtime(numProcPerNode=of_runtime), trainer=trainer).env("launcher") == {
        "OMPI_MCA_orte_default_hostfile": "/etc/mpi/hostfile",
        "OMPI_MCA_orte_keep_fqdn_hostnames": "true",
        "OMPI_MCA_orte_set_default_slots": slots,
        "OMPI_MCA_plm_rsh_args": "-o ConnectionAttempts=10",
    }


def test_mpi_mounts_one_key_on_both_sides():
    rendered = Rendering(mpi_runtime(sshAuthMountPath="/home/u/.ssh"))
    secret = rendered.one("Secret", "train-mpi-ssh-auth")
    assert (secret["type"], secret["immutable"]) == ("kubernetes.io/ssh-auth", True)
    keys = {"name": "mpi-ssh-auth", "mountPath": "/home/u/.ssh"}
    assert rendered.container("node")["volumeMounts"] == [keys]
    assert rendered.container("launcher")["volumeMounts"] == [
        keys,
        {"name": "mpi-hostfile", "mountPath": "/etc/mpi"},
    ]


def test_mpi_leaves_steps_with_names_of_their_own_as_they_are():
    def given(policy):
        head, hands = (
            step("head", "", container={"name": "mpirun"}),
            step("hands", "", job={"parallelism": 3}),
        )
        return runtime(head, hands, policy=policy)

    rendered = Rendering(given({"numNodes": 1, "mpi": {}}), trainer={"numNodes": 2, "numProcPerNode": 2})
    assert rendered.steps == Rendering(given(None)).steps
    assert rendered.one("Secret", "train-mpi-ssh-auth") and hosts(rendered) == []


def test_mpi_sizes_and_lists_a_step_node_whatever_its_container_is_called():
    given = mpi_runtime(workers={"container": {"name": "sshd"}})
    rendered = Rendering(given, trainer={"numNodes": 2})
    assert hosts(rendered) == [f"train-node-0-{index}.train slots=1" for index in range(2)]
    assert "volumeMounts" not in rendered.container("node")


def test_without_an_mpi_launcher_the_command_goes_to_the_trainer():
    given = runtime(step("node", ""), step("head"), policy={"mpi": {}})
    rendered = Rendering(given, trainer={"command": ["mpirun"], "image": "mine"})
    assert (rendered.container("head")["command"], rendered.container("head")["image"]) == (
        ["mpirun"],
        "mine",
    )
    assert "command" not in rendered.container("node") and rendered.container("node")["image"] == "mine"


def tune_runtime(name, gpus=2, model=None):
    command = ["tune", "run", "recipe", "dataset.source=parquet", "output_dir=/out", "tokenizer.path=/t"]
    given = torch_runtime(command=command, resources={"limits": {"nvidia.com/gpu": gpus}})
    given["metadata"] = {"name": name, "annotations": {"ebb.dev/torchtune-model": model} if model else {}}
    return given


def tune(args=(), nodes=1):
    return {"command": ["tune", "run"], "args": list(args), "numNodes": nodes}


LORA = ["model.lora_attn_modules=[q_proj]"]
QLORA = [*LORA, "model.quantize_base=True"]
SMALL, LARGE = "torchtune-llama3.2-1b", "torchtune-llama3.3-70b"
ENDPOINT = "--rdzv_endpoint=train-node-0-0.train:29500"


@pytest.mark.parametrize(
    ("given", "trainer", "expected"),
    [
        (
            tune_runtime(SMALL, 1),
            tune(),
            "full_finetune_single_device --config llama3_2/1B_full_single_device",
        ),
        (
            tune_runtime(SMALL, 1),
            tune(LORA),
            "lora_finetune_single_device --config llama3_2/1B_lora_single_device",
        ),
        (
            tune_runtime(SMALL, 1),
            tune(QLORA),
            "lora_finetune_single_device --config llama3_2/1B_qlora_single_device",
        ),
        (tune_runtime(SMALL), tune(), f"{ENDPOINT} full_finetune_distributed --config llama3_2/1B_full"),
        (
            tune_runtime(SMALL),
            tune([*QLORA, "model.use_dora=true"]),
            f"{ENDPOINT} lora_finetune_distributed --config llama3_2/1B_lora",
        ),
        (
            tune_runtime(LARGE),
            tune(QLORA),
            f"{ENDPOINT} lora_finetune_distributed --config llama3_3/70B_qlora",
        ),
        (
            tune_runtime(LARGE),
            tune(nodes=2),
            f"{ENDPOINT} full_finetune_distributed --config llama3_3/70B_full_multinode",
        ),
        (
            tune_runtime("mine", model="phi4/14B"),
            tune(),
            f"{ENDPOINT} full_finetune_distributed --config phi4/14B_full",
        ),
    ],
)
def test_torchtune_picks_the_recipe_and_the_config(given, trainer, expected):
    rendered = Rendering(given, trainer=trainer)
    assert (
        " ".join(rendered.container()["command"]) == f"tune run {expected} output_dir=/out tokenizer.path=/t"
    )
    assert list(rendered.env()) == ["PET_NNODES", "PET_NPROC_PER_NODE", "PET_NODE_RANK"]


@pytest.mark.parametrize(
    ("name", "trainer", "complaint"),
    [
        ("mine", tune(), "declare another with the runtime's annotation ebb.dev/torchtune-model"),
        (SMALL, tune(nodes=2), "spec.trainer.numNodes: must be 1 for llama3_2/1B"),
        (LARGE, tune(LORA, nodes=2), "spec.trainer.numNodes: must be 1 for LoRA"),
        (SMALL, tune(QLORA), "needs one node with one device"),
        ("torchtune-qwen2.5-1.5b", tune(QLORA), "QLoRA is not available for qwen2_5/1.5B"),
        (
            SMALL,
            tune(["epochs=1", "output_dir=/x"]),
            "spec.trainer.args[1]: output_dir is the runtime's to set",
        ),
    ],
)
def test_torchtune_refuses_what_it_has_no_config_for(name, trainer, complaint):
    assert complaint in refusal(tune_runtime(name), trainer=trainer)
