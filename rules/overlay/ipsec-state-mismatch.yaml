format: 1
rules:
  - id: overlay.ipsec-state-mismatch
    kind: cause
    title: Nodes hold different IPsec keys
    about: >-
      A node drops encrypted packets for which it has no key, or another one, as after a key change that reached only some
      nodes. The counters run from boot and rise a little whenever a node joins, so only a lasting rise counts. If ESP is
      filtered on the way, nothing crosses either, and no counter rises.
    frequency: rare
    explains: [network.pod-unreachable]
    proofs:
      - confidence: likely
        risk_without_harm: true
        match:
          errors: &errors {fact: tunnel.ipsec_errors, where: errors.pasted && errors.packets >= 100}
        summary: &summary "{errors.node ?? A node} has dropped {errors.packets} encrypted packets as {errors.counter}."
      - confidence: likely
        match: {errors: *errors, report: paste.report}
        unless_seen: {elsewhere: symptom.not_of_traffic}
        summary: *summary
    clues:
      - weight: 8
        match:
          errors: {fact: tunnel.ipsec_errors, where: errors.packets > 0}
        summary: "{errors.node ?? A node} has dropped {errors.packets} encrypted packets as {errors.counter}."
      - match:
          set: &set {fact: config.setting, where: "set.key == 'enable-ipsec' && set.value == 'true' || set.key == 'encryption.type' && set.value == 'ipsec'"}
        summary: Pod traffic is encrypted with IPsec.
    ruled_out:
      - match: {failure: symptom}
        unless_seen: {set: *set, errors: tunnel.ipsec_errors}
        summary: Nothing shows IPsec.
    next:
      - {command: cat /proc/net/xfrm_stat, node: node, why: Run it twice while pods try to talk. See which counter rises.}
    fix:
      - Finish the key change on every node, and restart the add-on's pods that still use the old key.
      - Allow IP protocol 50 between the nodes, and UDP ports 500 and 4500 where keys are negotiated.
    links: ['https://github.com/torvalds/linux/blob/v6.1/Documentation/networking/xfrm_proc.rst']
