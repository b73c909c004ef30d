"""Tell three cultivars of wine apart by their chemistry."""

import sys

import mlflow.sklearn
import pandas
import sklearn
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

table, strength = pandas.read_csv(sys.argv[1]), float(sys.argv[2])
train, test = train_test_split(table, random_state=0, stratify=table["target"])

model = make_pipeline(StandardScaler(), LogisticRegression(C=strength))
model.fit(train.drop(columns="target"), train["target"])
accuracy = model.score(test.drop(columns="target"), test["target"])
print(f"accuracy {accuracy:.3f}")

with mlflow.start_run():
    mlflow.log_metric("accuracy", accuracy)
    mlflow.sklearn.log_model(
        model,
        name="model",
        serialization_format="cloudpickle",
        pip_requirements=[f"scikit-learn=={sklearn.__version__}"],
    )
