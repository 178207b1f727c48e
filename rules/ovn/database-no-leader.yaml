format: 1
signals:
  - id: ovsdb.member_cut_off
    patterns: ['(?<server>(?:ssl|tcp|unix):\S+): clustered database server is disconnected from cluster']
    source: [openvswitch/ovs lib/ovsdb-cs.c]
  - id: ovsdb.member_follows
    patterns: ['(?<server>(?:ssl|tcp):\S+): clustered database server is not cluster leader']
    source: [openvswitch/ovs lib/ovsdb-cs.c]
rules:
  - id: ovn.database-no-leader
    kind: cause
    title: An OVN database has no leader
    about: >-
      The northbound and southbound databases each need a majority of their Raft members. Without one nothing can be
      written, so running pods keep their network and new ones get none. A client that passes over one or two followers
      on its way to the leader is routine.
    frequency: occasional
    uses: [ovn]
    afflicts: [ovn]
    explains: [ovn.controller-disconnected, ovn.control-plane-not-annotating, pod.sandbox-failing]
    proofs:
      - confidence: likely
        match:
          member: {fact: ovsdb.cluster, where: "member.leader == 'unknown'"}
        unless_seen:
          led: {fact: ovsdb.cluster, where: "led.database == member.database && led.leader != 'unknown'"}
        summary: "A member of {member.database} knows no leader, and is a {member.role}."
        nodes: []
      - confidence: likely
        match:
          one: {fact: ovsdb.member_cut_off, where: one.pasted || one.count >= 5}
          two: {fact: ovsdb.member_cut_off, where: two.server != one.server}
        summary: The members at {one.server} and {two.server} both say that they are cut off from their cluster.
        nodes: []
      - confidence: likely
        match:
          seen: {fact: ovsdb.member_follows, where: seen.pasted}
        list:
          members: {fact: ovsdb.member_follows, where: members.server.find(':(\\d+)$') == seen.server.find(':(\\d+)$'), value: members.server}
        where: size(members) >= 3
        summary: None of {members} is the leader.
        nodes: []
      - confidence: possible
        match:
          one: {fact: ovsdb.member_cut_off, where: one.pasted || one.count >= 5}
        summary: The member at {one.server} says that it is cut off from its cluster.
        nodes: []
      - confidence: likely
        match:
          one: {fact: ovsdb.member_follows, where: one.pasted}
          two: {fact: ovsdb.member_cut_off, where: two.server != one.server}
          three: {fact: ovn.southbound_unreachable, where: three.server != one.server && three.server != two.server}
        summary: Of the members, {one.server} follows, {two.server} is cut off and {three.server} does not answer.
        nodes: []
      - confidence: possible
        weight: 5
        match:
          one: {fact: ovsdb.member_follows, where: one.pasted}
          two: {fact: ovsdb.member_follows, where: two.server != one.server}
          report: paste.report
        unless_seen: {led: ovn.southbound_connected}
        summary: Neither {one.server} nor {two.server} is the leader.
        nodes: []
    ruled_out:
      - match: {failure: symptom}
        unless_seen: {ovn: cluster.uses.ovn, one: ovsdb.member_cut_off}
        summary: Nothing shows OVN.
    next:
      - {command: ovn-appctl -t /var/run/ovn/ovnsb_db.ctl cluster/status OVN_Southbound, why: "In each database pod, it shows the members and the leader."}
      - {command: ovn-appctl -t /var/run/ovn/ovnnb_db.ctl cluster/status OVN_Northbound, why: It does so for the other database.}
    fix:
      - Bring the missing members back at their former addresses, and open the Raft ports between them.
      - do: If a majority is lost for good, rebuild the database cluster from one member's copy, as the add-on's documentation describes.
        loses: the changes that this member had not received
        backup: tar czf <file on another disk> <folder of the OVN databases>
    links: ['https://github.com/openvswitch/ovs/blob/main/Documentation/ref/ovsdb.7.rst']
views:
  - {id: cluster.uses.ovn, about: The cluster uses OVN-Kubernetes or Kube-OVN., fact: cluster.uses, where: it.name == 'ovn'}
