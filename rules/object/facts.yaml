format: 1
facts:
  - id: object.namespace
    about: A Namespace, with what holds up its deletion.
    from: {kind: Namespace, names: [ns], namespaced: false, pasted: {opens: '^NAME +STATUS +AGE$', holds: ' Terminating '}}
    fields:
      phase: {path: [status.phase, status], column: STATUS}
      deleted: {path: metadata.deletionTimestamp, type: time}
      finalizers: {path: 'status.conditions[type=NamespaceFinalizersRemaining].message', pattern: 'finalizers remaining: (.+)'}
      discovery_fails: {path: 'status.conditions[type=NamespaceDeletionDiscoveryFailure].status', type: bool, lower: true}
    samples:
      - command: kubectl get namespaces
        text: |
          NAME   STATUS        AGE
          shop   Terminating   4d
        facts: [{name: shop, phase: Terminating}]

  - id: object.held
    about: An object whose deletion has been asked for, and that still has finalizers.
    from:
      group:
        ['', networking.k8s.io, apiextensions.k8s.io, argoproj.io, ceph.rook.io, helm.toolkit.fluxcd.io, kustomize.toolkit.fluxcd.io,
         kafka.strimzi.io, elbv2.k8s.aws, keda.sh, external-secrets.io, karpenter.sh]
      kind:
        [PersistentVolume, PersistentVolumeClaim, Service, Ingress, CustomResourceDefinition, Application, CephCluster, HelmRelease,
         Kustomization, KafkaTopic, TargetGroupBinding, ScaledObject, ExternalSecret, NodeClaim]
    fields:
      kind: {path: $kind}
      deleted: {path: [metadata.deletionTimestamp, status], pattern: '^(?:Terminating|\d{4}-).*', required: true}
      finalizers: {path: [metadata.finalizers, finalizers], type: list of string, required: true}
    lists: false
    beside: [k8s.publishing_service]
    samples:
      - text: |
          apiVersion: v1
          kind: Service
          metadata: {name: till, deletionTimestamp: '2025-06-02T08:00:01Z', finalizers: [example.org/cleanup]}
        facts: [{name: till, kind: Service, finalizers: [example.org/cleanup]}]
