"""A real OTLP collector, and the far end to which it passes what it understood."""

import gzip
import subprocess
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib.util import find_spec
from pathlib import Path
from threading import Thread

import pytest
from opentelemetry.proto.collector.metrics.v1.metrics_service_pb2 import ExportMetricsServiceRequest
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

from ebb.local.processes import free_port


def attributes(item):
    return {pair.key: getattr(pair.value, pair.value.WhichOneof("value")) for pair in item.attributes}


class Backend(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Keeper)
        self.port = free_port()  # the collector's
        self.endpoint = f"http://127.0.0.1:{self.port}"
        self.spans, self.metrics, self.raw = [], {}, b""

    def points(self, name, **labels):
        metric = self.metrics.get(name)
        found = getattr(metric, metric.WhichOneof("data")).data_points if metric else []
        return [point for point in found if labels.items() <= attributes(point).items()]

    def total(self, name, **labels):
        return sum(point.as_int or point.as_double for point in self.points(name, **labels))

    @contextmanager
    def collector(self):
        command = [Path(find_spec("rotel").origin).with_name("rotel-agent"), "start", "--disable-batching"]
        command += ["--otlp-http-endpoint", f"127.0.0.1:{self.port}", "--otlp-grpc-endpoint", "127.0.0.1:0"]
        command += ["--otlp-exporter-endpoint", f"http://127.0.0.1:{self.server_port}"]
        command += ["--otlp-exporter-protocol", "http", "--otlp-exporter-compression", "gzip"]
        with subprocess.Popen(command, env={}) as process:
            try:
                yield
            finally:
                process.kill()


class _Keeper(BaseHTTPRequestHandler):
    def do_POST(self):
        body = gzip.decompress(self.rfile.read(int(self.headers["content-length"])))
        self.server.raw += body
        if self.path == "/v1/traces":
            for source in ExportTraceServiceRequest.FromString(body).resource_spans:
                self.server.spans += [span for scope in source.scope_spans for span in scope.spans]
        else:
            for source in ExportMetricsServiceRequest.FromString(body).resource_metrics:
                self.server.metrics |= {m.name: m for scope in source.scope_metrics for m in scope.metrics}
        self.send_response(200)
        self.send_header("content-length", "0")
        self.end_headers()

    def log_message(self, *arguments):
        pass


@contextmanager
def backend():
    if find_spec("rotel") is None:
        pytest.skip("No OTLP collector: pip install '.[collector]'")
    with Backend() as server:
        Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
