"""ssh takes the key of an MPIJob or an MPI TrainJob, whoever the container runs as."""

import pytest

from ebb.core import objects
from ebb.lifecycle import preview
from tests.support.mpi import mpijob, template
from tests.support.trainjob import Rendering, runtime, step


def of_mpijob(path, context, own):
    pod = template("main", container={"securityContext": own}, securityContext=context)
    made = preview.render(mpijob(workers=1, launcher=pod, worker=pod, sshAuthMountPath=path), [])
    pods = (child["spec"].get("template", child) for child in made if child["kind"] in ("Job", "Pod"))
    return [pod["spec"] for pod in pods]


def of_trainjob(path, context, own):
    options = {"container": {"securityContext": own}, "pod": {"securityContext": context}}
    steps = step("node", "", **options), step("launcher", **options)
    rendered = Rendering(runtime(*steps, policy={"mpi": {"sshAuthMountPath": path}}))
    return [rendered.pod("node"), rendered.pod("launcher")]


def key_at(path, pod):
    """Its owner and mode, as the kubelet and `install` leave them."""
    main = pod["containers"][0]
    (name,) = (mount["name"] for mount in main["volumeMounts"] if mount["mountPath"] == path)
    (volume,) = (volume for volume in pod["volumes"] if volume["name"] == name)
    if secret := volume.get("secret"):
        (item,) = (item for item in secret["items"] if item["path"] == "id_rsa")
        mode = item.get("mode", secret.get("defaultMode", 0o644))
        return 0, mode | (0o440 if "fsGroup" in pod["securityContext"] else 0)
    (copier,) = pod["initContainers"]
    assert all(copier.get(field) == main.get(field) for field in ("image", "securityContext", "resources"))
    assert {"name": name, "mountPath": copier["command"][-1]} in copier["volumeMounts"]
    return None, int(copier["command"][2], 8)


@pytest.mark.parametrize("pods", [of_mpijob, of_trainjob])
@pytest.mark.parametrize("path", ["/root/.ssh", "/home/me/.ssh"])
@pytest.mark.parametrize("group", [None, 0, 2000])
@pytest.mark.parametrize(("of_pod", "own"), [(None, None), (0, None), (1000, None), (1000, 0), (0, 1000)])
def test_the_user_can_read_the_key_and_ssh_does_not_find_it_too_open(pods, path, group, of_pod, own):
    context = objects.without_nulls({"runAsUser": of_pod, "fsGroup": group, "runAsGroup": 7})
    user = next(user for user in (own, of_pod, 0 if path == "/root/.ssh" else 1000) if user is not None)
    found = pods(path, context, None if own is None else {"runAsUser": own})
    assert len(found) == 2
    for owner, mode in (key_at(path, pod) for pod in found):
        if owner in (None, user):
            assert mode & 0o477 == 0o400
        else:
            assert mode & (0o004 if group is None else 0o044)
