import functools
import itertools
import json

import pytest
import yaml

from ebb import kinds
from ebb.core import apis, objects, paths
from ebb.core.errors import EbbError
from ebb.core.well_known import FUNCTIONS
from ebb.install import generate, kustomization, manifests, resources
from ebb.install.choices import COMPONENTS, Choices, kinds_named
from ebb.local.relay import delivery, events
from tests.support.cluster import program, programs, run

EVERYTHING = Choices(components=tuple(COMPONENTS))
UPDATE, PING = "dev.knative.apiserver.resource.update", "dev.knative.sources.ping"


render = functools.cache(manifests.render)


def of(api, choices=EVERYTHING):
    found = [document for document in render(choices) if api.describes(document)]
    assert found, api
    return found


def test_the_crds_are_those_of_the_models():
    stored = {path.name: path.read_text() for path in generate.DIRECTORY.iterdir()}
    assert stored == generate.files(kinds.crds()), "run: python -m ebb.install.generate"


def test_the_lines_for_each_kind_are_those_of_the_registry():
    texts = [path.read_text() for path in paths.EVENTING.rglob("*.yaml")]
    assert texts and list(map(generate.for_each_kind, texts)) == texts, "run: python -m ebb.install.generate"


def test_our_reading_equals_kustomizes(tmp_path):
    (tmp_path / "eventing").symlink_to(paths.EVENTING)
    components = [f"eventing/components/{name}" for name in COMPONENTS]
    overlay = {"resources": ["eventing", "eventing/runtimes"], "components": components}
    (tmp_path / "kustomization.yaml").write_text(json.dumps(overlay))
    theirs = run([program("kubectl", *programs.KUBERNETES), "kustomize", tmp_path]).stdout
    ours = kustomization.build(paths.EVENTING, [tmp_path / path for path in components])
    ours += manifests.runtimes()
    assert {resources.ref_of(document): document for document in ours} == {
        resources.ref_of(document): document for document in yaml.load_all(theirs, yaml.CSafeLoader)
    }


def test_every_component_can_be_chosen_and_every_object_found_again():
    assert {path.name for path in (paths.EVENTING / "components").iterdir()} == set(COMPONENTS)
    assert set(map(resources.is_ours, render(EVERYTHING))) == {True}
    assert set(map(resources.is_ours, manifests.runtimes())) == {True}


def test_an_idle_default_install_has_one_source_and_one_slow_ping():
    (source,) = of(resources.SOURCE, Choices())
    assert not resources.watched_namespaces(source["spec"]), "terms would mean a watch for each namespace"
    assert [ping["spec"]["schedule"] for ping in of(apis.PING_SOURCE)] == ["*/10 * * * *"]


def test_no_source_depends_on_more_than_one_optional_group():
    optional = {api.api_version for api in COMPONENTS.values()}
    for source in of(resources.SOURCE):
        watched = {entry["apiVersion"] for entry in source["spec"]["resources"]}
        assert len(watched) == 1 or watched.isdisjoint(optional)


def test_the_main_source_watches_the_adapter_of_every_source():
    entry = next(
        e for e in of(resources.SOURCE, Choices())[0]["spec"]["resources"] if e["kind"] == "Deployment"
    )
    (term,) = entry["selector"]["matchExpressions"]
    assert set(term["values"]) == set(map(objects.name, of(resources.SOURCE)))


@pytest.mark.parametrize(
    ("attributes", "woken"),
    [
        *(({"type": UPDATE, "kind": api.kind}, {"reconcile"}) for api in kinds.JOB_APIS),
        *(
            ({"type": UPDATE, "kind": kind}, {"reconcile"})
            for kind in ("Job", "JobSet", "TaskRun", "Workload")
        ),
        ({"type": UPDATE, "kind": "Pod"}, {"reconcile"}),
        ({"type": UPDATE, "kind": "TrainingRuntime"}, {"reconcile"}),
        ({"type": UPDATE, "kind": "ClusterTrainingRuntime"}, {"reconcile"}),
        ({"type": UPDATE, "kind": "Deployment", "namespace": "ebb-system"}, {"reconcile"}),
        ({"type": UPDATE, "kind": "Deployment", "namespace": "other"}, set()),
        ({"type": PING, "ebbtimer": "poll"}, {"poll"}),
        ({"type": PING, "ebbtimer": "due"}, {"reconcile"}),
        ({"type": PING, "ebbtimer": "sweep"}, {"reconcile"}),
        ({"type": PING}, set()),
        ({"type": "dev.ebb.wake"}, {"reconcile"}),
        *(({"type": "dev.ebb.turn", "ebbfunction": name}, {name}) for name in FUNCTIONS),
        ({"type": "dev.ebb.job.succeeded", "kind": "LMEvalJob"}, set()),
    ],
)
def test_each_event_wakes_its_functions_once(attributes, woken):
    specs = [trigger["spec"] for trigger in of(resources.TRIGGER)]
    reached = [
        s["subscriber"]["ref"]["name"] for s in specs if events.matches(events.filter_of(s), attributes)
    ]
    assert sorted(reached) == sorted(woken)


def test_a_delivery_outlasts_its_function_and_gives_up_before_the_next_sweep():
    limits = {
        objects.name(s): s["spec"]["template"]["spec"]["timeoutSeconds"] for s in of(resources.FUNCTION)
    }
    for spec in (trigger["spec"] for trigger in of(resources.TRIGGER)):
        assert delivery.timeout(spec["delivery"]) >= limits[spec["subscriber"]["ref"]["name"]]
        assert 1 < sum(delivery.waits(spec["delivery"])) < 60


def test_no_role_has_a_wildcard_or_lists_secrets():
    for role in of(resources.CLUSTER_ROLE) + of(resources.ROLE):
        for rule in role["rules"]:
            assert "*" not in itertools.chain(*rule.values())
            assert "secrets" not in rule["resources"] or {"list", "watch"}.isdisjoint(rule["verbs"])


def test_a_kind_that_is_not_chosen_leaves_no_crd_right_or_watch():
    choices = Choices(kinds=(apis.MPIJOB,), components=tuple(COMPONENTS))
    documents = manifests.render(choices)
    text = json.dumps(documents)
    assert [api for api in kinds.JOB_APIS if api.plural in text] == [apis.MPIJOB]
    roles = {objects.title(document) for document in documents if document.get("rules")}
    assert set() < {"{kind}/{name}".format(**d["roleRef"]) for d in documents if "roleRef" in d} <= roles
    assert of(apis.CONFIG_MAP, choices)[0]["data"]["kinds"] == "MPIJob"


def test_a_list_of_namespaces_binds_nothing_namespaced_cluster_wide():
    choices = Choices(namespaces=("a", "b"))
    rules = {objects.name(role): role["rules"] for role in of(resources.CLUSTER_ROLE, choices)}
    bound = [binding["roleRef"]["name"] for binding in of(resources.CLUSTER_ROLE_BINDING, choices)]
    everywhere = {resource for name in bound for rule in rules[name] for resource in rule["resources"]}
    assert everywhere == {"namespaces", "priorityclasses", "storageclasses", "clustertrainingruntimes"}


def test_choices_are_checked():
    assert kinds_named(["mpijobs", "LMEvalJob"]) == (apis.LMEVALJOB, apis.MPIJOB)
    assert kinds_named(["all"]) == kinds_named([]) == kinds.JOB_APIS
    with pytest.raises(EbbError, match="no kind 'TFJob'"):
        kinds_named(["TFJob"])
    with pytest.raises(EbbError, match="not the name of a namespace"):
        Choices(namespaces=("",))
    with pytest.raises(EbbError, match="no component 'slurm'"):
        Choices(components=("slurm",))


def test_admit_may_delete_jobs_only_beside_kueue():
    def deletable(*components):
        documents = manifests.render(Choices(components=components))
        (role,) = (d for d in documents if (d["kind"], d["metadata"]["name"]) == ("ClusterRole", "ebb-admit"))
        return {name for rule in role["rules"] if "delete" in rule["verbs"] for name in rule["resources"]}

    jobs = {api.plural for api in kinds.JOB_APIS}
    assert jobs <= deletable("kueue") and jobs.isdisjoint(deletable())
