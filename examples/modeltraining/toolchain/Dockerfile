FROM python:3.13-slim
RUN pip install --no-cache-dir "mlflow-skinny>=3" pandas scikit-learn
COPY mlflow-runner /usr/local/bin/
USER 65534
ENV HOME=/tmp GIT_PYTHON_REFRESH=quiet
