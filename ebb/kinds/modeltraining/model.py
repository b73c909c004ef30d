"""The three resources. Their checks are validators, so that one parse finds the faults of all fields."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from ebb.core import apis, formats, quantities
from ebb.kinds.schema import AGE, Definition, Int32, IntOrString, Model, column, rules
from ebb.steps import plan

NAME = r"^[a-z]([-a-z0-9]{0,61}[a-z0-9])?$"
NAME_RULE = "must be at most 63 lower-case letters, digits and dashes, from a letter to a letter or digit"
_LABEL = r"^([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]$"
_label = formats.matching(_LABEL, "letters, digits and -_. that begin and end with a letter or digit")
_ONE_SOURCE = "must name exactly one of vcs.connection and objectStorage.connection"


def _filled(text: str) -> str:
    if not text.strip():
        raise ValueError("must not be empty")
    return text


def _local_path(text: str) -> str:
    plan.workspace_path(text)
    return text


def _name_template(text: str) -> str:
    if text:
        plan.artifact_name(text, "name", "version", "commit", "uuid")
    return text


def _quantity(value: int | str) -> str:
    if value != "" and quantities.parse(str(value)) < 0:
        raise ValueError("must not be negative")
    return str(value)


def _count(value: str) -> str:
    if value and quantities.parse(value) % 1:
        raise ValueError("must be a whole number")
    return value


Label = Annotated[str, AfterValidator(_label), Field(json_schema_extra={"pattern": _LABEL})]
Filled = Annotated[str, AfterValidator(_filled), Field(json_schema_extra={"minLength": 1})]
EnvName = Annotated[str, AfterValidator(formats.variable)]
Quantity = Annotated[IntOrString, AfterValidator(_quantity)]


class Identity(Model):
    name: Label
    version: Label
    artifact_name_template: Annotated[str, AfterValidator(_name_template)] | None = None


class Vcs(Model):
    connection: str | None = None
    reference: str | None = None


class ObjectStorage(Model):
    connection: str | None = None
    path: str | None = None


class AlgorithmSource(Model):
    vcs: Vcs | None = None
    object_storage: ObjectStorage | None = None

    @model_validator(mode="after")
    def _exactly_one(self) -> Self:
        if sum(bool(source and source.connection) for source in (self.vcs, self.object_storage)) != 1:
            raise ValueError(_ONE_SOURCE)
        return self


class Binding(Model):
    connection: Filled
    local_path: Annotated[Filled, AfterValidator(_local_path)]
    remote_path: str | None = None


class Variable(Model):
    name: EnvName
    value: str


class Amounts(Model):
    cpu: Quantity | None = None
    memory: Quantity | None = None
    gpu: Annotated[Quantity, AfterValidator(_count)] | None = None

    def given(self) -> dict[str, str]:
        amounts = {"cpu": self.cpu, "memory": self.memory, "gpu": self.gpu}
        return {name: str(amount) for name, amount in amounts.items() if amount}


class Resources(Model):
    requests: Amounts | None = None
    limits: Amounts | None = None

    @model_validator(mode="after")
    def _within_limits(self) -> Self:
        requests, limits = (self.requests or Amounts()).given(), (self.limits or Amounts()).given()
        excess = [
            f"requests.{name} must not exceed limits.{name}"
            for name in requests
            if name in limits and quantities.parse(requests[name]) > quantities.parse(limits[name])
        ]
        if excess:
            raise ValueError(", and ".join(excess))
        return self

    @property
    def gpus(self) -> int:
        amounts = (self.requests or Amounts()).given() | (self.limits or Amounts()).given()
        return int(quantities.parse(amounts.get("gpu", "0")))


def _names_connection(source: str) -> str:
    return f"(has(self.{source}) && has(self.{source}.connection) && self.{source}.connection != '')"


class Training(Model):
    model: Identity
    toolchain: Label = Field(description="The ToolchainIntegration that runs the code.")
    entrypoint: str = Field(description="For the toolchain, through mt.json. Not the container's command.")
    algorithm_source: AlgorithmSource = Field(
        json_schema_extra=rules(
            (f"{_names_connection('vcs')} != {_names_connection('objectStorage')}", _ONE_SOURCE)
        )
    )
    args: list[str] | None = None
    hyper_parameters: dict[str, str] | None = None
    work_dir: str | None = None
    envs: list[Variable] | None = None
    image: str | None = Field(None, description="Replaces the toolchain's defaultImage.")
    data: list[Binding] | None = None
    output_connection: str | None = Field(None, description="Where the artifact goes.")
    resources: Resources | None = None
    node_selector: dict[str, str] | None = None
    suspend: bool | None = Field(
        None, description="Stops the training. It starts from the beginning when resumed."
    )


class Artifact(Model):
    run_id: str
    artifact_name: str
    commit_id: str = Field(alias="commitID")


class TrainingStatus(Model):
    state: str | None = None
    pod_name: str | None = None
    reason: str | None = None
    message: str | None = None
    exit_code: Int32 | None = None
    artifacts: list[Artifact] | None = None


class Toolchain(Model):
    entrypoint: Filled = Field(description="The trainer's command: one executable.")
    default_image: Filled
    additional_environments: dict[EnvName, str] | None = None


class SecretRef(Model):
    name: Filled


class Connection(Model):
    type: Literal["s3", "gcs", "azureblob", "git", "docker", "ecr"]
    uri: Filled
    region: str | None = None
    username: str | None = None
    password: str | None = Field(None, repr=False)
    role: str | None = None
    key_id: str | None = Field(None, alias="keyID", repr=False)
    key_secret: str | None = Field(None, repr=False)
    public_key: str | None = None
    reference: str | None = None
    description: str | None = None
    web_ui_link: str | None = Field(None, alias="webUILink")
    vital: bool | None = None
    endpoint: str | None = Field(None, description="The URL of a store other than the cloud's own.")
    ca_bundle: str | None = Field(None, description="PEM certificates to trust for the store or git server.")
    secret_ref: SecretRef | None = Field(
        None,
        description="A Secret beside this object with username, password, keyID, keySecret or publicKey.",
    )


class ConnectionStatus(Model):
    secret_name: str | None = None
    service_account: str | None = None


class ToolchainStatus(Model):
    pass


_NAMED = [(f"self.metadata.name.matches('{NAME}')", f"the name {NAME_RULE}")]

DEFINITIONS = (
    Definition(
        apis.MODELTRAINING,
        Training,
        TrainingStatus,
        columns=[
            column("Status", ".status.state"),
            column("Toolchain", ".spec.toolchain"),
            column("Algorithm source", ".spec.algorithmSource.*.connection"),
            column("Model name", ".spec.model.name"),
            column("Model version", ".spec.model.version"),
            column("Model image", ".spec.image"),
            column("Reason", ".status.reason", wide=True),
            AGE,
            column("Message", ".status.message", wide=True),
        ],
        short_names=["mt"],
        root_rules=_NAMED,
    ),
    Definition(
        apis.TOOLCHAIN,
        Toolchain,
        ToolchainStatus,
        columns=[column("Image", ".spec.defaultImage"), AGE],
        root_rules=_NAMED,
    ),
    Definition(
        apis.CONNECTION,
        Connection,
        ConnectionStatus,
        columns=[column("Type", ".spec.type"), AGE],
        root_rules=_NAMED,
    ),
)
