format: 1
signals:
  - id: cni.calico_plugin_ran
    patterns: ['k8s\.go \d+: Using Calico IPAM', 'Calico CNI (?:releasing IP|using IPs|IPAM request)']
    source: [projectcalico/calico cni-plugin/internal/pkg/utils/utils.go]
    unchecked: true
  - id: cni.addon_call_failed
    patterns:
      - 'plugin type="?(?<addon>calico|flannel|weave|cilium|antrea|multus)[a-z-]*"? (?:name="[^"]*" )?failed \((?:add|delete)\)'
      - 'stat /var/lib/(?<addon>calico)/nodename: no such file'
      - 'open /run/(?<addon>flannel)/subnet\.env: no such file'
      - '(?i)unable to connect to (?<addon>cilium) (?:daemon|agent)'
      - 'failed to find plugin "(?<addon>calico|weave|cilium)[a-z-]*" in path'
    source:
      - containernetworking/cni libcni/api.go
      - weaveworks/weave prog/weaveutil/plugin_network.go
      - containernetworking/cni pkg/invoke/find.go
    unchecked: true
  - id: cni.calico_datastore_failed
    patterns: ['(?:sandbox|network|\(add\)|\(delete\)).{0,200}error getting ClusterInformation']
    source: [projectcalico/calico cni-plugin/pkg/plugin/plugin.go]
  - id: cni.weave_daemon_absent
    patterns: ['unable to (?:allocate|release) IP address: .{0,160}127\.0\.0\.1:6784: (?:connect|getsockopt): connection refused']
    source: [weaveworks/weave plugin/net/cni.go]
rules:
  - id: cni.leftover-config
    kind: cause
    title: The runtime uses a CNI config that is not the network add-on's
    about: >-
      The runtime loads the first file of /etc/cni/net.d in sort order. Neither deleting an add-on nor
      `kubeadm reset` removes its file, and containerd, CRI-O and Podman bring bridge configs of their own. Pods
      then fail on a plugin whose daemon is gone, or get addresses such as 10.88.0.x that repeat on every node.
      A Multus file in first place, or an extra file that sorts later, does no harm.
    explains_on_node: [pod.sandbox-failing, pod.not-starting, network.pod-unreachable, flannel.not-running, cni.plugin-binary-missing, tls.ca-mismatch]
    instead_of: [calico.node-not-running, calico.cni-token-expired, cilium.agent-not-serving]
    proofs:
      - confidence: likely
        match:
          call: cni.addon_call_failed
          removal:
            fact: paste.command
            where: >-
              removal.arguments.exists(a, a in ['delete', 'uninstall']) && !removal.arguments.exists(a, a.matches('^(pods?|po)(/|$)'))
              && (removal.program + ' ' + removal.arguments.join(' ')).contains(call.addon.lowerAscii())
        unless_seen:
          own: &own_pod
            fact: k8s.pod
            where: own.name.contains(call.addon.lowerAscii()) || own.name.contains('canal') && call.addon in ['calico', 'flannel']
          again:
            fact: paste.command
            where: >-
              again.line > removal.line && again.arguments.exists(a, a in ['apply', 'create', 'install'])
              && (again.program + ' ' + again.arguments.join(' ')).contains(call.addon.lowerAscii())
        summary: "{call.addon} was removed from the cluster, and the runtime on {call.node ?? a node} still calls its plugin."
      - confidence: likely
        match:
          call: cni.addon_call_failed
          agent: &agent {fact: k8s.pod, where: "agent.name.matches('^(calico-node|kube-flannel|cilium|weave-net|kube-router|antrea-agent|kindnet|aws-node)-')"}
        unless_seen:
          own: *own_pod
        where: call.addon != 'multus' && !(call.addon == 'flannel' && agent.name.startsWith('calico'))
        summary: The cluster runs {agent.name}, and the runtime on {call.node ?? a node} still calls the plugin of {call.addon}, which has no pod.
      - confidence: likely
        match:
          call: {fact: cni.addon_call_failed, where: call.addon != 'flannel'}
          system: {fact: k8s.pod, where: "system.name.matches('^(coredns|kube-proxy|kube-apiserver)-')"}
        unless:
          own: *own_pod
        summary: The runtime on {call.node ?? a node} calls the plugin of {call.addon}, and no pod of {call.addon} is listed.
      - confidence: likely
        match:
          listing: &listing {fact: host.folder, where: "listing.folder.endsWith('net.d')"}
          first: &first_file {fact: host.file, join: {node: listing.node, folder: listing.folder}, where: "first.name.matches('[.](conf|conflist|json)$')"}
          later:
            fact: host.file
            join: {node: listing.node, folder: listing.folder}
            where: later.name > first.name && later.name.matches('(calico|canal|flannel|cilium|weave|kuberouter|antrea|aws).*[.]conf(list)?$')
        where: first.name.matches('containerd|crio|podman|bridge|mynet|loopback')
        unless_seen:
          earlier: &earlier_file
            fact: host.file
            join: {node: listing.node, folder: listing.folder}
            where: earlier.name < first.name && earlier.name.matches('[.](conf|conflist|json)$')
        summary: "{first.name} sorts before {later.name} on {listing.node ?? the node}, so the runtime uses it instead."
      - confidence: likely
        match:
          listing: *listing
          first: *first_file
          later: &later_file
            fact: host.file
            join: {node: listing.node, folder: listing.folder}
            where: later.name > first.name && later.name.matches('(calico|canal|flannel|cilium|weave|kuberouter|antrea).*[.]conf(list)?$')
          call: {fact: cni.addon_call_failed, join: {node: listing.node}, where: first.name.contains(call.addon.lowerAscii()) && !later.name.contains(call.addon.lowerAscii())}
        where: call.addon != 'multus'
        unless_seen:
          earlier: *earlier_file
          own: *own_pod
        summary: "{first.name} sorts before {later.name} on {listing.node ?? the node}, and its plugin fails."
      - confidence: likely
        match:
          stray:
            fact: k8s.pod
            where: "!stray.host_network.orValue(false) && string(stray.ip).matches('^10[.]8[58][.]0[.]') && stray.status in ['Running', 'CrashLoopBackOff']"
          addon: {fact: cluster.uses, where: addon.role == 'cni'}
        optional:
          endpoint: cilium.endpoint
        unless_seen:
          managed: {fact: k8s.pod, join: {name: endpoint.name}, where: managed.node == stray.node}
          range: {fact: cluster.range, where: range.source != 'cni' && range.cidr.containsIP(stray.ip)}
          host: {fact: node.address, where: "!host.container_bridge && host.ip.network(16).containsIP(stray.ip)"}
        summary: Pod {stray.name} has {stray.ip}, from the runtime's own bridge config and not from {addon.name}.
      - confidence: likely
        match:
          one: {fact: k8s.pod, where: "one.status == 'Running' && string(one.ip).matches('^10[.]8[58][.]0[.]') && !one.host_network.orValue(false)"}
          twin: {fact: k8s.pod, join: {ip: one.ip}, where: twin.status == 'Running' && twin.node > one.node}
        summary: Pods on {one.node} and {twin.node} both have {one.ip}, from the runtime's own bridge config.
        nodes: [one.node, twin.node]
      - confidence: likely
        match:
          query: cni.calico_datastore_failed
          agent: *agent
        unless_seen:
          calico: &calico_pod {fact: k8s.pod, where: "calico.name.matches('calico|canal')"}
        summary: The cluster runs {agent.name}, and the runtime on {query.node ?? a node} still calls Calico's plugin.
      - confidence: likely
        match:
          query: cni.calico_datastore_failed
          system: {fact: k8s.pod, where: "system.name.matches('^(coredns|kube-proxy|kube-apiserver)-')"}
        absent:
          calico: *calico_pod
        summary: The runtime on {query.node ?? a node} calls Calico's plugin, and the cluster has no Calico pod.
      - confidence: likely
        match:
          query: cni.calico_datastore_failed
          removal:
            fact: paste.command
            where: "removal.arguments.join(' ').matches('^(delete -f|uninstall) .*(calico|tigera)')"
        unless_seen:
          calico: *calico_pod
          again: {fact: paste.command, where: "again.line > removal.line && again.arguments.join(' ').matches('^(apply|create|install) .*(calico|tigera)')"}
        summary: Calico was removed from the cluster, and the runtime on {query.node ?? a node} still calls its plugin.
      - confidence: likely
        match:
          refusal: cni.weave_daemon_absent
          addon: {fact: cluster.uses, where: addon.role == 'cni' && addon.name != 'weave'}
        unless_seen:
          weave: {fact: k8s.pod, where: weave.name.startsWith('weave-net')}
        summary: The cluster uses {addon.name}, and the runtime on {refusal.node ?? a node} still calls Weave's plugin, whose daemon is gone.
      - confidence: possible
        match:
          query: cni.calico_datastore_failed
          addon: cluster.uses.cni_but_calico
        unless_seen:
          calico: *calico_pod
        summary: The runtime calls Calico's plugin, and the cluster also shows signs of {addon.name}.
      - confidence: possible
        weight: 5
        match:
          stray: {fact: k8s.pod, where: "stray.pasted && !stray.host_network.orValue(false) && string(stray.ip).matches('^10[.]8[58][.]0[.]')"}
        unless_seen:
          range: {fact: cluster.range, where: range.source != 'cni' && range.cidr.containsIP(stray.ip)}
        summary: Pod {stray.name} has {stray.ip}, from the range of the runtime's own bridge config.
      - confidence: possible
        match:
          call: cni.addon_call_failed
          addon: {fact: cluster.uses, where: addon.role == 'cni' && addon.name != call.addon.lowerAscii() && call.addon != 'multus'}
        unless_seen:
          own: *own_pod
        summary: The runtime calls the plugin of {call.addon}, and the cluster also shows signs of {addon.name}.
      - confidence: possible
        match:
          listing: *listing
          first: *first_file
          later: *later_file
          harm: {fact: symptom, where: "harm.id in ['pod.sandbox-failing', 'network.pod-unreachable', 'service.api-unreachable', 'pod.not-starting']"}
        where: "!first.name.contains('multus')"
        unless_seen:
          earlier: *earlier_file
        summary: "{first.name} sorts before {later.name} on {listing.node ?? the node}, so only the first is used."
      - confidence: likely
        match:
          stray: {fact: k8s.pod, where: "!stray.host_network.orValue(false) && string(stray.ip).matches('^10[.]8[58][.]0[.]') && stray.status == 'Running'"}
          wanted: {fact: cluster.range, where: wanted.role != 'service' && wanted.source != 'cni'}
        unless_seen:
          range: {fact: cluster.range, where: range.source != 'cni' && range.cidr.containsIP(stray.ip)}
          host: {fact: node.address, where: "!host.container_bridge && host.ip.network(16).containsIP(stray.ip)"}
        summary: Pod {stray.name} has {stray.ip}, from the runtime's own bridge config and not from {wanted.cidr}.
      - confidence: possible
        match:
          refusal: {fact: cni.weave_daemon_absent, where: refusal.pasted}
        unless_seen:
          weave: {fact: k8s.pod, where: weave.name.startsWith('weave-net')}
        summary: The runtime calls Weave, which is not running on the node.
      - confidence: likely
        match:
          query: {fact: cni.calico_datastore_failed, where: query.pasted}
          earlier: {fact: x509.same_name_other_key, join: {path: query.path, line: query.line}}
        unless_seen:
          calico: *calico_pod
        summary: The runtime calls Calico's plugin, whose kubeconfig trusts the authority of an earlier cluster.
    clues:
      - weight: 8
        match:
          call: {fact: cni.addon_call_failed, where: call.addon != 'flannel'}
        unless_seen:
          own: *own_pod
        summary: The runtime calls the plugin of {call.addon}, and no pod of {call.addon} was seen.
      - weight: 10
        match:
          stray: cni.calico_plugin_ran
          agent: *agent
        unless_seen:
          calico: *calico_pod
        summary: Calico's plugin logs on {stray.node ?? a node}, although the cluster runs {agent.name}.
      - weight: 8
        match:
          address: {fact: address.role, where: "address.role != 'node' && string(address.ip).matches('^10[.]8[58][.]0[.]')"}
        summary: "{address.ip} is in the range of a runtime's own bridge config."
      - weight: -3
        match:
          open: symptom
        unless_seen:
          call: cni.addon_call_failed
          address: {fact: address.role, where: "string(address.ip).matches('^10[.]8[58][.]0[.]')"}
        summary: No add-on's plugin fails, and no address is from a runtime's own bridge.
      - weight: 9
        match:
          dns: k8s.pod.dns_without_network
          ready: k8s.pod.network_agent_ready
        unless_seen:
          said: kubelet.sandbox_failed
          down: symptom.cni.agent-down
        summary: "{dns.name} is not created although {ready.name} is ready, so the runtime may call another plugin."
    next:
      - command: ls -l %{CNI_CONFIG}
        node: node
        why: The first .conf or .conflist file must be that of the add-on in use.
      - {command: kubectl get pods -A -o wide, why: "It shows which add-on runs, and which addresses pods got."}
    fix:
      - On every node, move {first.name ?? the unwanted file} out of %{CNI_CONFIG}. Then drain each node in turn and reboot it, which clears the interfaces that it left and starts the pods anew.
    links: [https://kubernetes.io/docs/reference/setup-tools/kubeadm/kubeadm-reset/]
