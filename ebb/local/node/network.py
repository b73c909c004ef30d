"""The node's network: a bridge for pods, a way to the host's loopback, and DNS."""

import json
import socket
import subprocess
from pathlib import Path

from ebb.local import addresses, forward
from ebb.local.node import mounts

BRIDGE = "ebb0"


def set_up(*, offline: bool) -> None:
    socket.sethostname(addresses.NODE_NAME)
    prefix_length = addresses.POD_RANGE.split("/")[1]
    commands = [
        "link set lo up",
        # Without an address of its own, a bridge borrows one from whichever pod is attached.
        f"link add {BRIDGE} address 02:eb:b0:00:00:01 type bridge",
        f"address add {addresses.NODE}/{prefix_length} dev {BRIDGE}",
        f"link set {BRIDGE} up",
        f"route add {addresses.SERVICE_RANGE} dev {BRIDGE}",
        f"route add {addresses.HOST} dev {BRIDGE}",
    ]
    subprocess.run(["ip", "-batch", "-"], input="\n".join(commands), text=True, check=True)
    Path("/proc/sys/net/ipv4/ip_forward").write_text("1")
    if not offline:
        _nat(f"POSTROUTING -s {addresses.POD_RANGE} ! -o {BRIDGE} -j MASQUERADE")
    names = {
        "127.0.0.1": "localhost",
        addresses.NODE: addresses.NODE_NAME,
        addresses.HOST: addresses.HOST_NAME,
    }
    mounts.cover_file(Path("/etc/hosts"), "".join(f"{address} {name}\n" for address, name in names.items()))
    mounts.cover_file(Path("/etc/resolv.conf"), f"nameserver {addresses.NODE}\n")


def open_gateway() -> socket.socket:
    """A listener that receives every connection meant for the host."""
    listener = forward.listen("0.0.0.0")
    redirect = f"-p tcp -j REDIRECT --to-ports {listener.getsockname()[1]}"
    _nat(f"PREROUTING -d {addresses.HOST} {redirect}")
    _nat(f"OUTPUT -d {addresses.HOST},127.0.0.1 {redirect}")
    return listener


def write_cni_config() -> Path:
    bridge = {
        "type": "bridge",
        "bridge": BRIDGE,
        "isGateway": True,
        "hairpinMode": True,
        "ipam": {
            "type": "host-local",
            "ranges": [[{"subnet": addresses.POD_RANGE, "gateway": addresses.NODE}]],
            "routes": [{"dst": "0.0.0.0/0"}],
        },
    }
    config = {"cniVersion": "1.0.0", "name": "ebb", "plugins": [bridge]}
    return mounts.write("cni/ebb.conflist", json.dumps(config)).parent


def write_corefile(kubeconfig: Path, *, offline: bool) -> Path:
    outside = "template ANY ANY {\n rcode NXDOMAIN\n}" if offline else f"forward . {addresses.OUTSIDE_DNS}"
    corefile = f"""
cluster.local 10.in-addr.arpa {{
    bind {addresses.NODE}
    errors
    kubernetes {{
        kubeconfig {kubeconfig} ebb
        pods insecure
    }}
}}
{addresses.HOST_NAME} {{
    bind {addresses.NODE}
    hosts {{
        {addresses.HOST} {addresses.HOST_NAME}
    }}
}}
. {{
    bind {addresses.NODE}
    errors
    {outside}
}}
"""
    return mounts.write("Corefile", corefile)


def _nat(rule: str) -> None:
    subprocess.run(["iptables", "--wait", "-t", "nat", "-A", *rule.split()], check=True)
