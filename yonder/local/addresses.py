"""The addresses at which a listening socket can be reached."""

import socket
from ipaddress import ip_address

import psutil


def from_here(listener: socket.socket) -> str:
    """The host and port."""
    host, port = listener.getsockname()[:2]
    return _authority({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host), port)


def is_open_to_others(listener: socket.socket) -> bool:
    return not ip_address(listener.getsockname()[0]).is_loopback


def for_others(listener: socket.socket) -> list[str]:
    """URLs for other machines, the likeliest first."""
    host, port = listener.getsockname()[:2]
    hosts = _of_this_machine(listener.family) if ip_address(host).is_unspecified else [host]
    return [f"http://{_authority(one, port)}" for one in hosts if _is_routed(one)]


def _of_this_machine(family: socket.AddressFamily) -> list[str]:
    states, addresses = psutil.net_if_stats(), psutil.net_if_addrs()
    working = [name for name in addresses if name in states and states[name].isup]
    # Bridges to containers and virtual machines lead nowhere else.
    working.sort(key=lambda name: name.startswith(("docker", "br-", "virbr", "veth", "podman", "lxc", "lxd")))
    return [one.address for name in working for one in addresses[name] if one.family == family]


def _is_routed(host: str) -> bool:
    return not (ip_address(host).is_loopback or ip_address(host).is_link_local)


def _authority(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
