format: 1
products:
  - id: cilium
    role: cni
    words: [cilium, cilium's]
    related_words: [cilium-agent, cilium-operator]
    programs: [cilium, hubble-relay]
    values: [cilium]
    devices:
      - cilium_
      - lxc_health
      - {name: cilium_vxlan, implies: [vxlan]}
      - {name: cilium_geneve, implies: [geneve]}
      - {name: cilium_wg, implies: [wireguard]}
    chains: [CILIUM_]
    signs:
      - {fact: k8s.config_map, has: {name: cilium-config}, leftover: true}
      - {fact: gateway.class, has: {controller: io.cilium/*}, leftover: true}
      - {fact: paste.setting, has: {key: kube-proxy-replacement|kubeProxyReplacement|cni-exclusive|l2announcements.enabled}, leftover: true}
    images: [cilium]
    settings:
      cluster-pool-ipv4-cidr: pod-range
      cluster-pool-ipv6-cidr: pod-range
      tunnel: choice
      routing-mode: choice
      tunnel-protocol: choice
    ports:
      - {purpose: hubble-peer, port: 4244}
    commands:
      - {name: cilium, subcommands: &subcommands [status, install, connectivity, endpoint, service, config, sysdump, bgp, clustermesh, monitor]}
      - {name: cilium-dbg, subcommands: *subcommands}
    components: [cilium, cilium-operator, hubble-relay]
    daemons: [cilium-agent]
    namespaces: [cilium]
    advice:
      terms:
        CILIUM_NAMESPACE: {namespace_of: [cilium], any: kube-system}
      destructive:
        - pattern: routingMode=tunnel
          loses: open connections between pods, while the nodes change over
    public:
      domains: [cilium.io]

  # Their guests have no socket on the node for Cilium to translate.
  - id: kubevirt
    words: [kubevirt]
    programs: [virt-launcher, virt-handler]

  - id: kata
    words: [kata, kata-containers]
    programs: [kata-deploy]
