# Pick the word that ends a plain sentence. The 40 items are model-written and model-labelled.
task: everyday_facts
dataset_path: json
dataset_kwargs:
  data_files:
    test: everyday_facts.jsonl
test_split: test
output_type: multiple_choice
doc_to_text: text
doc_to_choice: choices
doc_to_target: answer
metric_list:
  - {metric: acc, aggregation: mean, higher_is_better: true}
  - {metric: acc_norm, aggregation: mean, higher_is_better: true}
metadata:
  version: 1
