format: 1
signals:
  - id: nginx.connections_exhausted
    patterns: ['(?<limit>\d+) worker_connections are not enough']
    source: [nginx/nginx src/core/ngx_connection.c]
  - id: nginx.thread_refused
    patterns:
      - '\d+#\d+: pthread_create\(\) failed \(11: '
      - 'fork\(\) failed while spawning "worker process" \(11: '
    source:
      - nginx/nginx src/core/ngx_thread_pool.c
      - nginx/nginx src/os/unix/ngx_process.c
rules:
  - id: ingress.workers-exhausted
    kind: cause
    title: nginx has no free connections, or too many workers for its limits
    about: >-
      Each request takes two of a worker's connections. ingress-nginx also starts one worker for each of the
      node's cores, each with a pool of threads, which on a large node exceeds the pod's process limit.
      If other programs on the node cannot fork either, the node's limit is the cause.
    frequency: rare
    afflicts: [ingress]
    explains_in_subject: [pod.crash-loop, pod.not-ready, pod.probe-failing]
    proofs:
      - confidence: likely
        match:
          full: {fact: nginx.connections_exhausted, where: full.pasted || full.count >= 10}
        summary: A worker of nginx has used all {full.limit} of its connections.
        nodes: []
        subjects: ['pod/{full.namespace}/{full.pod}']
      - confidence: likely
        match:
          refused: nginx.thread_refused
        unless_seen:
          pressure: {fact: kubelet.pid_pressure, join: {node: refused.node}}
        summary: nginx cannot start the threads of all its workers.
        nodes: []
        subjects: ['pod/{refused.namespace}/{refused.pod}']
    next:
      - {command: 'kubectl -n {namespace} exec {pod} -- grep worker_ /etc/nginx/nginx.conf', why: It shows the number of workers and the connections of each.}
    fix:
      - In the controller's ConfigMap, set `worker-processes` to the pod's share of cores. Raise `max-worker-connections`, or add replicas, if connections run out.
    links: ['https://kubernetes.github.io/ingress-nginx/user-guide/nginx-configuration/configmap/#worker-processes']
