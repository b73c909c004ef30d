"""The shipped rule in a real Prometheus, which knows of one sweep and is asked about the future."""

import json
import subprocess
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest
import urllib3

from ebb.local.processes import free_port
from tests.support.cluster import ROOT, program
from tests.support.wait import eventually


class Exporter(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.end_headers()
        self.wfile.write(f"ebb_sweep_timestamp_seconds {self.server.swept}\n".encode())


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    folder, address = tmp_path_factory.mktemp("prometheus"), f"127.0.0.1:{free_port()}"
    command = [program("prometheus", "prometheus 2.*"), f"--web.listen-address={address}"]

    def get(path, **fields):
        try:
            answer = urllib3.request("GET", f"http://{address}/api/v1/{path}", fields=fields, retries=False)
        except urllib3.exceptions.HTTPError as error:
            raise AssertionError(error) from None
        assert answer.status == 200, answer.data
        return answer.json()["data"]

    with HTTPServer(("127.0.0.1", 0), Exporter) as exporter:
        exporter.swept = int(time.time())
        Thread(target=exporter.serve_forever, args=(0.05,), daemon=True).start()
        targets = [{"targets": [f"127.0.0.1:{exporter.server_port}"]}]
        config = {
            "rule_files": [str(ROOT / "examples/monitoring/alerts.yaml")],
            "scrape_configs": [{"job_name": "ebb", "scrape_interval": "1s", "static_configs": targets}],
        }
        (folder / "prometheus.yml").write_text(json.dumps(config))
        with subprocess.Popen(command, cwd=folder) as process:
            try:
                eventually(lambda: get("query", query="ebb_sweep_timestamp_seconds")["result"], interval=0.5)
                yield get
            finally:
                process.kill()
                exporter.shutdown()


@pytest.mark.parametrize(("minutes", "fires"), [(11, False), (21, False), (26, True), (60 * 24, True)])
def test_the_alert_fires_once_two_sweeps_are_missed(ask, minutes, fires):
    (rule,) = ask("rules")["groups"][0]["rules"]
    then = int(ask("query", query="ebb_sweep_timestamp_seconds")["result"][0]["value"][1]) + minutes * 60
    moments = range(then - int(rule["duration"]), then + 1, 60)
    assert all(ask("query", query=rule["query"], time=moment)["result"] for moment in moments) is fires
