format: 1
# Cells are known by their shape, because empty ones vanish from a squeezed table.
facts:
  - id: bgp.peer
    about: >-
      A BGP session as one node sees it, from `calicoctl node status`, `birdc show protocols` or FRR's
      `show bgp summary`.
    collect: &status calicoctl node status
  - {id: bgp.mesh, collect: *status}
  - {id: bgp.member, collect: *status}
  - id: bgp.speaker
    about: "A BGP daemon's own settings: a node's `bird.cfg`, or Calico's BGPConfiguration."
    collect: kubectl -n <namespace> exec ds/calico-node -- cat /etc/calico/confd/config/bird.cfg
  - id: bgp.neighbour
    about: A configured BGP peer, from `bird.cfg` or a BGPPeer of Calico or MetalLB.
    collect: calicoctl get bgppeers -o yaml

  - id: calico.node
    about: Calico's record of a node, from `calicoctl` or the Node's annotations. Its `node` is its name.
    title: add-on resources
    from:
      kind: Node
      group: &groups [projectcalico.org, crd.projectcalico.org]
      names: ['no']
      namespaced: false
      clients: &clients ['calicoctl*', kubectl-calico, kubectl calico]
      rows: '^\S+(\s+\(?(unknown|(?<asn>\d+))\)?(\s|$))?\s*(?<ip>[^\s:]+\.[^\s:]+(\s|$))?\s*(?<ipv6>\S*:\S+)?'
      pasted: {opens: '^NAME\s+ASN\s+IPV4'}
    fields:
      node: {path: /metadata.name}
      ip: {about: The IPv4 address that it peers and tunnels from., path: spec.bgp.ipv4Address, type: address, pattern: '\S+'}
      cidr: {about: That address with its prefix length., path: spec.bgp.ipv4Address, type: cidr, column: ip, pattern: '\S+/\d+'}
      ipv6: {path: spec.bgp.ipv6Address, type: address}
      asn: {path: spec.bgp.asNumber, type: int}
    key: [name]
    collect: calicoctl get nodes -o wide
    cite: ip
    neighbours: true
    samples:
      - command: calicoctl get nodes -o wide
        text: |
          NAME ASN IPV4 IPV6
          fir-1 (64512) 10.6.1.3/24
          fir-2
          fir-3 10.6.1.5/24 fd06::5/64
          the second has no address
        facts:
          - {node: fir-1, ip: 10.6.1.3, cidr: 10.6.1.3/24, asn: 64512}
          - {name: fir-2, ip: null}
          - {ip: 10.6.1.5, ipv6: 'fd06::5', asn: null}
        lists: true
      - {command: kubectl get nodes, text: "NAME STATUS ROLES AGE VERSION\nfir-1 Ready <none> 4d v1.30.1", facts: []}

  - id: calico.node_annotations
    gives: calico.node
    from: {kind: Node, group: '', namespaced: false}
    fields:
      ip: {path: &address metadata.annotations.projectcalico.org/IPv4Address, required: true}
      cidr: {path: *address}
      ipv6: {path: metadata.annotations.projectcalico.org/IPv6Address}
      asn: {path: metadata.annotations.projectcalico.org/ASNumber}
    cite: ip
    neighbours: true
    samples:
      - command: kubectl describe node fir-1
        text: |
          Name:               fir-1
          Roles:              <none>
          Annotations:        node.alpha.kubernetes.io/ttl: 0
                              projectcalico.org/IPv4Address: 10.6.1.3/24
        facts: [{node: fir-1, ip: 10.6.1.3, cidr: 10.6.1.3/24}]

  - id: calico.pool
    about: A Calico IP pool.
    title: add-on resources
    from:
      kind: IPPool
      group: *groups
      names: [ipp, pool]
      namespaced: false
      clients: *clients
      rows:
        - '^\S+\s+(?<cidr>\S+/\d+)\s+(?<nat_outgoing>true|false)(\s+(?<ipip_mode>Always|CrossSubnet|Never))?(\s+(?<vxlan_mode>Always|CrossSubnet|Never))?(\s+(?<disabled>true|false))?(\s+(true|false))?(\s+(?<node_selector>.+))?'
        # kubectl's own table has other columns, in another order.
        - '^\S+\s+(?<cidr>\S+/\d+)(\s+(Always|CrossSubnet|Never|\d+\w\b|(?<node_selector>.+)))?'
      pasted: {opens: '^NAME\s+CIDR\s+(NAT|SELECTOR|VXLAN)\b'}
    fields:
      cidr: {path: spec.cidr, type: cidr, pattern: '.+/.+', required: true}
      requested: {about: "Whether it stands in the operator's Installation, and so may not exist.", type: bool, value: false}
      ipip_mode: {about: &modes '`Always`, `CrossSubnet` or `Never`.', path: spec.ipipMode, pattern: '.+', default: Never}
      vxlan_mode: {about: *modes, path: spec.vxlanMode, pattern: '.+', default: Never}
      nat_outgoing: {path: spec.natOutgoing, type: bool, default: false}
      disabled: {path: spec.disabled, type: bool, default: false}
      node_selector: {path: spec.nodeSelector, pattern: '.+', default: all()}
      block_size: {path: spec.blockSize, type: int}
    key: [cidr, requested]
    collect: calicoctl get ippools -o wide
    cite: cidr
    neighbours: true
    samples:
      - command: calicoctl get ippool blue -o yaml
        text: |
          apiVersion: projectcalico.org/v3
          kind: IPPool
          metadata:
            name: blue
          spec:
            cidr: 10.52.0.0/16
            vxlanMode: Always
        facts: [{name: blue, nat_outgoing: false, ipip_mode: Never, vxlan_mode: Always, line: 6}]
        lists: false
      - command: ''
        text: |
          NAME CIDR NAT IPIPMODE VXLANMODE DISABLED DISABLEBGPEXPORT SELECTOR
          blue 10.52.0.0/16 false CrossSubnet Never true false zone == "a"
        facts: [{cidr: 10.52.0.0/16, nat_outgoing: false, ipip_mode: CrossSubnet, disabled: true, node_selector: 'zone == "a"'}]
      - {command: kubectl get ippools, text: "NAME   AGE\nblue   4d", facts: [], lists: false}

  - id: calico.requested_pool
    gives: calico.pool
    from: {kind: Installation, group: operator.tigera.io, namespaced: false, each: spec.calicoNetwork.ipPools}
    fields:
      name: {path: name}
      cidr: {pattern: '.+/.+', required: true}
      requested: {value: true}
      ipip_mode: {path: encapsulation, map: {IPIP: Always, IPIPCrossSubnet: CrossSubnet, '*': Never}}
      vxlan_mode: {path: encapsulation, map: {VXLAN: Always, VXLANCrossSubnet: CrossSubnet, '*': Never}}
      nat_outgoing: {}
      node_selector: {}
      block_size: {}
    cite: cidr
    neighbours: true
    beside: [calico.installation]
    samples:
      - text: |
          apiVersion: operator.tigera.io/v1
          kind: Installation
          spec:
            calicoNetwork:
              ipPools:
              - cidr: 10.52.0.0/16
                encapsulation: VXLANCrossSubnet
                natOutgoing: Enabled
        facts: [{requested: true, vxlan_mode: CrossSubnet, ipip_mode: Never, nat_outgoing: true}]

  - id: calico.installation
    gives: config.setting
    from: {kind: Installation, group: operator.tigera.io, namespaced: false, each: spec.**}
    fields: {product: {value: calico}, key: {path: $key}, value: &value {path: ., except: '^$|\{\{'}}
    home: cluster
    samples:
      - text: '{"apiVersion": "operator.tigera.io/v1", "kind": "Installation", "spec": {"calicoNetwork": {"mtu": 1400}}}'
        facts: [{product: calico, key: calicoNetwork.mtu, value: '1400'}]

  - id: calico.felix_configuration
    gives: config.setting
    title: add-on resources
    from: {kind: FelixConfiguration, group: *groups, names: [felixconfig], namespaced: false, clients: *clients, each: spec.**}
    fields: {product: {value: felix}, key: {path: $key}, value: *value}
    home: cluster
    samples:
      - command: calicoctl get felixconfig -o yaml
        text: "apiVersion: projectcalico.org/v3\nkind: FelixConfiguration\nspec:\n  a:\n    b: 1\n"
        facts: [{product: felix, key: a.b, value: '1'}]

  - id: calico.bgp_peer
    gives: bgp.neighbour
    title: add-on resources
    from:
      kind: BGPPeer
      group: *groups
      names: [bgpp]
      namespaced: false
      clients: *clients
      rows: '^\S+(\s+(?<ip>[\dxX*\[]\S*[.:]\S+))?(.*\s(?<peer_as>[1-9]\d*)\s*$)?'
      pasted: {opens: '^NAME\s+PEERIP\s'}
    fields:
      origin: {value: calico}
      name: {path: /metadata.name, otherwise: ''}
      node: {path: spec.node}
      ip: {path: spec.peerIP}
      peer_as: {path: spec.asNumber}
      password: {path: spec.password, value: true, default: false}
    home: cluster
    cite: ip
    neighbours: true
    beside: [metallb.bgp_peer]
    samples:
      - command: kubectl get bgppeers
        text: "NAME   PEERIP          NODE       ASN\ntor    10.6.0.1:1179   (global)   65010"
        facts: [{origin: calico, name: tor, ip: 10.6.0.1, peer_as: 65010, password: null}]

  - id: calico.bgp_configuration
    gives: bgp.speaker
    title: add-on resources
    from:
      kind: BGPConfiguration
      group: *groups
      names: [bgpconfig]
      namespaced: false
      clients: *clients
      rows: '^\S+(.*?\s(?<mesh>true|false))?(.*\s(?<local_as>\d+)\s*$)?'
      pasted: {opens: '^NAME\s+LOGSEVERITY\s'}
    fields:
      origin: {value: calico}
      node: {path: /metadata.name, pattern: '^node\.(.+)'}
      local_as: {path: spec.asNumber}
      listen_port: {path: spec.listenPort}
      mesh: {path: spec.nodeToNodeMeshEnabled}
    home: cluster
    cite: local_as
    neighbours: true
    samples:
      - command: ''
        text: "NAME LOGSEVERITY MESHENABLED ASNUMBER\ndefault Info false 64513\nnode.fir-1 Debug true -"
        facts: [{mesh: false, local_as: 64513, node: null}, {node: fir-1, local_as: null}]

  - id: calico.ipam
    about: A row of `calicoctl ipam show`.
    title: calicoctl ipam show
    from:
      command: ['calicoctl* ipam show ...', kubectl-calico ipam show ..., kubectl calico ipam show ...]
      rows: '^\s*\|\s*(?<grouping>[^|]*?)\s*\|\s*(?<cidr>\S+/\d+)\s*\|\s*(?<total>[\d.e+]+)\s*\|\s*(?<in_use>[\d.e+]+)[^|]*\|\s*(?<free>[\d.e+]+)'
      pasted: {opens: '^\|\s*GROUPING\s*\|\s*CIDR', continues: '^\s*[|+]'}
    fields:
      grouping: {about: '`pool` or `block`.', map: {Block: block, '*': pool}}
      cidr: cidr
      total: int
      in_use: int
      free: int
    key: [cidr, grouping]
    home: cluster
    collect: calicoctl ipam show --show-blocks
    lists: false
    neighbours: true
    samples:
      - command: ''
        text: |
          +----------+
          | GROUPING | CIDR | IPS TOTAL | IPS IN USE | IPS FREE |
          | IP Pool | 10.52.0.0/24 | 256 | 256 (100%) | 0 (0%) |
          | Block | fd52::/98 | 1.0737e+09 | 1 (0%) | 1.0737e+09 (100%) |
        facts: [{grouping: pool, cidr: 10.52.0.0/24, in_use: 256, free: 0}, {grouping: block, total: 1073700000}]

  - id: calico.operator_status
    about: What the Tigera operator says of one component, in a TigeraStatus.
    from: {kind: TigeraStatus, group: operator.tigera.io, names: [tigerastatuses], namespaced: false, rows: '^\S+\s+(?:(?:True|False|Unknown)\s+)*(?<degraded>True|False)(?:\s+\d\w*)?\s*$'}
    fields:
      degraded: {path: 'status.conditions[type=Degraded].status', type: bool}
      reason: {path: 'status.conditions[type=Degraded].reason'}
      message: {path: 'status.conditions[type=Degraded].message'}
    samples:
      - command: kubectl get tigerastatus
        text: "NAME     AVAILABLE   PROGRESSING   DEGRADED   SINCE\ncalico   False       False         True       4m"
        facts: [{name: calico, degraded: true}]

  - id: calico.policy
    about: One of Calico's own policies, with all its rules taken together.
    from: {kind: [GlobalNetworkPolicy, NetworkPolicy], group: *groups, names: [gnp], clients: *clients, having: [spec.selector, spec.types]}
    fields:
      kind: {path: $kind}
      selector: {path: spec.selector, otherwise: all()}
      types: {path: spec.types, type: list of string}
      ingress_actions: {path: 'spec.ingress[*].action', type: list of string}
      ingress_ports: {path: 'spec.ingress[*].destination.ports[*]', type: list of string}
      egress_actions: {path: 'spec.egress[*].action', type: list of string}
      egress_ports: {path: 'spec.egress[*].destination.ports[*]', type: list of string}
    lists: false
    collect: calicoctl get globalnetworkpolicies -o yaml
    samples:
      - command: ''
        text: |
          apiVersion: projectcalico.org/v3
          kind: GlobalNetworkPolicy
          metadata: {name: closed}
          spec:
            types: [Egress]
            egress: [{action: Allow, protocol: UDP, destination: {ports: [53]}}]
        facts: [{selector: all(), types: [Egress], egress_actions: [Allow], egress_ports: ['53']}]

  - id: calico.global_policy
    about: A GlobalNetworkPolicy, of which a table may show only the name.
    from: {kind: GlobalNetworkPolicy, group: *groups, names: [gnp], namespaced: false, clients: *clients}
    beside: [calico.policy]
    fields:
      order: {path: spec.order, column: ORDER}
    lists: false
    samples:
      - command: calicoctl get gnp -o wide
        text: "NAME     ORDER   SELECTOR\nclosed   2000    all()"
        facts: [{name: closed, order: '2000'}]

  - id: calico.host_endpoint
    about: A HostEndpoint, which puts a node's interface under Calico's policies.
    from: {kind: HostEndpoint, group: *groups, names: [hep, heps], namespaced: false, clients: *clients}
    fields:
      node: {path: spec.node, column: NODE}
      profiles: {path: spec.profiles, type: list of string, column: PROFILES}
      ips: {path: spec.expectedIPs, type: list of address, column: IPS}
    samples:
      - command: ''
        text: '{"apiVersion": "projectcalico.org/v3", "kind": "HostEndpoint", "metadata": {"name": "fir-1-ens3"}, "spec": {"node": "fir-1"}}'
        facts: [{node: fir-1}]

  - id: calico.peer_selector
    about: The label by which a BGPPeer chooses nodes as peers, where it asks for just one.
    from: {kind: BGPPeer, group: *groups, names: [bgpp], namespaced: false, clients: *clients}
    beside: [calico.bgp_peer]
    fields:
      selector: {path: spec.peerSelector, required: true}
      label: {path: spec.peerSelector, pattern: '^(?:has\()?([\w./-]+)(?:\)|\s*==\s*\S+)$'}
      value: {path: spec.peerSelector, pattern: '^[\w./-]+\s*==\s*["'']([^"'']*)["'']$'}
    samples:
      - command: ''
        text: '{"apiVersion": "projectcalico.org/v3", "kind": "BGPPeer", "metadata": {"name": "rr"}, "spec": {"peerSelector": "reflector == ''true''"}}'
        facts: [{label: reflector, value: 'true'}]

  - id: calico.block_affinity
    about: A block of addresses and the node that it belongs to.
    from: {kind: BlockAffinity, group: *groups, names: [blockaffinities], namespaced: false, clients: *clients}
    fields:
      holder: {path: [spec.node, /metadata.name], pattern: '^(.+?)(?:-\d+-\d+-\d+-\d+-\d+)?$', required: true}
      cidr: {path: spec.cidr, type: cidr}
      state: {path: spec.state}
    samples:
      - command: ''
        text: '{"apiVersion": "crd.projectcalico.org/v1", "kind": "BlockAffinity", "metadata": {"name": "a"}, "spec": {"node": "fir-1", "cidr": "10.52.1.0/26", "state": "confirmed"}}'
        facts: [{holder: fir-1, cidr: 10.52.1.0/26}]

  - id: calico.node_name
    about: The name that calico-node left for the CNI plugin.
    from: {file: var/lib/calico/nodename, rows: '^(?<name>[a-z0-9][a-z0-9.-]*)$'}
    samples:
      - {text: fir-1, facts: [{name: fir-1}]}
