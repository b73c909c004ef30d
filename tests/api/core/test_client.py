import base64
import json

import pytest
import yaml

from ebb.core import apis
from ebb.core.apis import Ref
from ebb.core.errors import Denied, EbbError, Refused, TransientError, Unreachable
from ebb.kube import access
from ebb.kube import client as client_module
from ebb.kube.client import Client
from ebb.local.apiserver import ApiServer


@pytest.fixture
def client(kubeconfig):
    return Client.connect(kubeconfig)


def config_map(name, namespace, **data):
    return apis.CONFIG_MAP.new(name, metadata={"name": name, "namespace": namespace}, data=data)


@pytest.mark.parametrize("write", [Client.create, Client.apply])
def test_any_text_is_stored_as_it_is(client, namespace, write):
    text = "🌊 ä\x00\x1b\x7f\x85\u2028\ufeff\uffff \\u0041 yes: #\r\n"
    assert write(client, config_map("text", namespace, text=text))["data"] == {"text": text}


def test_a_list_comes_in_pages_with_its_kind(client, namespace, monkeypatch):
    monkeypatch.setattr(client_module, "PAGE", 1)
    for number in range(5):
        client.create(config_map(f"map-{number}", namespace, a="1"))
    found = list(client.each(apis.CONFIG_MAP, namespace, metadata_only=True, first=2))
    assert [str(apis.ref_of(obj)) for obj in found] == [f"ConfigMap/{namespace}/map-{n}" for n in range(5)]
    assert not any("data" in obj for obj in found)


@pytest.mark.parametrize("name", ["", "..", "a/b", "a%b", "a?watch=true", "ü"])
def test_a_name_that_cannot_exist_is_absent(client, namespace, name):
    assert client.get(Ref(apis.CONFIG_MAP, namespace, name)) is None


def test_an_api_that_is_not_installed_has_no_objects(client, namespace):
    api = apis.Api("example.com", "v1", "Thing", "things")
    assert (client.serves(api), client.list(api, namespace), client.serves(apis.POD)) == (False, [], True)


def test_a_lack_of_rights_is_told_only_for_an_api_that_is_installed(client, namespace, monkeypatch):
    credentials = client.transport.credentials
    monkeypatch.setattr(
        client.transport, "credentials", lambda: credentials() | {"impersonate-user": "nobody"}
    )
    absent = apis.Api("example.com", "v1", "Thing", "things")
    assert (client.get(Ref(absent, namespace, "a")), client.list(absent, namespace)) == (None, [])
    for api in (apis.POD, apis.LMEVALJOB):
        with pytest.raises(Denied):
            client.get(Ref(api, namespace, "a"))


def test_an_object_that_is_too_large_is_refused_not_retried(client, namespace):
    job = apis.LMEVALJOB.new("big", metadata={"name": "big", "namespace": namespace})
    spec = {"model": "hf", "taskList": {"taskNames": ["t"]}, "pod": {"affinity": {"a": "x" * 2 * 2**20}}}
    with pytest.raises(Refused):
        client.create(job | {"spec": spec})


def test_a_kubeconfig_gives_the_context_and_the_server_is_checked(kubeconfig, tmp_path):
    document = json.loads(kubeconfig.read_text())
    other = document["contexts"][0]["context"] | {"namespace": "team"}
    document["contexts"].append({"name": "other", "context": other})
    path = tmp_path / "kubeconfig"
    path.write_text(yaml.safe_dump(document))
    assert (Client.connect(path).namespace, Client.connect(path, "other").namespace) == ("default", "team")
    assert Client.connect(path).get(Ref(apis.NAMESPACE, "", "default"))
    with pytest.raises(Unreachable, match="404"):
        Client.connect(path).exec(config_map("absent", "default") | {"kind": "Pod"}, "main", ["true"], 10)

    stranger = ApiServer(tmp_path, 0).authority.certificate.read_bytes()
    document["clusters"][0]["cluster"]["certificate-authority-data"] = base64.b64encode(stranger).decode()
    path.write_text(yaml.safe_dump(document))
    with pytest.raises(TransientError, match="certificate verify failed"):
        Client.connect(path).serves(apis.POD)


def test_in_a_pod_the_token_is_read_anew_for_each_call(kubeconfig, tmp_path, monkeypatch):
    document = json.loads(kubeconfig.read_text())
    cluster, user = document["clusters"][0]["cluster"], document["users"][0]["user"]
    (tmp_path / "ca.crt").write_bytes(base64.b64decode(cluster["certificate-authority-data"]))
    (tmp_path / "namespace").write_text("team\n")
    (tmp_path / "token").write_text("expired")
    monkeypatch.setenv(access.ACCOUNT_VARIABLE, str(tmp_path))
    monkeypatch.delenv("KUBECONFIG")
    monkeypatch.setenv("KUBERNETES_SERVICE_HOST", "127.0.0.1")
    monkeypatch.setenv("KUBERNETES_SERVICE_PORT", cluster["server"].rpartition(":")[2])
    client = Client.connect()
    with pytest.raises(TransientError, match="credentials"):
        client.serves(apis.POD)
    (tmp_path / "token").write_text(user["token"])
    assert (client.serves(apis.POD), client.namespace) == (True, "team")


def test_a_kubeconfig_that_cannot_be_used_is_named_without_its_content(tmp_path):
    with pytest.raises(EbbError, match="there is no kubeconfig"):
        Client.connect(tmp_path / "absent")
    (tmp_path / "broken").write_text("token: hunter2: [")
    with pytest.raises(EbbError, match="cannot read the kubeconfig") as error:
        Client.connect(tmp_path / "broken")
    assert "hunter2" not in str(error.value)
