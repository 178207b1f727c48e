format: 1
signals:
  - id: kube_vip.lease_forbidden
    patterns:
      - 'plndr-(?:cp|svcs)-lock.{0,120}is forbidden: User \\*"kubernetes-admin\\*"'
      - 'rror retrieving (?:resource|lease) lock.{0,200}is forbidden: User \\*"kubernetes-admin\\*"'
    source: ['kube-vip/kube-vip cmd/kube-vip.go', 'kubernetes/client-go tools/leaderelection/leaderelection.go', 'kubernetes/apimachinery pkg/api/errors/errors.go']
    unchecked: true
rules:
  - id: kube-vip.admin-conf-lacks-rights
    kind: cause
    title: kube-vip cannot take its lease during kubeadm init
    about: >-
      From Kubernetes 1.29, admin.conf has no rights until `kubeadm init` has bound a role to it, which it does through
      the control plane endpoint. kube-vip holds that endpoint's address only once it has its lease, which it asks for
      with admin.conf. Each waits for the other, and init times out. Nodes that join later are not affected.
    frequency: common
    uses: [kube-vip]
    explains: [kubeadm.endpoint-unreachable, kubeadm.failed, api.unreachable, kubelet.unregistered]
    instead_of: [rbac.permission-missing]
    proofs:
      - confidence: likely
        match:
          refusal: kube_vip.lease_forbidden
        summary: kube-vip is refused its lease as kubernetes-admin, so it does not take up the virtual address.
      - confidence: possible
        weight: 8
        match:
          vip: {fact: cluster.uses, where: vip.name == 'kube-vip'}
          failed: symptom.kubeadm.failed
          init: paste.command.kubeadm_init
          version: {fact: cluster.version, where: "version.product == 'kubernetes' && version.version >= '1.29'"}
        unless_seen:
          mount: &mended {fact: k8s.mount, where: mount.source.endsWith('super-admin.conf')}
        summary: kubeadm init of {version.version} fails behind kube-vip, whose usual manifest mounts admin.conf.
      - confidence: likely
        match:
          vip: {fact: cluster.uses, where: vip.name == 'kube-vip'}
          failed: symptom.kubeadm.failed
          version: {fact: cluster.version, where: "version.product == 'kubernetes' && version.version >= '1.29'"}
          plain: {fact: k8s.mount, where: "plain.pasted && plain.source.endsWith('/admin.conf')"}
          init: paste.command.kubeadm_init
        unless_seen:
          mount: *mended
          missing: kube_vip.interface_missing
        summary: kubeadm init of {version.version} fails behind kube-vip, whose manifest mounts admin.conf.
    ruled_out:
      - match:
          mount: *mended
        summary: The manifest mounts super-admin.conf.
      - match:
          old: {fact: cluster.version, where: "old.product == 'kubernetes' && old.version < '1.29'"}
        summary: Before 1.29 admin.conf has its rights from the start.
      - match:
          other: {fact: cluster.uses, where: "other.name in ['k3s', 'rke2', 'k0s', 'talos']"}
        summary: "{other.name} does not use kubeadm."
    next:
      - {command: grep admin.conf /etc/kubernetes/manifests/kube-vip.yaml, node: node, for: [kubeadm], why: The hostPath must be super-admin.conf during the first init.}
    fix:
      - do: On the first control plane node, change the manifest's hostPath to /etc/kubernetes/super-admin.conf before `kubeadm init`. Change it back once init has finished.
        for: [kubeadm]
      - do: Give kube-vip a kubeconfig or a service account that may get, create and update its Lease.
        not_for: [kubeadm]
    links: [https://kube-vip.io/docs/installation/static/]
