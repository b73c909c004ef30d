"""The reader and `ebb lint`, held against kubectl and the API server themselves."""

import json

import yaml

from ebb.core import apis
from ebb.core.errors import Refused
from ebb.manifests import pods
from tests.support import manifest_files
from tests.support.cli import invoke

WORDS = """
y Y n N yes No ON off true False tRue ~ null Null nUll 0 -0 +1 010 08 09.5 0o17 0x1F 0b101 -0x1
1_000 _1 1_ 1.0 1. .5 -.5 1e3 1E+3 1.5e-3 1e 1.10 1:30 190:20:30 2026-01-02 2026-01-02T03:04:05Z
1.2.3 = . + -x 9223372036854775807 1e30 1e400 '1' "yes" 0x 0b2 1__0 1_0.5
"""
STRUCTURES = """\
tagged: [!!str 5, !!int "5", !!float 2, !!binary aGk=, !other 5, !!bool yes]
keys: {1: a, yes: b, 1.5: c, 0x10: d, 2026-01-02: e}
twice: {a: 1, a: 2}
base: &base {a: 1, b: 1}
more: &more {b: 2, c: 2}
merged after: {<<: *base, a: 3}
merged before: {a: 3, <<: *base}
merged both: {<<: [*base, *more]}
quoted merge: {"<<": *base}
blocks:
  - |
    kept
     lines
  - >-
    folded
    lines
  - "escapes \\u00e9 \\t \\x41"
"""


def test_values_are_read_as_kubectl_reads_them(kubectl, tmp_path):
    path = tmp_path / "values.yaml"
    words = "".join(f"  - {word}\n" for word in WORDS.split())
    path.write_text(f"apiVersion: a.b/v1\nkind: X\nmetadata: {{name: x}}\nwords:\n{words}{STRUCTURES}")
    theirs = json.loads(kubectl("label", "--local", "-f", path, "a=b", "-o", "json").stdout)
    ours = manifest_files.read([path])[0].obj
    for word, mine, other in zip(WORDS.split(), ours.pop("words"), theirs.pop("words"), strict=True):
        assert (word, mine, isinstance(mine, bool)) == (word, other, isinstance(other, bool))
    assert ours == theirs | {"metadata": {"name": "x"}}


ONLY_FOR_EBB = None  # it adds the quotes that kubectl needs
# What is added to a valid job, and whether it stays valid.
CASES = [
    ("spec", 'limit: "5"', True),
    ("spec", "limit: 5", ONLY_FOR_EBB),
    ("spec", "limit: 0.5", ONLY_FOR_EBB),
    ("spec", "limit: null", True),
    ("spec", "limt: '5'", False),
    ("spec", "logSamples: yes", True),
    ("spec", "logSamples: y", True),
    ("spec", 'logSamples: "true"', False),
    ("spec", "logSamples: 1", False),
    ("spec", "numFewShot: 1.0", True),
    ("spec", "numFewShot: 1.5", False),
    ("spec", "numFewShot: '1'", False),
    ("spec", "systemInstruction: 2026-01-02", True),
    ("spec", "systemInstruction: no", False),
    ("spec", "systemInstruction: 1e3", ONLY_FOR_EBB),
    ("spec", "systemInstruction: 1:30", True),
    ("spec", "model: hf", True),
    ("spec", "model: vllm", True),
    ("spec", 'genArgs: [{name: until, value: "<|im_end|>,\\n"}]', True),
    ("spec", "modelArgs: [null]", False),
    ("metadata", "labels: {version: 1}", ONLY_FOR_EBB),
    ("metadata", "labels: {version: '1', a.b/c_d: ''}", True),
    ("metadata", "labels: {a: two words}", False),
    ("metadata", f"labels: {{a: {'x' * 64}}}", False),
    ("metadata", "labels: {A.b/c: d}", False),
    ("metadata", "labels: {a/b/c: d}", False),
    ("metadata", "annotations: {A.b/c: two words}", True),
    ("metadata", "annotations: {a: true}", ONLY_FOR_EBB),
    ("metadata", "annotations: {a b: c}", False),
    ("metadata", "creationTimestamp: null", True),
    ("metadata", "lables: {a: b}", False),
    ("metadata", "finalizers: 5", False),
    ("metadata", "name: Upper", False),
    ("metadata", "name: under_score", False),
    ("metadata", "name: dotted.name", True),
    ("metadata", "name: 123", False),
    ("metadata", f"name: {'x' * 254}", False),
    ("metadata", "name: null\n  generateName: quiz-", True),
    ("metadata", "name: null\n  generateName: Quiz-", False),
    ("metadata", "name: null", False),
]


def test_lint_gives_the_verdict_of_the_cluster(kubectl, namespace, tmp_path):
    for number, (section, line, _) in enumerate(CASES):
        parts = {"metadata": f"  name: case{number}\n", "spec": "  model: hf\n  taskList: {taskNames: [a]}\n"}
        parts["spec"] += f"  batchSize: '{number + 1}'\n"
        parts[section] += f"  {line}\n"
        head = "apiVersion: trustyai.opendatahub.io/v1alpha1\nkind: LMEvalJob\n"
        text = f"{head}metadata:\n{parts['metadata']}spec:\n{parts['spec']}"
        (tmp_path / f"{number}.yaml").write_text(text)

    kubectl("create", "-n", namespace, "-f", tmp_path, check=False)
    accepted = {int(job["spec"]["batchSize"]) - 1 for job in kubectl.items("lmevaljobs", "-n", namespace)}
    verdicts = [
        (
            line,
            number in accepted,
            invoke("lint", "-f", tmp_path / f"{number}.yaml", code=None).exit_code == 0,
        )
        for number, (_, line, _) in enumerate(CASES)
    ]
    assert verdicts == [(line, valid is True, valid is not False) for _, line, valid in CASES]


# What is set in a valid pod, or in its container, and whether it stays valid.
VOLUMES = "volumes: [{name: data, emptyDir: {}}]"
PROBE = "{exec: {command: [a]}}"
NODES = (
    "affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [%s]}}}"
)
NEAR = "affinity: {podAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [%s]}}"
PODS = {
    True: [
        *(VOLUMES, "volumes: [{name: data}]", "volumes: [{name: data, emptyDir: {sizeLimit: 1000}}]"),
        *("volumes: [{name: data, emptydir: {}}]", "volumes: [{name: data, hostPath: {path: /a, type: ''}}]"),
        "volumes: [{name: data, configMap: {name: a, defaultMode: 0755, items: [{key: a, path: b/c}]}}]",
        "volumes: [{name: data, downwardAPI: {items: [{path: a, fieldRef: {fieldPath: metadata.labels}}]}}]",
        f"initContainers: [{{name: b, image: b, restartPolicy: Always, startupProbe: {PROBE}}}]",
        *(
            "nodeSelector: {a.b/c: d, e: ''}",
            "tolerations: [{operator: Exists}]",
            "securityContext: {fsGroup: 0}",
        ),
        "tolerations: [{key: a, value: b, effect: NoExecute, tolerationSeconds: 5}]",
        NODES
        % "{matchExpressions: [{key: a, operator: DoesNotExist}, {key: b, operator: Gt, values: ['1']}]}",
        NEAR % "{weight: 100, podAffinityTerm: {topologyKey: a}}",
    ],
    False: [
        *("volumes: [{name: Data}]", "volumes: [{emptyDir: {}}]", "volumes: [{name: data}, {name: data}]"),
        "volumes: [{name: data, emptyDir: {}, configMap: {name: a}}]",
        *(
            f"volumes: [{{name: data, {source}}}]"
            for source in (
                *("emptyDir: {sizeLimit: 1GB}", "emptyDir: []", "configMap: {}", "secret: {name: a}"),
                *(
                    "persistentVolumeClaim: {name: a}",
                    "hostPath: {path: /a, type: Folder}",
                    "nfs: {path: /a}",
                ),
                *("secret: {secretName: a, defaultMode: 755}", "configMap: {name: a, defaultMode: 644}"),
                *(
                    "configMap: {name: a, items: [{key: a, path: /b}]}",
                    "configMap: {name: a, items: [{key: a}]}",
                ),
            )
        ),
        *("initContainers: [{name: main, image: b}]", "initContainers: [{name: b}]"),
        f"initContainers: [{{name: b, image: b, readinessProbe: {PROBE}}}]",
        *(
            "nodeSelector: {a: two words}",
            "nodeSelector: {a: 1}",
            "nodeSelector: {a/b/c: d}",
            "hostname: a.b",
        ),
        *("dnsPolicy: Cluster", "activeDeadlineSeconds: 0", "serviceAccountName: A", "runtimeClassName: A"),
        *("securityContext: {fsGroup: -1}", "securityContext: {runAsUser: '1'}"),
        "securityContext: {seccompProfile: {type: Default}}",
        *("tolerations: [{key: a, operator: exists}]", "tolerations: [{key: a, effect: Never}]"),
        *("tolerations: [{key: a, operator: Exists, value: b}]", "tolerations: [{value: b}]"),
        "tolerations: [{key: a, tolerationSeconds: 5}]",
        *(
            NODES % f"{{matchExpressions: [{{key: a, {rest}}}]}}"
            for rest in ("operator: In", "operator: Exists, values: [b]", "operator: Is, values: [b]")
        ),
        *(
            NEAR % "{weight: 101, podAffinityTerm: {topologyKey: a}}",
            NEAR % "{weight: 1, podAffinityTerm: {}}",
        ),
        NEAR % "{weight: 1}",
        "topologySpreadConstraints: [{maxSkew: 1, topologyKey: a, whenUnsatisfiable: Wait}]",
    ],
}
CONTAINERS = {
    True: [
        "volumeMounts: [{name: data, mountPath: /a, subPath: b..c}, {name: data, mountPath: /b}]",
        "volumeMounts: [{name: data, mountPath: /a, readonly: true}]",
        "resources: {requests: {cpu: 0.5, memory: 1G}, limits: {cpu: 1, memory: 1Gi, nvidia.com/gpu: 1}}",
        "resources: {requests: {nvidia.com/gpu: 1}, limits: {nvidia.com/gpu: '1'}}",
        "ports: [{containerPort: 80, name: web}, {containerPort: 81}, {containerPort: 82}]",
        "env: [{name: a.b}, {name: a.b, value: '', valueFrom: {fieldRef: {fieldPath: status.podIP}}}]",
        *("envFrom: [{prefix: a, secretRef: {name: a}}]", "livenessProbe: {httpGet: {port: web}}"),
        *("securityContext: {privileged: true}", "lifecycle: {preStop: {sleep: {seconds: 0}}}"),
    ],
    False: [
        *(
            f"volumeMounts: [{{{mount}}}]"
            for mount in (
                *("name: other, mountPath: /a", "name: data", "name: data, mountpath: /a", "mountPath: /a"),
                *("name: data, mountPath: /a, subPath: /b", "name: data, mountPath: /a, subPath: b/../c"),
                "name: data, mountPath: /a, subPath: b, subPathExpr: c",
                "name: data, mountPath: /a, readOnly: 'true'",
                "name: data, mountPath: /a}, {name: data, mountPath: /a",
            )
        ),
        *(
            f"resources: {{{amounts}}}"
            for amounts in (
                *("requests: {cpu: 2}, limits: {cpu: 1500m}", "limits: {gpu: 1}", "limits: {memory: 1GB}"),
                *("requests: {nvidia.com/gpu: 1}", "limits: {nvidia.com/gpu: 0.5}", "limits: {cpu: -1}"),
                *("requests: {nvidia.com/gpu: 1}, limits: {nvidia.com/gpu: 2}", "claims: [{name: a}]"),
            )
        ),
        *(
            "name: Main",
            "image: ''",
            "imagePullPolicy: always",
            "terminationMessagePolicy: Logs",
            "args: [1]",
        ),
        *("ports: [{containerPort: 70000}]", "ports: [{containerPort: '80'}]", "ports: [{name: web}]"),
        *(
            "ports: [{containerPort: 80, protocol: tcp}]",
            "ports: [{containerPort: 80, name: a-very-long-name}]",
        ),
        "ports: [{containerPort: 80, name: web}, {containerPort: 81, name: web}]",
        *("env: [{name: a=b}]", "env: [{name: a, value: 1}]", "env: [{name: a, valueFrom: {}}]"),
        "env: [{name: a, value: b, valueFrom: {secretKeyRef: {name: a, key: a}}}]",
        *(
            f"env: [{{name: a, valueFrom: {{{source}}}}}]"
            for source in (
                *(
                    "secretKeyRef: {name: a}",
                    "secretKeyRef: {key: a}",
                    "configMapKeyRef: {name: a, key: a/b}",
                ),
                *("secretKeyRef: {name: A, key: a}", "fieldRef: {fieldPath: spec.image}"),
            )
        ),
        *("envFrom: [{}]", "envFrom: [{secretRef: {}}]", "livenessProbe: {periodSeconds: 1}"),
        *("livenessProbe: {tcpSocket: {port: 0}}", "livenessProbe: {httpGet: {port: '80'}}"),
        *("lifecycle: {preStop: {}}", "volumeDevices: [{name: other, devicePath: /a}]"),
        "securityContext: {privileged: true, allowPrivilegeEscalation: false}",
    ],
}


def test_lint_gives_the_verdict_of_the_api_server_on_a_pod(kubectl, namespace):
    main = {"name": "main", "image": "a"}
    cases = [(line, valid, yaml.safe_load(line), {}) for valid in PODS for line in PODS[valid]]
    cases += [(line, valid, {}, yaml.safe_load(line)) for valid in CONTAINERS for line in CONTAINERS[valid]]
    disagreements = []
    for line, valid, spec, container in cases:
        spec = {"containers": [main | container]} | yaml.safe_load(VOLUMES) | spec
        pod = apis.POD.new("", metadata={"name": "a", "namespace": namespace}, spec=spec)
        ours = [str(fault) for fault, is_warning in pods.faults({"spec": {}}, [pod]) if not is_warning]
        try:
            theirs = not kubectl.client.create(pod, dry_run=True)
        except Refused as refusal:
            theirs = str(refusal)
        if (not ours, not theirs) != (valid, valid):
            disagreements.append((line, ours, theirs))
    assert not disagreements, "\n".join(map(str, disagreements))
