"""Faults in a workload's manifest, or in what it refers to."""

from ..fault import TEAM, Fault, ask, deploy, on, until
from ..node import CONTROL
from ..objects import SERVE, Object, app, caller, resource
from ..registry import TOOLBOX

ACCOUNT = "/var/run/secrets/kubernetes.io/serviceaccount"
LIST_PODS = (
    f'--cacert {ACCOUNT}/ca.crt -H "Authorization: Bearer $(cat {ACCOUNT}/token)" '
    f"https://kubernetes.default/api/v1/namespaces/{TEAM}/pods"
)
VOLUME = {"accessModes": ["ReadWriteOnce"], "storageClassName": "fast"}


def hungry(limit: str) -> Object:
    command = ["sh", "-ec", f"dd if=/dev/zero of=/dev/null bs=64M count=1; {SERVE}"]
    return app(command=command, resources={"limits": {"memory": limit}})


def mounting(**source: Object) -> Object:
    return app(pod={"volumes": [{"name": "data", **source}]}, volumeMounts=[{"name": "data", "mountPath": "/data"}])


FAULTS = [
    Fault(
        name="memory-limit-low",
        cause="workload.oom-killed",
        inject=[deploy(hungry("32Mi"))],
        error="(?s)OOMKilled.*Back-off",
        logged="Back-off restarting failed container orders",
        undo=[deploy(hungry("128Mi"))],
    ),
    Fault(
        name="probe-port-wrong",
        cause="workload.probe-misconfigured",
        inject=[deploy(app(readinessProbe={"httpGet": {"port": 8081}, "periodSeconds": 2}))],
        error="Readiness probe failed",
        undo=[deploy(app())],
    ),
    Fault(
        name="config-map-missing",
        cause="workload.reference-missing",
        inject=[deploy(mounting(configMap={"name": "settings"}))],
        error='configmap "settings" not found',
        undo=[ask(f"-n {TEAM} create configmap settings")],
    ),
    Fault(
        name="secret-missing",
        cause="workload.reference-missing",
        inject=[deploy(app(envFrom=[{"secretRef": {"name": "database"}}]))],
        error='secret "database" not found',
        undo=[ask(f"-n {TEAM} create secret generic database")],
    ),
    Fault(
        name="image-tag-wrong",
        cause="image.not-found",
        inject=[deploy(app(image=f"{TOOLBOX}.7"))],
        error="1.0.7: not found",
        undo=[deploy(app())],
    ),
    Fault(
        name="quota-used-up",
        cause="workload.quota-exceeded",
        inject=[
            ask(f"-n {TEAM} create quota budget --hard=pods=0"),
            until(on(CONTROL, f"kubectl -n {TEAM} get quota budget | grep -q 0/0")),
            deploy(app()),
        ],
        error="exceeded quota",
        undo=[ask(f"""-n {TEAM} patch quota budget -p '{{"spec": {{"hard": {{"pods": "5"}}}}}}'""")],
    ),
    Fault(
        name="request-too-large",
        cause="scheduling.insufficient-resources",
        inject=[deploy(app(node=None, resources={"requests": {"cpu": "4000"}}))],
        error="Insufficient cpu",
        undo=[deploy(app(node=None, resources={"requests": {"cpu": "100m"}}))],
    ),
    Fault(
        name="claim-without-volume",
        cause="storage.claim-unbound",
        inject=[
            deploy(
                resource(
                    "v1", "PersistentVolumeClaim", "data", spec=VOLUME | {"resources": {"requests": {"storage": "1Gi"}}}
                ),
                mounting(persistentVolumeClaim={"claimName": "data"}),
            )
        ],
        error="(?s)unbound immediate.*storageclass",
        logged="unbound immediate",
        undo=[
            deploy(
                resource(
                    "v1",
                    "PersistentVolume",
                    "data",
                    spec=VOLUME | {"capacity": {"storage": "1Gi"}, "hostPath": {"path": "/tmp"}},
                )
            )
        ],
    ),
    Fault(
        name="role-missing",
        cause="rbac.permission-missing",
        inject=[deploy(caller(LIST_PODS))],
        error="cannot list resource",
        printed=["kubectl create role ", "kubectl create rolebinding"],
    ),
    Fault(
        name="pod-security-enforced",
        cause="workload.pod-security-violation",
        inject=[
            ask(f"label namespace {TEAM} pod-security.kubernetes.io/enforce=baseline"),
            deploy(app(securityContext={"capabilities": {"add": ["NET_ADMIN"]}})),
        ],
        error="violates PodSecurity",
        printed=["kubectl label namespace"],
    ),
]
