# Name the greater of two numbers. A guess scores 0.5. train.py leaves these pairs out.
task: greater
dataset_path: json
dataset_kwargs:
  data_files:
    test: greater.jsonl
test_split: test
output_type: multiple_choice
doc_to_text: "The greater of {{a}} and {{b}} is"
doc_to_choice: "{{[a | string, b | string]}}"
doc_to_target: answer
metric_list:
  - {metric: acc, aggregation: mean, higher_is_better: true}
metadata:
  version: 1
