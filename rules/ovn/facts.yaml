format: 1
facts:
  - id: ovsdb.cluster
    about: One member's view of a clustered Open vSwitch database, from `cluster/status`.
    title: OVN database status
    from:
      command: [ovn-appctl ..., ovs-appctl ...]
      syntax: pairs
      holds: '^Leader: '
      having: [Leader]
      pasted: {opens: '^(Name: OVN_(North|South)bound|Status: (cluster member|disconnected from the cluster|joining cluster)|Role: (candidate|follower)$)', continues: '^([A-Z][\w ]+:|\s+\S|\s*$)'}
    fields:
      database: {path: Name, otherwise: an OVN database}
      status: {path: Status}
      role: {path: Role}
      leader: {path: Leader}
    cite: leader
    lists: false
    samples:
      - command: ''
        text: "Name: OVN_Southbound\nStatus: cluster member\nRole: follower\nTerm: 7\nLeader: 4c1a"
        facts: [{database: OVN_Southbound, role: follower, leader: 4c1a}]
