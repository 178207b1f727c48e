format: 1
rules:
  - id: cilium.service-map-full
    kind: cause
    title: Cilium's load balancer map has no room for more Services
    about: >-
      The map holds an entry for each port of a Service times each of its backends, 65536 by default. Once it is
      full, new Services and backends fail while older ones work.
    frequency: rare
    uses: [cilium]
    explains: [service.timeout, service.refused]
    message:
      id: cilium.service_map_full
      patterns:
        - 'Unable to update element for LB bpf map'
        - 'Error while inserting service in LB map.{0,300}(?:argument list too long|the map is full|no space left)'
        - 'cilium_lb[46]_(?:services|backends|reverse_nat)\w*.{0,120}(?:argument list too long|the map is full|no space left|key too big for map)'
      refines: [host.write_no_space]
      unchecked: true
      printed_by: [cilium]
      summary: The Cilium agent on {it.node ?? a node} cannot add a Service to its full map.
      fires_on:
        - 'time="2025-03-04T10:02:11Z" level=error msg="Error while inserting service in LB map" error="Unable to update service entry 10.96.7.7:80: Unable to update element for LB bpf map: You can resize it with the flag \"--bpf-lb-map-max\"" subsys=k8s-watcher'
      near_misses:
        - 'time="2025-03-04T10:02:11Z" level=info msg="  --bpf-lb-map-max=''65536''" subsys=daemon'
    proofs:
      - confidence: likely
        match:
          pressure: {fact: cilium.map_at_limit, where: "pressure.pasted && pressure.map.startsWith('lb')"}
        summary: Cilium's map {pressure.map} is full.
    ruled_out:
      - match: {failure: symptom}
        unless_seen: {cilium: cluster.uses.cilium}
        summary: Nothing shows Cilium.
    next:
      - {command: 'kubectl -n %{CILIUM_NAMESPACE} exec ds/cilium -- cilium-dbg bpf lb list | wc -l', why: Compare it with bpf-lb-map-max.}
    fix:
      - Remove ports that nobody uses from Services with many backends.
      - do: Or raise the Helm value `bpf.lbMapMax`, and restart the agents.
        loses: connections that are open to Services
    links: ['https://docs.cilium.io/en/stable/network/ebpf/maps/']
