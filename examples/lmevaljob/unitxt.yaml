# A Unitxt recipe made wholly of custom parts, on the data of task.yaml.
#   ebb run -f examples/lmevaljob/task.yaml -f examples/lmevaljob/unitxt.yaml
apiVersion: trustyai.opendatahub.io/v1alpha1
kind: LMEvalJob
metadata:
  name: unitxt
spec:
  allowOnline: true
  model: hf
  modelArgs:
    - {name: pretrained, value: EleutherAI/pythia-70m}
    - {name: dtype, value: float32}
  genArgs:
    - {name: max_gen_toks, value: "4"}
  limit: "8"
  logSamples: true
  taskList:
    taskRecipes:
      - card:
          custom: |
            {
              "__type__": "task_card",
              "loader": {
                "__type__": "load_json_file",
                "files": {"test": "/data/everyday_facts.jsonl"},
                "lines": true
              },
              "task": "tasks.pick_a_word"
            }
        template: {ref: pick_a_word}
        systemPrompt: {ref: terse}
        task: {ref: pick_a_word}
        metrics:
          - ref: same_word
    custom:
      tasks:
        - name: pick_a_word
          value: |
            {
              "__type__": "task",
              "input_fields": {"text": "str", "choices": "List[str]"},
              "reference_fields": {"answer": "str"},
              "prediction_type": "str",
              "metrics": ["metrics.accuracy"]
            }
      templates:
        - name: pick_a_word
          value: |
            {
              "__type__": "input_output_template",
              "input_format": "Words: {choices}\n{text}",
              "output_format": "{answer}",
              "postprocessors": ["processors.take_first_word"]
            }
      systemPrompts:
        - name: terse
          value: End the sentence with "one" word.
      metrics:
        - name: same_word
          value: '{"__type__": "accuracy"}'
  pod:
    volumes:
      - name: data
        configMap: {name: everyday-facts}
    container:
      volumeMounts:
        - {name: data, mountPath: /data}
