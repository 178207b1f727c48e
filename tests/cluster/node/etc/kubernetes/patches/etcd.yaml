# The packaged etcd is older than /livez and /readyz, and its /health logs errors whenever the machine is busy.
spec:
  containers:
    - name: etcd
      livenessProbe: {httpGet: null, tcpSocket: {host: 127.0.0.1, port: 2381}}
      readinessProbe: {httpGet: null, tcpSocket: {host: 127.0.0.1, port: 2381}, periodSeconds: 5}
      startupProbe: {httpGet: null, tcpSocket: {host: 127.0.0.1, port: 2381}}
