format: 1
signals:
  - id: multus.config_generated
    patterns: ['Generated MultusCNI config', 'multus config file is created']
    source: ['k8snetworkplumbingwg/multus-cni pkg/server/config/manager.go', 'k8snetworkplumbingwg/multus-cni cmd/thin_entrypoint/main.go']
rules:
  - id: multus.default-network-not-ready
    kind: cause
    title: Multus waits for a main plugin's config that does not come
    about: >-
      Multus only passes calls on, and needs the config of the cluster's main add-on first. That add-on is missing or
      failing on the node, or Multus looks in another folder than the one that it writes to, as on k3s and MicroK8s. The
      message is normal for a minute after a node starts.
    uses: [multus]
    explains_on_node: [pod.sandbox-failing, cni.not-ready]
    explains_in_subject: [pod.crash-loop]
    message:
      patterns:
        - 'still waiting for readinessindicatorfile @ (?<place>[^\s"]*[^\s".])'
        - 'failed to find the (?:primary|cluster master) CNI plugin(?:.{0,100}configuration in (?<place>/[^\s"]+))?'
        - 'cannot find (?:valid )?master CNI config in \\*"(?<place>[^"\\]+)'
        - 'Attempting to find master plugin configuration, attempt \d\d'
      cleared_by: [multus.config_generated]
      source: ['k8snetworkplumbingwg/multus-cni pkg/multus/multus.go', 'k8snetworkplumbingwg/multus-cni pkg/server/config/manager.go', 'k8snetworkplumbingwg/multus-cni cmd/thin_entrypoint/main.go', 'k8snetworkplumbingwg/multus-cni images/entrypoint.sh']
      printed_by: &relays [kubelet, containerd, crio, docker, multus]
      where: it.pasted || it.count > 3 || it.pod.contains('multus')
      summary: Multus on {it.node ?? a node} finds no config of the main add-on at {it.place ?? the place where it looks}.
      fires_on:
        - 'Failed to create pod sandbox: Multus: [web/front/0a1b]: have you checked that your default network is ready? still waiting for readinessindicatorfile @ /run/multus/cni/net.d/10-main.conf. pollimmediate error: timed out waiting for the condition'
        - '2025-03-02T10:00:01Z [error] failed to find the primary CNI plugin: failed to find the cluster master CNI plugin: could not find a plugin configuration in /host/etc/cni/net.d'
      near_misses: ['2025-03-02T10:00:01Z [verbose] Readiness Indicator file check done!']
    ruled_out: &other_reason
      - match:
          other: kubelet.sandbox_failed.with_specific_reason
        summary: The sandbox error gives another reason.
    next:
      - {command: 'ls -l %{CNI_CONFIG}', node: node, why: The main add-on's config must lie here and Multus must mount this folder.}
      - {command: kubectl get daemonsets -A, why: The main add-on must be ready on every node.}
    fix:
      - Install or mend the main add-on. If it runs, point Multus's host paths at %{CNI_CONFIG}, and `readinessindicatorfile` at the file that the add-on writes.
    links: &configuration [https://github.com/k8snetworkplumbingwg/multus-cni/blob/master/docs/configuration.md]

  - id: multus.kubeconfig-stale
    kind: cause
    title: The API server no longer accepts Multus's saved token
    about: >-
      Multus copies its service account's token into a kubeconfig on the node when it starts. Some releases never renew
      the copy, and it also dies with the pod that it was issued to. Every new pod on the node then fails. If the error
      names a delegate such as Calico, the token is that plugin's.
    frequency: rare
    uses: [multus]
    explains_on_node: [pod.sandbox-failing, cni.sandbox-teardown-stuck, cni.attachment-missing]
    message:
      patterns:
        - 'Multus: .{0,200}error (?:getting|waiting for) pod[^:]{0,40}: (?:Unauthorized|the server has asked for the client to provide credentials)'
        - 'failed to query the pod \S+ in out of cluster comm: Unauthorized'
        - 'cannot find a network-attachment-definition \S+ in namespace \S+ Unauthorized'
        - 'Multus: GetPod failed: .{0,120}Unauthorized'
      source: ['k8snetworkplumbingwg/multus-cni pkg/multus/multus.go', 'k8snetworkplumbingwg/multus-cni pkg/k8sclient/k8sclient.go']
      unchecked: true
      printed_by: *relays
      summary: The API server refuses the token of Multus on {it.node ?? a node}.
      fires_on:
        - 'Failed to create pod sandbox: plugin type="multus" name="multus-cni-network" failed (add): Multus: [web/front/0a1b]: error getting pod: Unauthorized'
      near_misses: ['Failed to create pod sandbox: Multus: [web/front/0a1b]: error waiting for pod: pods "front" not found']
    ruled_out: *other_reason
    next:
      - {command: 'ls -l %{CNI_CONFIG}/multus.d', node: node, why: It shows when the kubeconfig was last written.}
    fix:
      - Restart the Multus pod on {node}, which writes a new token. Move to a release that keeps the file fresh, or to the thick plugin.
    links: ['https://github.com/k8snetworkplumbingwg/multus-cni/blob/master/docs/how-to-use.md']

  - id: multus.namespace-isolation
    kind: cause
    title: A pod asks Multus for a network of another namespace
    about: >-
      With namespaceIsolation, a pod may use only the definitions of its own namespace and of those listed as global.
      The definition may well exist.
    frequency: rare
    uses: [multus]
    explains_in_subject: [pod.sandbox-failing]
    message:
      patterns: ['namespace isolation enabled, annotation violates permission(?:, pod is in namespace (?<own>[a-z0-9-]+) but refers to target namespace (?<other>[a-z0-9-]+))?']
      source: ['k8snetworkplumbingwg/multus-cni pkg/k8sclient/k8sclient.go']
      printed_by: *relays
      summary: A pod in {it.own ?? one namespace} may not use a network of {it.other ?? another}.
      nodes: []
      fires_on:
        - 'Failed to create pod sandbox: Multus: [web/front/0a1b]: GetNetworkDelegates: namespace isolation enabled, annotation violates permission, pod is in namespace web but refers to target namespace infra'
      near_misses: ['Failed to create pod sandbox: Multus: [web/front/0a1b]: error loading k8s delegates k8s args']
    ruled_out: *other_reason
    next:
      - {command: kubectl get network-attachment-definitions -A, why: It shows where each network is defined.}
    fix:
      - Copy the definition into {it.own ?? the pod's namespace}, or add {it.other ?? its namespace} to Multus's `globalNamespaces`.
    links: *configuration

  - id: multus.shim-binary-busy
    kind: cause
    title: Multus cannot replace its binary while a stuck call runs it
    about: >-
      After a reboot the runtime calls multus-shim, which waits for the Multus daemon. The daemon's init container
      copies over that same file, which Linux refuses while it runs, so neither gets further. File permissions play no
      part.
    frequency: rare
    uses: [multus]
    afflicts: [multus]
    explains_on_node: [pod.sandbox-failing, cni.agent-down, cni.not-ready]
    explains_in_subject: [pod.crash-loop, pod.not-starting]
    message:
      patterns: ['/bin/multus(?:-shim)?\W{0,3}: [Tt]ext file busy']
      unchecked: true
      printed_by: [multus, install, cp, kubelet]
      summary: Multus cannot replace its binary on {it.node ?? a node}, because it is running.
      fires_on: ["cp: cannot create regular file '/host/opt/cni/bin/multus-shim': Text file busy"]
      near_misses: ["cp: cannot create regular file '/host/opt/cni/bin/multus-shim': Read-only file system"]
    ruled_out: *other_reason
    next:
      - {command: pgrep -a multus-shim, node: node, why: It lists the calls that hold the file.}
    fix:
      - Rename multus-shim in the node's CNI folder, so that the init container can write a new one. Then upgrade Multus, whose newer manifests install it with an atomic rename.
    links: ['https://github.com/k8snetworkplumbingwg/multus-cni/blob/master/docs/thick-plugin.md']
