format: 1
facts:
  - id: cilium.configuration
    gives: config.setting
    title: Cilium config
    from:
      command: cilium config view ...
      rows: '^\s*(?<key>\S+?):?\s+["'']?(?<value>\S.*?)["'']?\s*$'
      pasted:
        opens: '^(kube-proxy-replacement|cluster-pool-ipv4-cidr):'
        continues: '^\s*(- |[a-z][\w./-]*:(\s|$))'
    fields: {product: {value: cilium}, key: {}, value: {except: '^"?$|\{\{'}}
    home: cluster
    samples:
      - text: "routing-mode    tunnel\nhubble-password    sesame"
        facts: [{product: cilium, key: routing-mode, value: tunnel}, {key: hubble-password, value: '[redacted]'}]

  - id: cilium.agent_configuration
    gives: config.setting
    title: Cilium config
    from:
      command: [cilium-dbg config --all ..., cilium config --all ...]
      rows: '^(?<option>KubeProxyReplacement|EnableL2Announcements|EnableNodePort)\s+: (?<value>\w+)'
      pasted: {opens: '^(KubeProxyReplacement|EnableL2Announcements)\s+: ', continues: '^[A-Z]\w+\s+:'}
    fields:
      product: {value: cilium}
      key: {column: option, map: {KubeProxyReplacement: kube-proxy-replacement, EnableL2Announcements: enable-l2-announcements, EnableNodePort: enable-node-port}}
      value: {}
    home: cluster
    samples:
      - text: 'EnableL2Announcements             : true'
        facts: [{product: cilium, key: enable-l2-announcements, value: 'true'}]

  - id: cilium.config_map
    gives: config.setting
    from: {kind: ConfigMap, group: '', each: data.*}
    fields:
      product: {path: /metadata.name, map: {cilium-config: cilium, '*': null}, required: true}
      key: {path: $key}
      value: &value {path: ., except: '^$|\{\{'}
    home: cluster
    samples:
      - text: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: cilium-config}\ndata:\n  cni-exclusive: 'true'\n"
        facts: [{product: cilium, key: cni-exclusive, value: 'true'}]
      - {text: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: shop}\ndata:\n  colour: blue\n", facts: []}

  - id: cilium.helm_values
    gives: config.setting
    title: Cilium config
    from:
      command: helm get values cilium ...
      syntax: yaml
      each: '**'
      pasted:
        opens: '^(kubeProxyReplacement|k8sServiceHost|l2announcements|socketLB|gatewayAPI|egressGateway|hostFirewall|bgpControlPlane):'
        continues: '^\s*(- |#|[a-z][\w./-]*:(\s|$))'
    fields: {product: {value: cilium}, key: {path: $key}, value: *value}
    home: cluster
    samples:
      - command: ''
        text: "kubeProxyReplacement: false\nl2announcements:\n  enabled: true"
        facts: [{key: kubeProxyReplacement, value: 'false'}, {key: l2announcements.enabled, value: 'true'}]

  - id: cilium.helm_release
    gives: config.setting
    from: {kind: HelmRelease, group: helm.toolkit.fluxcd.io, each: spec.values.**}
    fields:
      product: {path: /metadata.name, map: {cilium: cilium, '*': null}, required: true}
      key: {path: $key}
      value: *value
    home: cluster
    samples:
      - text: "apiVersion: helm.toolkit.fluxcd.io/v2\nkind: HelmRelease\nmetadata: {name: cilium}\nspec:\n  values:\n    cni: {exclusive: true}\n"
        facts: [{product: cilium, key: cni.exclusive, value: 'true'}]

  - id: cilium.status
    about: What an agent says of itself, from `cilium-dbg status`.
    title: Cilium status
    from:
      command: [cilium-dbg status ..., cilium status ...]
      syntax: pairs
      having: [KubeProxyReplacement, IPAM, Devices, Socket LB Coverage]
      pasted: {opens: '^(KVStore:\s+(Ok|Disabled)|KubeProxyReplacement:\s+[A-Z]|KubeProxyReplacement Details:|IPAM:\s+IPv[46]: )', continues: '^([A-Z][\w .]+:\s|\s+\S)'}
    fields:
      replacement: {path: KubeProxyReplacement, pattern: '^\w+', lower: true}
      devices: {about: The devices that have its programs and their addresses., path: [KubeProxyReplacement, Devices], pattern: '^(?:\w+\s+\[)?([a-z].*?)\]?$'}
      socket_coverage: {about: '`full` where pods are balanced at the socket too.', path: Socket LB Coverage, lower: true}
      allocated: {path: IPAM, type: int, pattern: 'IPv4: (\d+)/\d+ allocated'}
      capacity: {path: IPAM, type: int, pattern: 'IPv4: \d+/(\d+) allocated'}
    lists: false
    collect: kubectl -n kube-system exec ds/cilium -- cilium-dbg status
    samples:
      - text: |
          KVStore:                Ok   Disabled
          KubeProxyReplacement:   True   [ens3 10.6.1.3 (Direct Routing)]
          IPAM:                   IPv4: 7/254 allocated from 10.52.1.0/24,
        facts: [{replacement: 'true', devices: ens3 10.6.1.3 (Direct Routing), allocated: 7, capacity: 254}]

  - id: cilium.node
    about: A CiliumNode. Its `node` is its name.
    from: {kind: CiliumNode, group: cilium.io, names: [cn, ciliumn], namespaced: false}
    fields:
      node: {path: /metadata.name}
      pod_cidrs: {path: spec.ipam.podCIDRs, type: list of cidr}
      addresses: {path: 'spec.addresses[*].ip', type: list of address}
      error: {about: Why the operator gives it no addresses., path: status.ipam.operator-status.error, except: '^$'}
    samples:
      - text: '{"apiVersion": "cilium.io/v2", "kind": "CiliumNode", "metadata": {"name": "fir-1"}, "spec": {"ipam": {"podCIDRs": ["10.52.1.0/24"]}}}'
        facts: [{node: fir-1, pod_cidrs: [10.52.1.0/24]}]

  - id: cilium.endpoint
    about: A CiliumEndpoint, which is named after its pod.
    from: {kind: CiliumEndpoint, group: cilium.io, names: [cep, ciliumep]}
    fields:
      state: {path: status.state, column: ENDPOINT STATE}
    samples:
      - text: '{"apiVersion": "cilium.io/v2", "kind": "CiliumEndpoint", "metadata": {"name": "web-0"}, "status": {"state": "ready"}}'
        facts: [{name: web-0, state: ready}]

  - id: cilium.policy
    about: A CiliumNetworkPolicy or its cluster-wide form, with all its rules taken together.
    from: {kind: [CiliumNetworkPolicy, CiliumClusterwideNetworkPolicy], group: cilium.io, names: [cnp, ciliumnp, ccnp]}
    fields:
      kind: {path: $kind}
      for_nodes: {path: spec.nodeSelector, type: bool, value: true, otherwise: false}
      ingress: {path: spec.ingress, type: bool, value: true, otherwise: false}
      egress: {path: spec.egress, type: bool, value: true, otherwise: false}
      denies: {path: [spec.ingressDeny, spec.egressDeny], type: bool, value: true, otherwise: false}
      to_endpoints: {path: 'spec.egress[*].toEndpoints', type: bool, value: true, otherwise: false}
      ingress_ports: {path: 'spec.ingress[*].toPorts[*].ports[*].port', type: list of string}
      ingress_entities: {path: 'spec.ingress[*].fromEntities[*]', type: list of string}
      egress_ports: {path: 'spec.egress[*].toPorts[*].ports[*].port', type: list of string}
      egress_entities: {path: 'spec.egress[*].toEntities[*]', type: list of string}
      names: {about: Its `toFQDNs`., path: ['spec.egress[*].toFQDNs[*].matchName', 'spec.egress[*].toFQDNs[*].matchPattern'], type: list of string}
      name_patterns: {about: Those of them that are patterns., path: 'spec.egress[*].toFQDNs[*].matchPattern', type: list of string}
      dns: {about: The lookups that pass the DNS proxy., path: ['spec.egress[*].toPorts[*].rules.dns[*].matchPattern', 'spec.egress[*].toPorts[*].rules.dns[*].matchName'], type: list of string}
    collect: kubectl get cnp,ccnp -A -o yaml
    samples:
      - text: |
          apiVersion: cilium.io/v2
          kind: CiliumNetworkPolicy
          metadata: {name: out, namespace: shop}
          spec:
            endpointSelector: {}
            egress:
            - toFQDNs: [{matchName: pay.example.org}]
            - toEntities: [cluster]
              toPorts: [{ports: [{port: "53"}], rules: {dns: [{matchPattern: "*"}]}}]
        facts: [{egress: true, ingress: false, for_nodes: false, names: [pay.example.org], dns: ['*'], egress_ports: ['53'], egress_entities: [cluster]}]

  - id: cilium.host_rule
    about: An ingress rule of a cluster-wide policy that selects nodes.
    from: {kind: CiliumClusterwideNetworkPolicy, group: cilium.io, names: [ccnp], namespaced: false, each: spec.ingress}
    beside: [cilium.policy]
    fields:
      for_nodes: {path: /spec.nodeSelector, type: bool, value: true, required: true}
      entities: {path: fromEntities, type: list of string, otherwise: []}
      by_address: {path: [fromCIDR, fromCIDRSet], type: bool, value: true, otherwise: false}
      ports: {path: 'toPorts[*].ports[*].port', type: list of string, otherwise: []}
      port_range: {path: 'toPorts[*].ports[*].endPort', type: bool, value: true, otherwise: false}
    lists: false
    samples:
      - text: '{"apiVersion": "cilium.io/v2", "kind": "CiliumClusterwideNetworkPolicy", "metadata": {"name": "nodes"}, "spec": {"nodeSelector": {}, "ingress": [{"fromEntities": ["cluster"]}]}}'
        facts: [{entities: [cluster], ports: []}]

  - id: cilium.lb_pool
    about: A CiliumLoadBalancerIPPool.
    from: {kind: CiliumLoadBalancerIPPool, group: cilium.io, names: [lbippool, lbippools], namespaced: false}
    fields:
      disabled: {path: spec.disabled, type: bool, column: DISABLED}
      conflicting: {path: 'status.conditions[type=cilium.io/PoolConflict].status', type: bool, column: CONFLICTING}
      available: {path: 'status.conditions[type=cilium.io/IPsAvailable].message', type: int, column: IPS AVAILABLE}
      service_labels: {about: The labels that it asks of a Service., path: spec.serviceSelector.matchLabels, type: map}
    samples:
      - command: kubectl get ciliumloadbalancerippools
        text: "NAME   DISABLED   CONFLICTING   IPS AVAILABLE   AGE\nlan    false      True          14              3m"
        facts: [{name: lan, disabled: false, conflicting: true, available: 14}]

  # Calico's pools have the same short name, so only the columns tell.
  - id: cilium.lb_pool_table
    gives: cilium.lb_pool
    from:
      command: [kubectl get ippools ..., kubectl get ippool ...]
      holds: '^NAME\s+DISABLED\s+CONFLICTING'
      pasted: {opens: '^NAME\s+DISABLED\s+CONFLICTING'}
    beside: [cilium.lb_pool, calico.pool]
    fields:
      name: {column: NAME}
      disabled: {column: DISABLED}
      conflicting: {column: CONFLICTING, required: true}
      available: {column: IPS AVAILABLE}
    home: cluster
    samples:
      - text: "NAME   DISABLED   CONFLICTING   IPS AVAILABLE   AGE\nlan    false      False         0               3m"
        facts: [{name: lan, available: 0}]

  - id: cilium.l2_policy
    about: A CiliumL2AnnouncementPolicy.
    from: {kind: CiliumL2AnnouncementPolicy, group: cilium.io, names: [l2announcement], namespaced: false}
    fields:
      has_spec: {about: Whether more than its name is shown., path: spec, type: bool, value: true, otherwise: false}
      load_balancers: {path: spec.loadBalancerIPs, type: bool, otherwise: false}
      external: {path: spec.externalIPs, type: bool, otherwise: false}
      interfaces: {path: spec.interfaces, type: list of string}
      service_labels: {about: The labels that it asks of a Service., path: spec.serviceSelector.matchLabels, type: map}
      node_labels: {about: The labels that it asks of a node., path: spec.nodeSelector.matchLabels, type: map}
      shunned: {about: A label that a node must lack., path: 'spec.nodeSelector.matchExpressions[operator=DoesNotExist].key'}
    samples:
      - text: '{"apiVersion": "cilium.io/v2alpha1", "kind": "CiliumL2AnnouncementPolicy", "metadata": {"name": "lan"}, "spec": {"loadBalancerIPs": true, "interfaces": ["^eth"]}}'
        facts: [{load_balancers: true, interfaces: [^eth]}]

  - id: cilium.bgp_condition
    about: A condition of a CiliumBGPClusterConfig. Each tells of trouble when it is true.
    from: {kind: CiliumBGPClusterConfig, group: cilium.io, names: [cbgpcluster], namespaced: false, each: status.conditions}
    fields: {condition: {path: type}, holds: {path: status, type: bool}, message: {}}
    samples:
      - text: '{"apiVersion": "cilium.io/v2", "kind": "CiliumBGPClusterConfig", "metadata": {"name": "tor"}, "status": {"conditions": [{"type": "cilium.io/NoMatchingNode", "status": "True"}]}}'
        facts: [{condition: cilium.io/NoMatchingNode, holds: true}]

  - id: cilium.bgp_selection
    about: The labels by which a CiliumBGPPeerConfig chooses what to announce in one address family.
    from: {kind: CiliumBGPPeerConfig, group: cilium.io, names: [cbgppeer], namespaced: false, each: spec.families}
    fields: {labels: {path: advertisements.matchLabels, type: map}}
    samples:
      - text: '{"apiVersion": "cilium.io/v2", "kind": "CiliumBGPPeerConfig", "metadata": {"name": "tor"}, "spec": {"families": [{"advertisements": {"matchLabels": {"to": "tor"}}}]}}'
        facts: [{name: tor}]

  - id: cilium.bgp_advertisement
    about: A CiliumBGPAdvertisement.
    from: {kind: CiliumBGPAdvertisement, group: cilium.io, names: [cbgpadvert], namespaced: false}
    fields: {labels: {path: metadata.labels, type: map}, types: {path: 'spec.advertisements[*].advertisementType', type: list of string}}
    samples:
      - text: '{"apiVersion": "cilium.io/v2", "kind": "CiliumBGPAdvertisement", "metadata": {"name": "pods"}, "spec": {"advertisements": [{"advertisementType": "PodCIDR"}]}}'
        facts: [{types: [PodCIDR]}]

  - id: cilium.bgp_session
    about: A session in `cilium bgp peers`, with its first address family.
    title: Cilium BGP peers
    from:
      command: [cilium bgp peers ..., cilium-dbg bgp peers ...]
      rows: '\d+\s+\d+\s+(?<peer>\S*[.:]\S+)\s+(?<state>[a-z_]+)\s+\S+\s+\w+/\w+\s+\d+\s+(?<advertised>\d+)'
      pasted: {opens: '^(Node\s+)?Local AS\s+Peer AS\s+Peer Address', continues: '\w+/\w+\s+\d+\s+\d+\s*$'}
    fields: {advertised: int}
    home: cluster
    lists: false
    samples:
      - text: "Node   Local AS   Peer AS   Peer Address   Session State   Uptime   Family   Received   Advertised\nfir-1   64512   64513   10.6.1.1   established   4m2s   ipv4/unicast   3   0"
        facts: [{peer: 10.6.1.1, state: established, advertised: 0}]

views:
  - id: config.setting.cilium_replaces_proxy
    about: Cilium is set to replace kube-proxy.
    fact: config.setting
    where: it.product == 'cilium' && it.key in ['kube-proxy-replacement', 'kubeProxyReplacement'] && it.value in ['true', 'strict']
  - id: config.setting.cilium_keeps_proxy
    about: Cilium is set to leave Services to kube-proxy.
    fact: config.setting
    where: it.product == 'cilium' && it.key in ['kube-proxy-replacement', 'kubeProxyReplacement'] && it.value in ['false', 'disabled']
  - id: config.setting.cilium_announces
    about: Cilium is set to answer ARP for Services.
    fact: config.setting
    where: it.product == 'cilium' && it.key in ['enable-l2-announcements', 'l2announcements.enabled'] && it.value == 'true'
  - id: cluster.uses.cilium
    about: The cluster uses Cilium.
    fact: cluster.uses
    where: it.name == 'cilium'
  - id: k8s.pod.cilium_agent
    about: A pod of the Cilium agent.
    fact: k8s.pod
    where: it.name.matches('^(cilium|anetd)-[a-z0-9]{5}$')
  - id: k8s.pod.cilium_operator
    about: A pod of Cilium's operator.
    fact: k8s.pod
    where: it.name.startsWith('cilium-operator-')
  - id: symptom.of_dropped_traffic
    about: Connections get no answer.
    fact: symptom
    where: it.id in ['dns.timeout', 'service.timeout', 'service.api-unreachable', 'network.pod-unreachable', 'network.connection-timeout']
  - id: paste.setting.cilium_replaces_proxy
    about: A picked line or a Helm flag has Cilium replace kube-proxy.
    fact: paste.setting
    where: it.key in ['kube-proxy-replacement', 'kubeProxyReplacement'] && it.value in ['true', 'strict']
  - id: paste.setting.cilium_keeps_proxy
    about: A picked line or a Helm flag, and no sentence, has Cilium leave Services to kube-proxy.
    fact: paste.setting
    where: it.key in ['kube-proxy-replacement', 'kubeProxyReplacement'] && it.value in ['false', 'disabled'] && it.text.matches(r'--set|^\W*(kube|helm |cilium )')
  - id: k8s.workload.kube_proxy
    about: kube-proxy's DaemonSet, with ready pods.
    fact: k8s.workload
    where: it.name == 'kube-proxy' && it.ready > 0
  - id: cilium.status.keeps_proxy
    about: Cilium's agent reports that it leaves Services to kube-proxy.
    fact: cilium.status
    where: it.replacement in ['false', 'disabled']
