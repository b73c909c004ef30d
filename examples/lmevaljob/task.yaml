# A small task of our own, for the other examples: pick the word that ends a plain sentence.
# The 40 items are model-written and model-labelled. They show that things work, and rank no model.
apiVersion: v1
kind: ConfigMap
metadata:
  name: everyday-facts
data:
  everyday_facts.yaml: |
    task: everyday_facts
    dataset_path: json
    dataset_kwargs:
      data_files:
        test: /opt/app-root/src/my_tasks/everyday_facts.jsonl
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
  everyday_facts.jsonl: |
    {"text": "On a clear day the sky is", "choices": ["blue", "green", "wooden"], "answer": "blue"}
    {"text": "Cows give us", "choices": ["petrol", "milk", "paper"], "answer": "milk"}
    {"text": "The opposite of hot is", "choices": ["loud", "tall", "cold"], "answer": "cold"}
    {"text": "A week has seven", "choices": ["days", "legs", "wheels"], "answer": "days"}
    {"text": "Fish live in", "choices": ["ovens", "water", "pockets"], "answer": "water"}
    {"text": "Bees make", "choices": ["steel", "cheese", "honey"], "answer": "honey"}
    {"text": "The capital of France is", "choices": ["Paris", "Madrid", "Cairo"], "answer": "Paris"}
    {"text": "When water freezes it turns into", "choices": ["sand", "ice", "smoke"], "answer": "ice"}
    {"text": "The sun rises in the", "choices": ["west", "north", "east"], "answer": "east"}
    {"text": "We see with our", "choices": ["eyes", "knees", "elbows"], "answer": "eyes"}
    {"text": "We hear with our", "choices": ["feet", "ears", "teeth"], "answer": "ears"}
    {"text": "A baby dog is called a", "choices": ["kitten", "calf", "puppy"], "answer": "puppy"}
    {"text": "Bread is made from", "choices": ["flour", "glass", "wool"], "answer": "flour"}
    {"text": "Birds lay", "choices": ["bricks", "eggs", "apples"], "answer": "eggs"}
    {"text": "A triangle has three", "choices": ["engines", "seasons", "sides"], "answer": "sides"}
    {"text": "The day after Monday is", "choices": ["Tuesday", "Sunday", "Friday"], "answer": "Tuesday"}
    {"text": "The month after March is", "choices": ["October", "April", "January"], "answer": "April"}
    {"text": "Snow falls in", "choices": ["summer", "drawers", "winter"], "answer": "winter"}
    {"text": "A carpenter works with", "choices": ["wood", "soup", "clouds"], "answer": "wood"}
    {"text": "Doctors work in a", "choices": ["forest", "hospital", "bakery"], "answer": "hospital"}
    {"text": "You unlock a door with a", "choices": ["banana", "pillow", "key"], "answer": "key"}
    {"text": "Trains run on", "choices": ["rails", "rivers", "ropes"], "answer": "rails"}
    {"text": "The Earth goes round the", "choices": ["Moon", "Sun", "house"], "answer": "Sun"}
    {"text": "Sheep are kept for their", "choices": ["feathers", "scales", "wool"], "answer": "wool"}
    {"text": "An hour has sixty", "choices": ["minutes", "days", "years"], "answer": "minutes"}
    {"text": "Wine is made from", "choices": ["potatoes", "grapes", "onions"], "answer": "grapes"}
    {"text": "A pilot flies a", "choices": ["tractor", "canoe", "plane"], "answer": "plane"}
    {"text": "You borrow books from a", "choices": ["library", "garage", "stable"], "answer": "library"}
    {"text": "The tide goes out and then comes", "choices": ["green", "in", "twice"], "answer": "in"}
    {"text": "Lemons taste", "choices": ["salty", "square", "sour"], "answer": "sour"}
    {"text": "Two plus two equals", "choices": ["four", "nine", "seven"], "answer": "four"}
    {"text": "A spider spins a", "choices": ["nest", "web", "dam"], "answer": "web"}
    {"text": "The largest ocean is the", "choices": ["Arctic", "Indian", "Pacific"], "answer": "Pacific"}
    {"text": "In Spain most people speak", "choices": ["Spanish", "Finnish", "Korean"], "answer": "Spanish"}
    {"text": "When it rains you open an", "choices": ["oven", "umbrella", "envelope"], "answer": "umbrella"}
    {"text": "Plants take up water through their", "choices": ["flowers", "seeds", "roots"], "answer": "roots"}
    {"text": "A piano has black and white", "choices": ["keys", "tyres", "sails"], "answer": "keys"}
    {"text": "The opposite of early is", "choices": ["wide", "late", "soft"], "answer": "late"}
    {"text": "You cut paper with", "choices": ["spoons", "socks", "scissors"], "answer": "scissors"}
    {"text": "At night the owl hunts and most people", "choices": ["sleep", "swim", "vote"], "answer": "sleep"}
