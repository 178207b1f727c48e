format: 1
signals:
  - id: snap.cluster_refreshed
    patterns: ['(?:(?<status>Done|Doing|Error|Undone) .{0,90})?Auto-refresh (?:\d+ )?snaps? .{0,80}"(?<snap>microk8s|k8s|kubelet|kube-apiserver|etcd)"']
    source: [binary snapd 2.57.6]
    unchecked: true
rules:
  - id: microk8s.snap-refreshed
    kind: cause
    title: An automatic snap refresh restarted or changed the cluster
    about: >-
      snapd refreshes snaps by itself, and restarts their services. On the latest track that can bring another minor
      version of Kubernetes. Nobody changed anything, and the first failure follows the refresh by minutes. Most
      refreshes do no harm, so compare the times.
    frequency: rare
    uses: [microk8s|canonical-k8s|charmed-k8s]
    explains: [api.unreachable, node.not-ready, control-plane.restarting]
    proofs:
      - confidence: likely
        risk_without_harm: true
        match:
          refresh: {fact: snap.cluster_refreshed, where: "refresh.pasted && refresh.status != 'Done'"}
        summary: An automatic refresh of the {refresh.snap} snap has not finished cleanly.
      - confidence: possible
        weight: 8
        match:
          refresh: {fact: snap.cluster_refreshed, where: refresh.pasted}
        summary: snapd has lately refreshed the {refresh.snap} snap by itself.
      - confidence: likely
        match:
          refresh: {fact: snap.cluster_refreshed, where: refresh.pasted}
          harm: {fact: failure, where: "harm.source == 'log' && harm.line != refresh.line"}
        # Both give a time of day, on the node's clock.
        where: >-
          [int(harm.text.find('([0-9]{2}):[0-9]{2}:[0-9]{2}')) * 60 + int(harm.text.find('[0-9]{2}:([0-9]{2}):[0-9]{2}'))
          - int(refresh.text.find('([0-9]{2}):[0-9]{2}')) * 60 - int(refresh.text.find('[0-9]{2}:([0-9]{2})'))].exists(minutes, minutes >= 0 && minutes <= 5)
          && (!harm.known || harm.class in ['refused', 'timeout'])
        summary: snapd refreshed the {refresh.snap} snap by itself, and failures follow within minutes.
    next:
      - {command: snap changes --abs-time, node: node, why: A refresh just before the first failure points here.}
      - {command: snap list --all, node: node, why: "It shows the channel, and the revision before."}
    fix:
      - Track one minor version's channel, and choose the time of refreshes with `snap refresh --hold <snap>`.
      - do: To go back, run `snap revert <snap>`.
        loses: what the snap has stored since the refresh, which may include the cluster's data
        backup: snap save <snap>
    links: ['https://microk8s.io/docs/snap-refreshes']
