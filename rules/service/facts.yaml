format: 1
facts:
  - id: k8s.source_ranges
    about: The clients that a LoadBalancer Service admits, where it names any.
    from: {group: '', kind: Service, having: [spec.loadBalancerSourceRanges]}
    fields:
      ranges: {path: spec.loadBalancerSourceRanges, type: list of cidr, required: true}
    cite: ranges
    lists: false
    samples:
      - text: |
          apiVersion: v1
          kind: Service
          metadata: {name: web, namespace: shop}
          spec: {loadBalancerSourceRanges: [10.7.0.0/24]}
        facts: [{name: web, ranges: [10.7.0.0/24]}]
views:
  - id: probe.request.node_port_lost
    about: A request to a port in the usual range of node ports that gets no answer.
    fact: probe.request.lost
    where: it.port >= 30000 && it.port <= 32767
  - id: symptom.not_of_traffic
    about: Pods, nodes or the control plane fail, so a report that shows a network's settings may be about something else.
    fact: symptom
    where: it.id.matches('^(pod|node|cni|kubelet|kubeadm|etcd|control-plane|storage|workload|juju)[.]')
  - id: probe.request.to_node_port
    about: A request to a port in the usual range of node ports that gets no connection.
    fact: probe.request.not_connected
    where: it.port >= 30000 && it.port <= 32767
