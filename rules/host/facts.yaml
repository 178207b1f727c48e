format: 1
facts:
  - id: host.module
    about: A loaded kernel module. Code that is built into the kernel is not listed.
    title: lsmod
    from:
      command: lsmod
      file: proc/modules
      rows: '^\s*(?<name>\w+)\s+\d+\s+-?\d+(\s|$)'
      pasted:
        opens:
          - '^Module\s+Size\s+Used'
          - '^(nf_conntrack|nf_nat|nf_tables|nf_defrag|ip_vs|ip_set|ip_tables|iptable_)\w*\s+\d+\s+-?\d+(\s|$)'
          - '^(xt_set|xt_conntrack|xt_nat|xt_mark|xt_comment|br_netfilter|vxlan|ipip|overlay)\w*\s+\d+\s+-?\d+(\s|$)'
    key: [name]
    neighbours: true
    samples:
      - text: |
          Module Size Used by
          vxlan 81920 0
          udp_tunnel 20480 1 vxlan
        facts: [{name: vxlan}, {name: udp_tunnel}]
        lists: true
      - {command: '', text: 'br_netfilter 28672 0', facts: [{name: br_netfilter}], lists: false}
      - {text: 'bash: lsmod: command not found', facts: [], lists: false}

  - id: host.module_in_support_bundle
    gives: host.module
    title: lsmod
    from: {file: /kernel_modules.json, syntax: json, each: '*[status=loaded]'}
    fields:
      name: {path: $key}
    samples:
      - text: '{"vxlan": {"size": 81920, "instances": 0, "status": "loaded"}, "ipip": {"status": "loadable"}}'
        facts: [{name: vxlan}]

  - id: host.runtime_pod
    about: A pod's sandbox, as the container runtime lists it.
    title: crictl pods
    from:
      command: crictl pods
      rows: '^(?<id>[0-9a-f]{12,64})\s.* ago\s+(?<state>Ready|NotReady)\s+(?<pod>\S+)\s+(?<namespace>\S+)\s+(?<attempt>\d+)'
      pasted: {opens: '^POD ID\s+CREATED\s+STATE'}
    fields:
      id: string
      state: {about: '`Ready`, or `NotReady` for one that has stopped.'}
      attempt: {about: How many sandboxes the pod had before this one., type: int}
    neighbours: true
    samples:
      - text: |
          POD ID              CREATED             STATE               NAME                NAMESPACE           ATTEMPT             RUNTIME
          4f1c09be77d21       2 minutes ago       NotReady            web-0               shop                14                  (default)
        facts: [{pod: web-0, namespace: shop, state: NotReady, attempt: 14}]
        lists: true

  - id: host.cgroup
    about: A cgroup controller, from `/proc/cgroups`.
    title: /proc/cgroups
    from:
      file: proc/cgroups
      rows: '^\s*(?<name>\S+)\s+\d+\s+\S+\s+(?<enabled>[01])\s*$'
      pasted: {opens: '^#subsys_name\s+hierarchy'}
    fields: {name: string, enabled: bool}
    key: [name]
    neighbours: true
    samples:
      - command: ''
        text: "#subsys_name\thierarchy\tnum_cgroups\tenabled\ncpu\t2\t90\t1\nmemory\t0\t1\t0"
        facts: [{name: cpu, enabled: true}, {name: memory, enabled: false}]

  - id: host.uname
    gives: host.kernel
    title: uname
    from:
      command: uname ...
      file: proc/version
      rows: '^\s*(Linux\s+(version\s+|(?<hostname>\S+)\s+)??)?(?<release>\d+\.\d+\.\d+\S*)(.*\s(?<architecture>x86_64|aarch64|armv[67]l|ppc64le|s390x|i686|riscv64)(\s|$))?'
      pasted: {opens: '^Linux (\S+ )?\d+\.\d+\.\d+.* #', continues: '^$'}
    fields:
      release: {}
      version: {path: release}
    neighbours: true
    samples:
      - command: ''
        text: 'Linux n1 6.1.0-18-arm64 #1 SMP Thu Feb 1 10:00:00 UTC 2024 aarch64 GNU/Linux'
        facts: [{release: 6.1.0-18-arm64, version: 6.1.0, hostname: n1, architecture: aarch64}]
      - {command: uname -r, text: 3.10.0-1062.el7, facts: [{version: 3.10.0, hostname: null}]}

  - id: host.os
    about: The distribution, from os-release.
    title: os-release
    from:
      file: [os-release, '(*)-release', '(*)release']
      syntax: env
      pasted: {opens: '^(PRETTY_)?NAME=', continues: '^\s*[A-Z_]+=', holds: '^(VERSION_)?ID='}
    fields:
      id: {about: '`ubuntu`, `rhel`, `centos` and so on.', path: ID}
      like: {about: The distributions that it derives from., path: ID_LIKE, type: list of string, otherwise: []}
      version: {about: '`VERSION_ID`; a bare `8` is `8.0`.', path: VERSION_ID, type: version}
      name: {about: 'As people say it: `Ubuntu 22.04.3 LTS`.', path: [PRETTY_NAME, NAME, ID], required: true}
    collect: cat /etc/os-release
    lists: false
    cite: name
    neighbours: true
    samples:
      - command: ''
        text: |
          NAME="CentOS Linux"
          ID="centos"
          ID_LIKE="rhel fedora"
          VERSION_ID="7"
        facts: [{id: centos, like: [rhel, fedora], version: '7.0', name: CentOS Linux}]

  - id: host.machine_id
    about: The identity that systemd derives MAC addresses from. Cloned machines may share it.
    title: machine-id
    from: {file: machine-id, rows: '^\s*(?<id>[0-9a-fA-F]{32})\s*$'}
    collect: cat /etc/machine-id
    lists: false
    samples:
      - 0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f
      - {text: xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx, facts: []}

  - id: host.hosts_entry
    about: A name in `/etc/hosts`.
    title: /etc/hosts
    from:
      file: etc/hosts
      rows: '^\s*(?<ip>[^\s#]+)(?<names>(\s+[\w.-]+)+)\s*(#|$)'
      each: names
      pasted:
        opens: '^(%{IP}|[\da-f]*::\S*)(\s+[\w.-]+)*\s+localhost(\s+[\w.-]+)*\s*(#|$)'
        continues: '^#|^\s*(%{IP}|[\da-f]*::\S*)(\s+[\w.-]+)+\s*(#|$)'
    fields:
      ip: {path: /ip, type: address, required: true}
      name: {about: In lower case., path: ., lower: true, except: '^ip6-', required: true}
    key: [name, ip]
    neighbours: true
    samples:
      - command: ''
        text: "127.0.0.1 localhost\n# 192.0.2.8 old\n::1 ip6-loopback\n192.0.2.9\tAPI.lan api # moved"
        facts: [{ip: 127.0.0.1, name: localhost}, {ip: 192.0.2.9, name: api.lan}, {name: api, line: 4}]

  - id: host.offload
    about: The checksum work that a device takes over from the kernel, from `ethtool -k`.
    title: ethtool -k
    from:
      command: ['ethtool (-k|--show-features|--show-offload) {device}', ethtool -k]
      syntax: pairs
      block: '^\s*(Features|Offload parameters) for (?<device>[^\s:]+):'
      pasted:
        opens:
          - '^(Features|Offload parameters) for [^\s:]+:'
          - '^([\w-]*x-checksum|tx-udp_tnl)[\w-]*:\s*(on|off)\b'
        continues: '^\s*[^\s:]+:\s*(on|off)(\s|$)'
    fields:
      device: {about: Unknown for rows pasted without their header and command.}
      tx_checksum:
        {about: '`tx-checksumming`, which is on if any kind of it is.', path: tx-checksumming, type: bool, pattern: '\w+'}
      tx_checksum_ip_generic: {about: '`tx-checksum-ip-generic`.', type: bool, pattern: '\w+'}
      rx_checksum: {about: '`rx-checksumming`.', path: rx-checksumming, type: bool, pattern: '\w+'}
      tunnel_segmentation:
        {about: '`tx-udp_tnl-segmentation`.', path: tx-udp_tnl-segmentation, type: bool, pattern: '\w+'}
      tunnel_checksum_segmentation:
        {about: '`tx-udp_tnl-csum-segmentation`.', path: tx-udp_tnl-csum-segmentation, type: bool, pattern: '\w+'}
    key: [device]
    collect: ethtool -k <device>
    lists: false
    neighbours: true
    samples:
      - command: ''
        text: |
          Features for vx.1:
          tx-checksumming: on
          	tx-checksum-ip-generic: on
          highdma: off [fixed]
          Features for ens4:
          tx-checksumming: off
        facts:
          - {device: vx.1, tx_checksum: true, tx_checksum_ip_generic: true}
          - {device: ens4, tx_checksum: false, tx_checksum_ip_generic: null}
      - command: ethtool -k vx.1
        text: 'tx-checksum-ip-generic: off [requested on]'
        facts: [{device: vx.1, tx_checksum: null, tx_checksum_ip_generic: false}]

  - id: host.driver
    about: A device's driver, from `ethtool -i`.
    title: ethtool -i
    from:
      command: ['ethtool (-i|--driver) {device}', ethtool -i]
      syntax: pairs
      pasted:
        opens: '^driver:'
        continues: '^\s*((firmware-|expansion-rom-)?version|bus-info|supports-[\w-]+):'
        holds: '^firmware-version:'
    fields:
      device: string
      driver: {about: Such as `vmxnet3` or `virtio_net`., required: true}
      driver_version: {path: version}
    key: [device]
    collect: ethtool -i <device>
    lists: false
    neighbours: true
    samples:
      - command: ethtool -i ens4
        text: "driver: e1000\nversion: 7.3\nfirmware-version:"
        facts: [{device: ens4, driver: e1000, driver_version: '7.3'}]

  - id: host.swapon
    gives: host.swap
    title: swapon
    from:
      command: [swapon, 'swapon (-s|--summary|--show)', swapon --bytes --show, swapon --summary --verbose]
      file: proc/swaps
      rows: '^\s*(?<device>\S+)\s+(file|partition|virtual)\s+\S+\s+\S'
      pasted: {opens: ['^Filename\s+Type\s+Size', '^NAME\s+TYPE\s+SIZE\s+USED\s+PRIO']}
    lists: true
    neighbours: true
    samples:
      - {command: '', text: "Filename Type Size Used Priority\n/swap.img file 2097148 0 -2", facts: [{device: /swap.img}]}
      - {command: swapon --summary --verbose, text: '', facts: [], lists: true}

  - id: host.time_sync
    about: Whether the clock follows a time server, from `timedatectl`.
    title: timedatectl
    from:
      command: [timedatectl, timedatectl status]
      rows: 'synchronized:\s*(?<synchronized>\w+)'
      pasted: {opens: '^Local time:'}
    fields: {synchronized: bool}
    collect: timedatectl
    lists: false
    neighbours: true
    samples:
      - command: ''
        text: "Local time: Tue 2024-03-05 18:34:05 UTC\nSystem clock synchronized: no"
        facts: [{synchronized: false}]

  - id: host.arp
    gives: host.neighbour
    title: arp
    from:
      command: arp ...
      rows:
        - '^\s*(?<ip>\S+)\s+ether\s+(?<mac>\S+)\s+(\w*(?<state>M)\w*|\w+)\s+(?<device>\S+)\s*$'
        - '^\s*(?<ip>\S+)\s+\((?<state>incomplete)\)\s+(?<device>\S+)\s*$'
        - '^\s*\S+\s+\((?<ip>\S+)\) at ((?<mac>[\w:]+)\s)?(.*(?<state>incomplete|PERM))?.*on\s+(?<device>\S+)\s*$'
      pasted:
        opens:
          - '^Address\s+HWtype'
          - '^%{IP}\s+(ether\s+\S+\s+\w+|\(incomplete\))\s+\S+$'
          - '^\S+\s+\(%{IP}\) at .* on \S+$'
    fields:
      mac: {pattern: '^([0-9a-fA-F]{2}(?::[0-9a-fA-F]{2}){5})$', lower: true}
      # arp does not tell a fresh entry from a stale one.
      state: {map: {incomplete: INCOMPLETE, '*': PERMANENT}, otherwise: REACHABLE}
    neighbours: true
    samples:
      - command: ''
        text: |
          Address HWtype HWaddress Flags Mask Iface
          10.5.1.0 ether 6a:00:11:22:33:44 CM vx.1
          ? (192.0.2.7) at <incomplete> on ens4
          ? (192.0.2.8) at 6A:00:11:22:33:45 [ether] on ens4
          ? (192.0.2.9) at 6a:00:11:22:33:46 [ether] PERM on ens4
        facts:
          - {ip: 10.5.1.0, device: vx.1, mac: '6a:00:11:22:33:44', state: PERMANENT}
          - {ip: 192.0.2.7, device: ens4, mac: null, state: INCOMPLETE}
          - {mac: '6a:00:11:22:33:45', state: REACHABLE}
          - {mac: '6a:00:11:22:33:46', state: PERMANENT}

  - id: host.units
    gives: host.service
    title: systemctl list-units
    from:
      # The first forms list every service; any further option may narrow them.
      command:
        - systemctl list-units (--all|-a) --no-pager
        - systemctl list-units (--all|-a|--no-pager|--type=service)
        - systemctl (--all|-a|--no-pager|--type=service)
        - systemctl list-units ...
        - systemctl
      rows: '^[^\w-]*((?<name>\S+)\.service|(?<socket>\S+\.socket))\s+(?<load_state>loaded|not-found|masked|error|bad-setting)\s+(?<state>(in)?active|failed|(de)?activating|reloading)\s+(?<sub_state>\S+)'
      pasted:
        opens:
          - '^UNIT\s+LOAD\s+ACTIVE'
          - '^[^\w-]*\S+\.\S+\s+(loaded|not-found|masked|error|bad-setting)\s+((in)?active|failed|(de)?activating|reloading)\s+\S'
        continues: 'loaded units listed'
    fields: {name: {path: [name, socket]}}
    lists: true
    neighbours: true
    samples:
      - command: systemctl list-units
        text: &units |2
            UNIT LOAD ACTIVE SUB DESCRIPTION
            boot.mount loaded active mounted /boot
          ● crio.service loaded failed failed CRI-O
            docker.socket loaded active running Docker Socket
        facts: [{name: crio, state: failed, sub_state: failed, load_state: loaded}, {name: docker.socket}]
        lists: true
      - {command: systemctl list-units --all --no-pager, text: *units, lists: true}
      - {command: systemctl --failed, text: *units, lists: false}
      - {command: '', text: *units, lists: false}

  - id: host.networkd_list
    gives: host.managed_link
    title: networkctl
    from:
      command: [networkctl, networkctl list ...]
      rows: '^\s*\d+\s+(?<device>\S+)\s+\S+\s+\S+\s+(?<state>pending|initialized|configuring|configured|unmanaged|failed|linger)\s*$'
      pasted:
        opens: ['^IDX\s+LINK\s+TYPE', '^\d+(\s+\S+){3}\s+(pending|initialized|configuring|configured|unmanaged|failed|linger)$']
    fields:
      manager: {value: systemd-networkd}
      state: {}
      managed: &managed {path: state, map: {configuring: true, configured: true, failed: true, '*': false}}
    neighbours: true
    samples:
      - command: ''
        text: "IDX LINK TYPE OPERATIONAL SETUP\n  4 pod1 ether degraded unmanaged"
        facts: [{device: pod1, state: unmanaged, managed: false, profile: null}]

  - id: host.networkd_status
    gives: host.managed_link
    title: networkctl
    from:
      command: networkctl status ...
      block: '^\s*(●|\*)\s+\d+:\s+(?<device>\S+)\s*$'
      rows:
        - '^\s*Network File:\s*(?<profile>.*\S)'
        - '^\s*State:[^(]*\((?<state>pending|initialized|configuring|configured|unmanaged|failed|linger)\)'
      pasted:
        opens: '^(Link|Network) File:'
        continues: '^ |^([A-Z(]\S* )*[A-Z(]\S*: '
        holds: '\A(●|\*)\s+\d+:\s+\S+$'
    fields:
      manager: {value: systemd-networkd}
      state: {}
      managed: *managed
      profile: {map: {n/a: ''}}
    cite: state
    neighbours: true
    samples:
      - command: ''
        text: "● 4: pod1\nNetwork File: /etc/systemd/network/all.network\nState: degraded (configuring)"
        facts: [{device: pod1, managed: true, profile: /etc/systemd/network/all.network, line: 3}]

  - id: host.noexec_mount
    about: A mount from which no program may be run.
    from:
      file: [proc/mounts, proc/self/mounts, etc/fstab]
      command: [mount, mount -l, findmnt ...]
      rows:
        - '^\S+ on (?<mount>/\S*) type \S+ \(\S*\bnoexec\b'
        - '^\S+ (?<mount>/\S*) \S+ \S*\bnoexec\b\S* \d \d$'
        - '^[^/]*(?<mount>/\S*) +\S+ +\S+ +r[wo],\S*\bnoexec\b\S*$'
        - '^[^#\s]\S*\s+(?<mount>/\S*)\s+\S+\s+\S*\bnoexec\b\S*\s+\d\s+\d$'
        - '^(?:(?<mount>/\S*) +)?r[wo],\S*\bnoexec\b\S*$'
      pasted: {opens: '^/dev/\S+ on /\S* type \S+ \(\S*\bnoexec\b', continues: '^\S+ on /\S* type '}
    lists: false
    samples:
      - {command: cat /proc/mounts, text: "/dev/sda1 / ext4 rw 0 0\n/dev/sda3 /var xfs rw,noexec 0 0", facts: [{mount: /var}]}
      - {command: findmnt -T /opt/cni, text: "TARGET SOURCE FSTYPE OPTIONS\n/opt /dev/sda4 xfs rw,noexec", facts: [{mount: /opt}]}

  - id: host.open_file_limit
    about: How many files a process may open.
    from:
      file: 'proc/*/limits'
      command: ulimit (-n|-a|-Sn)
      rows: ['^(?:Max open files|open files +\(-n\)) +(?<files>\d+)', '^(?<files>\d+)$']
    fields: {files: int}
    lists: false
    samples:
      - {command: ulimit -n, text: '1073741816', facts: [{files: 1073741816}]}

  - id: host.bond
    about: The aggregate that a bond in 802.3ad mode sends through.
    from:
      file: 'proc/net/bonding/{bond}'
      block: '^(?:Active Aggregator Info|Slave Interface):'
      rows: ['^\s+Aggregator ID: (?<aggregator>\d+)', '^\s+Partner Mac Address: (?<partner>\S+)']
    fields: {aggregator: {type: int, required: true}}
    cite: partner
    beside: [host.bond_port]
    samples:
      - command: cat /proc/net/bonding/bond0
        text: &bond "Bonding Mode: IEEE 802.3ad Dynamic link aggregation\nActive Aggregator Info:\n\tAggregator ID: 1\n\tPartner Mac Address: 02:00:00:00:00:07\n\nSlave Interface: eno1\nMII Status: up\nAggregator ID: 2\n"
        facts: [{bond: bond0, aggregator: 1, partner: '02:00:00:00:00:07'}]

  - id: host.bond_port
    about: A member of a bond.
    from:
      file: 'proc/net/bonding/{bond}'
      block: '^Slave Interface: (?<port>\S+)'
      rows: ['^MII Status: (?<state>\w+)', '^Aggregator ID: (?<aggregator>\d+)', '^Partner Churn State: (?<partner_churn>\w+)']
    fields: {port: {required: true}, aggregator: int}
    samples:
      - {command: cat /proc/net/bonding/bond0, text: *bond, facts: [{port: eno1, state: up, aggregator: 2}]}

  - id: host.udp_counters
    about: UDP datagrams since boot that were delivered, and that found a socket's buffer full.
    from:
      file: proc/net/snmp
      rows: '^Udp: (?<received>\d+) \d+ \d+ \d+ (?<overflowed>\d+)'
    fields: {received: int, overflowed: int}
    samples:
      - text: "Udp: InDatagrams NoPorts InErrors OutDatagrams RcvbufErrors SndbufErrors\nUdp: 9000 4 12 8000 12 0"
        facts: [{received: 9000, overflowed: 12}]

  - id: host.socket_overflow
    about: How often since boot a listen queue or a UDP socket's buffer was full.
    from:
      command: [netstat (-s|-su|-st|-us|-ts|--statistics), nstat ...]
      rows:
        - '^\s*(?<times>\d+) (?:times the )?(?<what>listen queue|receive buffer) (?:of a socket overflowed|errors)'
        - '^(?<what>TcpExtListenOverflows|UdpRcvbufErrors) +(?<times>\d+)'
      pasted: {opens: '^\s*\d+ (?:times the listen queue of a socket overflowed|receive buffer errors)|^(?:TcpExtListenOverflows|UdpRcvbufErrors) +\d', continues: '^\s*\d+ (?:SYNs|send buffer|receive buffer|times the)|^(?:TcpExt|Udp)\w+ +\d'}
    fields: {times: int, what: {map: {listen queue: listen queue, TcpExtListenOverflows: listen queue, '*': receive buffer}}}
    lists: false
    samples:
      - {command: netstat -s, text: '    5120 times the listen queue of a socket overflowed', facts: [{times: 5120, what: listen queue}]}
      - {command: nstat -az, text: 'UdpRcvbufErrors    77    0.0', facts: [{times: 77, what: receive buffer}]}

  - id: host.nic_loss
    about: A card's counter of frames that were damaged or found no room, if it is not zero.
    from:
      command: 'ethtool (-S|--statistics) {device}'
      rows: '^\s*(?<counter>rx_(?:crc_errors(?:_phy)?|missed_errors|no_buffer_count|out_of_buffer|fifo_errors|over_errors)): (?<frames>[1-9]\d*)'
    fields: {frames: int}
    lists: false
    samples:
      - {command: ethtool -S eno1, text: "NIC statistics:\n     rx_crc_errors: 0\n     rx_missed_errors: 412", facts: [{device: eno1, counter: rx_missed_errors, frames: 412}]}

  - id: host.nic_traffic
    about: How many packets a card has received, from `ethtool -S`.
    from:
      command: 'ethtool (-S|--statistics) {device}'
      rows: '^\s*rx_packets: (?<packets>\d+)'
    fields: {packets: int}
    lists: false
    beside: [host.nic_loss]
    samples:
      - {command: ethtool -S eno1, text: "NIC statistics:\n     rx_packets: 9000", facts: [{device: eno1, packets: 9000}]}

  - id: host.package_upgrade
    about: An upgrade of a package that a node's containers or network depend on.
    from:
      file: [var/log/dpkg.log, var/log/dnf.rpm.log]
      rows:
        - '^(?<time>\d{4}-\d\d-\d\d \d\d:\d\d:\d\d) upgrade (?<package>containerd(?:\.io)?|docker(?:-ce|\.io)|cri-o|runc|kubelet|systemd|netplan\.io|network-manager|openvswitch-switch):\S+ \S+ (?<to>\S+)'
        - '^(?<time>\d{4}-\S+) \w+ Upgrade: (?<package>containerd(?:\.io)?|docker-ce|cri-o|runc|kubelet|NetworkManager|rke2-(?:server|agent))-(?<to>\d\S+)'
      pasted: {opens: '^\d{4}-\d\d-\d\d \d\d:\d\d:\d\d upgrade \S+:\w+ \S+ \S+$', continues: '^\d{4}-\d\d-\d\d \d\d:\d\d:\d\d (?:status|upgrade|configure|install|trigproc|startup) '}
    fields: {time: time}
    lists: false
    samples:
      - text: "2024-03-04 06:12:01 upgrade curl:amd64 8.5.0-1 8.5.0-2\n2024-03-04 06:12:09 upgrade containerd:amd64 1.7.2-1 1.7.12-1"
        facts: [{package: containerd, to: 1.7.12-1}]
      - {command: cat /var/log/dnf.rpm.log, text: '2024-03-04T06:12:09+0000 SUBDEBUG Upgrade: kubelet-1.30.2-1.x86_64', facts: [{package: kubelet}]}

  - id: host.crashed_session
    about: A login or boot that `last` shows to have ended without a shutdown.
    from:
      command: last ...
      rows: '^\S+ .* (?<began>(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun) \w{3} +\d+ \d\d:\d\d)\S*(?: \d{4})? - crash\b'
    lists: false
    samples:
      - {command: last -x, text: 'ops      pts/0        10.8.0.2         Mon Mar  4 09:01 - crash  (01:12)', facts: [{began: 'Mon Mar  4 09:01'}]}

  - id: host.module_folders
    about: A line of the listing of /lib/modules, which has a folder for each installed kernel.
    from:
      command: [ls /lib/modules, ls /lib/modules/, ls /usr/lib/modules, ls (-l|-la|-al|-1) /lib/modules, ls (-l|-la|-al|-1) /lib/modules/]
      rows: '(?:^|\s)(?<releases>\d+\.\d+\.\d.*)$'
    samples:
      - {command: ls /lib/modules, text: '6.8.0-40-generic  6.8.0-41-generic', facts: [{releases: '6.8.0-40-generic  6.8.0-41-generic'}]}
