format: 1
rules:
  - id: k3s.bootstrap-files-newer
    kind: cause
    title: Keys on a k3s or RKE2 server's disk differ from those in the datastore
    about: >-
      The datastore holds the cluster's authorities and passwords, and a server compares its own files with them at
      every start. It stops at files that were edited, or left by another install. The token is right, or it could
      not have read the datastore's copy.
    frequency: rare
    uses: [k3s|rke2]
    explains_on_node: [node.not-ready, kubelet.not-running, api.unreachable]
    message:
      patterns: ['newer than datastore(?: and|.{0,4}$)']
      cleared_by: [apiserver.serving, k3s.agent_running]
      unchecked: true
      printed_by: [k3s, rke2]
      summary: The server on {it.node ?? this node} will not start with files that are newer than the datastore's.
      fires_on:
        - 'time="2024-03-04T10:15:01Z" level=fatal msg="/var/lib/rancher/k3s/server/cred/passwd newer than datastore and could cause a cluster outage. Remove the file(s) from disk and restart to be recreated from datastore."'
      near_misses:
        - 'time="2024-03-04T10:15:01Z" level=info msg="Reconciling bootstrap data between datastore and disk"'
    clues:
      - weight: -4
        match:
          failing: symptom
        unless_seen:
          own: k3s.bootstrap_files_newer
        summary: Its own message is not seen.
    ruled_out:
      - match:
          reporting: k8s.node_condition.self_reported
        unless_seen:
          other: {fact: symptom.of_node, where: other.node != reporting.node}
        summary: The kubelet on {reporting.node ?? the node} runs and reports to the API server.
    next:
      - {command: ls -lt /var/lib/rancher/*/server/tls /var/lib/rancher/*/server/cred, node: node, why: It shows which files changed and when.}
    fix:
      - Move the files that the message names to another folder, and start the server. It writes them again from the datastore. Change authorities only with `%{DISTRIBUTION} certificate rotate-ca --path <folder>`.
    links: ['https://docs.rke2.io/datastore/backup_restore']
