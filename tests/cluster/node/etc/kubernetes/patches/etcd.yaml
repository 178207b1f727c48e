# The packaged etcd is older than /livez and /readyz.
spec:
  containers:
    - name: etcd
      livenessProbe: {httpGet: {path: /health}}
      readinessProbe: {httpGet: {path: /health}, periodSeconds: 5}
      startupProbe: {httpGet: {path: /health}}
