format: 1
rules:
  - id: kubeadm.hostname-invalid
    kind: cause
    title: The machine's name is not a valid Node name
    about: >-
      A Node's name may hold only lower-case letters, digits, dashes and dots. kubeadm and the kubelet turn capitals
      in a host name to lower case, but cannot mend an underscore, and the Node is never registered.
    frequency: rare
    explains: [kubeadm.failed, kubelet.unregistered]
    instead_of: [kubeadm.config-invalid, kubelet.node-name-mismatch]
    message:
      patterns:
        - 'nodeRegistration\.name: Invalid value(?:: \W{1,3}(?<name>[\w.-]+))?'
        - '^(?:error: )?name: Invalid value: "(?<name>[^"]+)": a (?:lowercase RFC 1123|DNS-1123) subdomain'
        - '\bNode "(?<name>[^"]+)" is invalid: \[?metadata\.name: Invalid value'
        - "This machine's hostname contains capital letters and/or underscores"
        - 'invalid node name (?:format )?"(?<name>[^"]+)"'
        - '(?:ensure (?:node )?lease exists.{0,80}Lease\.coordination\.k8s\.io|CSINode\.storage\.k8s\.io) "(?<name>[^"]+)" is invalid: \[?metadata\.name'
      source: ['binary kubeadm 1.34.3', 'binary kubelet 1.34.3', canonical/microk8s scripts/inspect.sh]
      unchecked: true
      printed_by: [kubeadm, kubelet]
      summary: "{it.name ?? The host name} is not a valid name for a Node."
      fires_on:
        - 'nodeRegistration.name: Invalid value: "kube_m1": a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters'
        - 'E0304 10:15:01.000000     811 kubelet_node_status.go:96] "Unable to register node with API server" err="Node \"kube_w1\" is invalid: metadata.name: Invalid value: \"kube_w1\": a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters" node="kube_w1"'
      near_misses:
        - 'The Secret "db_login" is invalid: metadata.name: Invalid value: "db_login": a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters'
    ruled_out:
      - match:
          failure: kubeadm.phase_failed
        unless_seen:
          own: kubeadm.hostname_invalid
        summary: kubeadm would have said so.
    next:
      - {command: hostname, node: node, why: It is the Node's name unless one is given.}
    fix:
      - Run `hostnamectl set-hostname <valid name>`, put that name in /etc/hosts, and set the node up again.
      - {do: Or give kubeadm a valid `--node-name`., for: [kubeadm]}
    links: [https://kubernetes.io/docs/concepts/overview/working-with-objects/names/]
