import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ebb import manifests
from ebb.core.errors import EbbError
from ebb.manifests import nodes, tree
from tests.support import manifest_files

TEXT = """\
# An evaluation, naïvely
apiVersion: trustyai.opendatahub.io/v1alpha1
kind: LMEvalJob
metadata:
  name: quiz
  annotations:
    example.com/note: naïve 🌊
spec:
  model: hf
  modelArgs:
    - name: pretrained
      value: gpt2
  taskList: {taskNames: [quiz]}
"""
JOB = {
    "apiVersion": "trustyai.opendatahub.io/v1alpha1",
    "kind": "LMEvalJob",
    "metadata": {"name": "quiz", "annotations": {"example.com/note": "naïve 🌊"}},
    "spec": {
        "model": "hf",
        "modelArgs": [{"name": "pretrained", "value": "gpt2"}],
        "taskList": {"taskNames": ["quiz"]},
    },
}


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "job.yaml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return manifest_files.read([path])

    return read


SAVED = {
    "plain": TEXT,
    "utf-8 with a mark": TEXT.encode("utf-8-sig"),
    "utf-16": TEXT.encode("utf-16"),
    "utf-16 big-endian": ("\ufeff" + TEXT).encode("utf-16-be"),
    "utf-16 without a mark": TEXT.encode("utf-16-le"),
    "utf-32": TEXT.encode("utf-32"),
    "crlf": TEXT.replace("\n", "\r\n"),
    "empty documents": f"---\n---\n# nothing\n---\n{TEXT}...\n---\n",
    "joined with cat": f"# first\n---\n\ufeff{TEXT}",
    "json": json.dumps(JOB),
    "json with tabs": json.dumps(JOB, indent="\t"),
    "json from PowerShell": json.dumps(JOB, indent=4).replace("\n", "\r\n").encode("utf-16"),
    "a List": json.dumps({"apiVersion": "v1", "kind": "List", "items": [JOB]}),
    "a List in a List": json.dumps({"kind": "List", "items": [{"kind": "LMEvalJobList", "items": [JOB]}]}),
    "flow style": json.dumps(JOB, ensure_ascii=False).replace('"kind"', "kind"),
}


@pytest.mark.parametrize("way", SAVED)
def test_each_way_of_saving_gives_the_same_object(read, way):
    assert [document.obj for document in read(SAVED[way])] == [JOB]


def test_json_objects_may_follow_each_other(read):
    documents = read(f"{json.dumps(JOB)}\n{json.dumps(JOB)}\n")
    assert [(document.obj, document.node.line) for document in documents] == [(JOB, 1), (JOB, 2)]


@pytest.mark.parametrize(
    ("field", "line"),
    [
        ("spec.modelArgs[0].value", 12),
        ("spec.modelArgs[0]", 11),
        ("spec.modelArgs[7].value", 10),
        ("spec.model", 9),
        ("spec.absent", 8),
        ("metadata.annotations.example.com/note", 7),
        ("metadata.annotations[example.com/note]", 7),
        ("", 2),
    ],
)
def test_a_field_knows_its_line(read, field, line):
    assert read(TEXT)[0].line_of(field) == line


def test_lines_are_known_in_json_too(read):
    text = json.dumps(JOB, indent="\t")
    assert '"gpt2"' in text.splitlines()[read(text)[0].line_of("spec.modelArgs[0].value") - 1]
    assert read('{"apiVersion": "v1", "kind": "X",\n"spec"\n:\n{}}')[0].line_of("spec") == 2


def test_an_alias_is_a_copy(read):
    obj = read("apiVersion: v1\nkind: X\na: &a {n1: [1]}\nb: *a\n")[0].obj
    obj["a"]["n1"].append(2)
    assert obj["b"] == {"n1": [1]}


def test_an_anchor_may_be_given_again(read):
    assert read("apiVersion: v1\nkind: X\na: [&a 1, *a, &a 2, *a]\n")[0].obj["a"] == [1, 1, 2, 2]


def test_a_folder_gives_its_manifests_in_order(tmp_path):
    (tmp_path / "below").mkdir()
    for name in ("b.yml", "a.json", "below/c.YAML"):
        (tmp_path / name).write_text(json.dumps(JOB | {"metadata": {"name": name}}))
    for name in ("notes.txt", "._a.json"):
        (tmp_path / name).write_bytes(b"\0\xff")

    def names(recursive):
        return [document.obj["metadata"]["name"] for document in manifest_files.read([tmp_path], recursive)]

    assert names(False) == ["a.json", "b.yml"]
    assert names(True) == ["a.json", "b.yml", "below/c.YAML"]


def test_a_document_of_odahu_keeps_a_version_as_it_was_typed(read):
    (document,) = read("kind: ModelTraining\nid: wine\nspec:\n  model: {name: wine, version: 1.10}\n")
    assert document.obj["metadata"]["name"] == "wine"
    assert document.obj["spec"]["model"]["version"] == "1.10"


def bomb(width):
    levels = (f"l{n}: &l{n} [{', '.join([f'*l{n - 1}'] * width)}]" for n in range(1, 30))
    return "l0: &l0 x\n" + "\n".join(levels)


REFUSED = {
    "latin-1": (b"a: 1\nb: na\xefve\n", r":2: not valid UTF-8; save the file as UTF-8"),
    "a tab": ("a:\n\tb: 1\n", r":2: not valid YAML.*not tabs"),
    "a Markdown fence": ("```yaml\na: 1\n```\n", ":1: .*remove the ``` lines"),
    "a comment above JSON": ('// saved\n{\n"a": 1\n}', "remove the comment at the top"),
    "a no-break space": ("a:\xa01\nb: 2\n", r"line 1 has ':\\xa0' where a plain colon and space belong"),
    "a full-width colon": ("a: 1\nb：2\nc: 3\n", r"line 2 has '\\uff1a'"),
    "an open quote": ('a: "b\nc: d\n', "starts on line 1"),
    "a control character": ("a: 1\nb: \x1b\n", r":2: .*control character '\\x1b'"),
    "broken JSON": ('{"a": 1,\n "b" 2 "c"}', ":2: not valid JSON"),
    "a bare list": ("- a\n", "put them in a List"),
    "prose": ("hello", "not a manifest"),
    "no kind": ("apiVersion: v1\n", "kind: is required"),
    "a miscased key": ("kind: X\napiversion: v1\n", r":2: X: apiversion: .* did you mean apiVersion\?"),
    "a template": ("name: {{ name }}\n", "put a value that starts with {{ in quotes"),
    "infinity": ("a: .inf", "put it in quotes"),
    "an alias in itself": ("a: &a [*a]", ":1: .*more than 100 levels"),
    "an alias from another document": ("a: &a 1\n---\nb: *a", ":3: .*undefined alias 'a'.*put it in quotes"),
    "an alias bomb": (bomb(9), "more than 250,000 values"),
    "an alias to a long text": (f"a: &a {'x' * 2**20}\nb: [{'*a, ' * 9}]", "more than 8 MiB"),
    "depth through aliases": (
        "l0: &l0 x\n" + "".join(f"l{n}: &l{n} [*l{n - 1}]\n" for n in range(1, 200)),
        "more than 100 levels",
    ),
    "endless YAML": ("a: " + "[" * 10**6, "more than 100 levels"),
    "endless JSON": ('{"a":' * 10**6, "more than 100 levels"),
    "endless block YAML": ("- " * 10**6, "more than 100 levels"),
    "deep JSON": ('{"a":' * 200 + "1" + "}" * 200, "more than 100 levels"),
    "too large": ("#" * (nodes.MAX_BYTES + 1), "larger than 8 MiB"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_what_cannot_be_read_is_refused_with_its_cause(read, case):
    content, message = REFUSED[case]
    with pytest.raises(EbbError, match=message):
        read(content)


def test_one_bad_file_does_not_hide_the_others(tmp_path):
    (tmp_path / "good.yaml").write_text(TEXT)
    documents, findings = manifests.scan([tmp_path / "absent.yaml", tmp_path / "good.yaml"])
    assert [document.obj for document in documents] == [JOB]
    assert [finding.message for finding in findings] == ["cannot be read: no such file or directory"]


words = st.sampled_from(["y", "N", "on", "1e3", "08", "0o7", "1_0", "~", ".inf", "2026-01-02", "=", "a\x85b"])
texts = words | st.text()
data = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**62), 2**62) | texts,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts | st.just("<<"), inner, max_size=3),
    max_leaves=8,
)


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(data)
def test_what_is_written_is_read_back(value):
    for text in (manifests.dump([{"value": value}]), json.dumps({"value": value})):
        assert [root.plain() for root in tree.parse(text).roots] == [{"value": value}]


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.text("{}[]:,-&*!<>|'\"#%?\n\t .a1\\"))
def test_any_text_is_read_or_refused_with_a_line(text):
    try:
        roots = tree.parse(text).roots
    except nodes.Unreadable as error:
        assert 1 <= error.line <= text.count("\n") + 2
    else:
        assert json.dumps([root.plain() for root in roots], allow_nan=False)
