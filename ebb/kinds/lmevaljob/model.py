"""The LMEvalJob resource, field for field as TrustyAI defines it."""

from typing import Annotated, Literal

from pydantic import Field

from ebb.core import apis
from ebb.kinds.schema import AGE, Definition, Model, Open, column, rules

Name = Annotated[str, Field(pattern=r"^[a-zA-Z0-9._-]+$")]
PathText = Annotated[str, Field(pattern=r"^[a-zA-Z0-9._/-]*$")]
Time = Annotated[str, Field(json_schema_extra={"format": "date-time"})]

ONE_LOGIN = "give either username and password, or dockerConfigJson"


class Argument(Model):
    name: Name
    value: str | None = Field(None, description="Text, a number, true, false, or a JSON value.")


class KeySelector(Model):
    name: str = ""
    key: str
    optional: bool | None = None


class ChatTemplate(Model):
    enabled: bool
    name: str | None = None


class Card(Model):
    name: Name | None = None
    custom: str | None = Field(None, description="A Unitxt card as JSON. It wins over name.")


class Choice(Model):
    name: str | None = Field(None, description="An entry of the Unitxt catalog. It wins over ref.")
    ref: str | None = Field(None, description="An entry of the matching list in taskList.custom.")


class Recipe(Model):
    card: Card
    template: Choice | None = None
    system_prompt: Choice | None = None
    task: Choice | None = None
    metrics: list[Choice] | None = None
    format: str | None = None
    loader_limit: int | None = None
    num_demos: int | None = None
    demos_pool_size: int | None = None


class Artifact(Model):
    name: str
    value: str


class Artifacts(Model):
    templates: list[Artifact] | None = None
    system_prompts: list[Artifact] | None = None
    metrics: list[Artifact] | None = None
    tasks: list[Artifact] | None = None


class Git(Model):
    url: Annotated[str, Field(pattern=r"^https://[a-zA-Z0-9._:/-]+$")] | None = None
    branch: str | None = None
    commit: str | None = None
    path: PathText | None = None


class TaskSource(Model):
    git: Git | None = None


class CustomTasks(Model):
    source: TaskSource | None = None


class TaskList(Model):
    task_names: list[Name] | None = None
    task_recipes: list[Recipe] | None = Field(None, description="Unitxt recipes. Recipe i is task tr_<i>.")
    custom: Artifacts | None = None
    custom_tasks: CustomTasks | None = Field(None, description="Where the tasks in taskNames are defined.")

    @property
    def git(self) -> Git | None:
        """The repository to fetch. Without task names nothing could use it."""
        source = self.custom_tasks.source if self.custom_tasks else None
        return source.git if source and self.task_names else None


class Container(Model):
    env: list[Open] | None = None
    volume_mounts: list[Open] | None = None
    resources: Open | None = None
    security_context: Open | None = None


class Pod(Model):
    container: Container | None = None
    volumes: list[Open] | None = None
    side_cars: list[Open] | None = None
    affinity: Open | None = None
    security_context: Open | None = None


class ManagedClaim(Model):
    size: str | None = None


class Oci(Model):
    registry: KeySelector
    repository: PathText
    tag: Annotated[str, Field(pattern=r"^[a-zA-Z0-9_][a-zA-Z0-9._-]{0,127}$", max_length=128)] | None = None
    subject: Annotated[str, Field(pattern=r"^[a-zA-Z0-9._:/@-]*$", max_length=255)] | None = None
    verify_ssl: bool | None = Field(None, alias="verifySSL")
    username: KeySelector | None = None
    password: KeySelector | None = None
    docker_config_json: KeySelector | None = None


_LOGIN_RULE = "has(self.username) == has(self.password) && has(self.username) != has(self.dockerConfigJson)"


class Outputs(Model):
    pvc_managed: ManagedClaim | None = Field(None, description="Make the claim <job>-pvc. Wins over pvcName.")
    pvc_name: str | None = None
    oci: Oci | None = Field(None, json_schema_extra=rules((_LOGIN_RULE, ONE_LOGIN)))


class S3(Model):
    access_key_id: KeySelector
    secret_access_key: KeySelector
    bucket: KeySelector
    region: KeySelector
    endpoint: KeySelector
    path: PathText
    verify_ssl: bool | None = Field(None, alias="verifySSL")
    ca_bundle: KeySelector | None = Field(None, description="A key of a ConfigMap.")


class Storage(Model):
    pvc_name: str | None = None
    s3: S3 | None = Field(None, alias="s3")


class Offline(Model):
    storage: Storage


class Spec(Model):
    model: Name = Field(description="A model type that the image's lm-eval registers, such as hf or vllm.")
    model_args: list[Argument] | None = None
    gen_args: list[Argument] | None = None
    task_list: TaskList
    num_few_shot: int | None = None
    limit: Annotated[str, Field(pattern=r"^(\d+\.?\d*|\d*\.\d+)$")] | None = Field(
        None, description="How many examples of each task to use, or below 1 which share of them."
    )
    log_samples: bool | None = None
    batch_size: str | None = Field(None, description="A number, auto or auto:N.")
    system_instruction: str | None = None
    chat_template: ChatTemplate | None = None
    # No default: a setting decides for manifests that were written before the field existed.
    allow_online: bool | None = Field(None, description="Ask to download models and data sets.")
    allow_code_execution: bool = Field(False, description="Ask to run code that tasks and models bring.")
    suspend: bool | None = None
    pod: Pod | None = None
    outputs: Outputs | None = None
    offline: Offline | None = Field(None, description="Where the models and data sets are, as HF_HOME.")

    def model_argument(self, name: str) -> str | None:
        values = {argument.name: argument.value or "" for argument in self.model_args or []}
        return values.get(name)

    @property
    def container(self) -> Container:
        return (self.pod.container if self.pod else None) or Container()

    @property
    def oci(self) -> Oci | None:
        return self.outputs.oci if self.outputs else None

    @property
    def s3(self) -> S3 | None:
        return self.offline.storage.s3 if self.offline else None


class ProgressBar(Model):
    message: str
    percent: str
    elapsed_time: str
    remaining_time_estimate: str
    count: str


class Status(Model):
    state: Literal["New", "Scheduled", "Running", "Complete", "Cancelled", "Suspended"] | None = None
    reason: Literal["NoReason", "Succeeded", "Failed", "Cancelled"] | None = None
    message: str | None = None
    pod_name: str | None = None
    last_schedule_time: Time | None = None
    complete_time: Time | None = None
    results: str | None = Field(None, description="The result file, or a summary of one over 512 KiB.")
    progress_bars: list[ProgressBar] | None = None


DEFINITION = Definition(
    apis.LMEVALJOB,
    Spec,
    Status,
    columns=[  # without `reason`, which is NoReason until the end; the message says how it ended
        column("State", ".status.state"),
        column("Progress", ".status.progressBars[-1:].percent"),
        column("Model", '.spec.modelArgs[?(@.name=="pretrained")].value', wide=True),
        column("Tasks", ".spec.taskList.taskNames", wide=True),
        AGE,
        column("Message", ".status.message"),
    ],
)
