"""The Kubernetes objects that the tests deploy."""

from typing import Any

from .node import WORKER_1, WORKER_2, Node
from .registry import TOOLBOX

Object = dict[str, Any]

SERVE = "mkdir -p /www; echo ok >/www/index.html; exec httpd -f -p 8080 -h /www"
CATALOG = "http://catalog.shop/"


def resource(api: str, kind: str, name: str, **rest: object) -> Object:
    return {"apiVersion": api, "kind": kind, "metadata": {"name": name}, **rest}


def app(name: str = "orders", node: Node | None = WORKER_1, pod: Object | None = None, **container: object) -> Object:
    """A Deployment of one web server. `pod` and `container` replace fields of their specs."""
    server = {
        "name": name,
        "image": TOOLBOX,
        "command": ["sh", "-c", SERVE],
        "ports": [{"containerPort": 8080}],
        "readinessProbe": {
            "httpGet": {"port": 8080},
            "initialDelaySeconds": 1,
            "periodSeconds": 2,
            "timeoutSeconds": 5,
        },
    }
    spec: Object = {"containers": [server | container], "terminationGracePeriodSeconds": 1}
    if node:
        spec["nodeSelector"] = {"kubernetes.io/hostname": node.name}
    template = {"metadata": {"labels": {"app": name}}, "spec": spec | (pod or {})}
    selector = {"matchLabels": {"app": name}}
    return resource("apps/v1", "Deployment", name, spec={"selector": selector, "template": template})


def caller(request: str = CATALOG, node: Node = WORKER_1) -> Object:
    """An app that exits at its start unless curl gets an answer, as many do without their database."""
    return app(node=node, command=["sh", "-ec", f"curl -sS --fail-with-body -m 6 {request}; {SERVE}"])


def service(name: str) -> Object:
    return resource(
        "v1", "Service", name, spec={"selector": {"app": name}, "ports": [{"port": 80, "targetPort": 8080}]}
    )


SHOP = (app("catalog", WORKER_2), service("catalog"))
"""What runs in the namespace `shop` from start to end."""
