format: 1
signals:
  - id: cloud.instance_not_found
    patterns:
      - 'failed to get instance metadata for node (?<name>%{NAME}): .{0,200}(?:instance not found|[Nn]o VM found|VM not found|failed to find object|node not found|no matching server found)'
      - 'failed to get provider ID for node (?<name>%{NAME}) at cloudprovider: .{0,200}(?:instance not found|No VM found|failed to find object)'
      - 'error syncing .(?<name>%{NAME}).: .{0,300}(?:instance not found|InvalidInstanceID\.NotFound|[Nn]o VM found|server not found)'
    cleared_by: [cloud.node_initialized]
    source: ['kubernetes/cloud-provider controllers/node/node_controller.go', 'kubernetes/cloud-provider cloud.go']
    unchecked: true
  - id: cloud.node_deleted
    patterns:
      - 'Deleting node (?<name>%{NAME}) because it does not exist in the cloud provider'
      - 'deleting node since it is no longer present in cloud provider: (?<name>%{NAME})'
    source: ['kubernetes/cloud-provider controllers/nodelifecycle/node_lifecycle_controller.go']
  - id: cloud.addresses_not_found
    patterns: ['Error getting instance metadata for node addresses.{0,200}instance not found']
    source: [kubernetes/cloud-provider controllers/node/node_controller.go]
rules:
  - id: cloud.instance-not-matched
    kind: cause
    title: The cloud controller finds no instance for a Node
    about: >-
      The controller looks a Node up by its provider id, or else by its name. If that is not the instance's name, or the
      controller looks in another region or project, the Node stays uninitialized, and is deleted as soon as it is not
      ready. A machine that really was removed gives the same event, and no kubelet goes on logging for it.
    frequency: rare
    explains: [cloud.node-uninitialized, kubelet.unregistered]
    proofs:
      - confidence: likely
        match:
          lookup: {fact: cloud.instance_not_found, where: lookup.pasted || lookup.count > 5}
        summary: The cloud controller finds no instance for the Node {lookup.name}.
        nodes: [lookup.name]
      - confidence: likely
        match:
          deleted: cloud.node_deleted
          alive: {fact: kubelet.own_node_missing, where: alive.name == deleted.name && (alive.pasted || alive.count > 5)}
        summary: The cloud controller deleted the Node {deleted.name}, whose kubelet still runs.
        nodes: [deleted.name]
      - confidence: likely
        match:
          deleted: {fact: cloud.node_deleted, where: deleted.pasted}
        optional:
          unit: {fact: host.service.kubelet_active, where: unit.node.orValue(deleted.name) == deleted.name}
        where: has(unit.name) || deleted.count > 2
        summary: The cloud controller deletes the Node {deleted.name}, whose kubelet still runs.
        nodes: [deleted.name]
      - confidence: possible
        match:
          deleted: {fact: cloud.node_deleted, where: deleted.pasted}
        summary: The cloud controller found no instance for the Node {deleted.name}, and deleted it.
        nodes: [deleted.name]
      - confidence: possible
        weight: 6
        match:
          lookup: {fact: cloud.addresses_not_found, where: lookup.pasted}
        summary: The cloud controller finds no instance for a Node.
        nodes: []
    ruled_out:
      - match:
          open: symptom
        unless_seen:
          deleted: cloud.node_deleted
          lookup: cloud.addresses_not_found
          product: cluster.uses.cloud
        summary: Nothing shows that the cluster has a cloud provider.
    next:
      - {command: 'kubectl get nodes -o custom-columns=NAME:.metadata.name,PROVIDER:.spec.providerID', why: Compare both with the cloud's list of instances.}
    fix:
      - Give the kubelet the instance's id with `--provider-id`, or the name that the cloud knows it by, and restart it. Check the region and project in the controller's cloud config.
    links: ['https://kubernetes.io/docs/concepts/architecture/cloud-controller/']
