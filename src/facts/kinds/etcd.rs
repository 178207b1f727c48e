//! The state of etcd, as `etcdctl` shows it.

use crate::facts::{Address, Version, facts};

facts! {
    /// A member as one node lists it. Nodes that disagree are in different clusters.
    EtcdMember = "etcd.member" on Node, key(id), collect "etcdctl member list" {
        /// In hexadecimal.
        id: String,
        /// Empty until it has started.
        name: String,
        started: bool,
        peer_urls: Vec<String>,
        client_urls: Vec<String>,
        /// The address in its first peer URL.
        ip: Option<Address>,
        learner: Option<bool>,
        /// How many members the listing has.
        members: u32,
        /// In hexadecimal; only JSON output shows it.
        cluster_id: Option<String>,
    }

    /// An endpoint's answer to `etcdctl endpoint status`.
    EtcdStatus = "etcd.status" on Node, key(endpoint), collect "etcdctl endpoint status --cluster" {
        endpoint: String,
        ip: Option<Address>,
        /// The member's id, in hexadecimal.
        id: String,
        version: Option<Version>,
        db_bytes: Option<u64>,
        leader: Option<bool>,
        raft_term: Option<u64>,
        /// Alarms and errors such as `etcdserver: no leader`; empty if none.
        errors: String,
        cluster_id: Option<String>,
    }

    /// An endpoint's answer to `etcdctl endpoint health`.
    EtcdHealth = "etcd.health" on Node, key(endpoint), collect "etcdctl endpoint health --cluster" {
        endpoint: String,
        ip: Option<Address>,
        healthy: bool,
        /// Empty if none.
        error: String,
    }

    /// An active alarm, from `etcdctl alarm list` or an endpoint's status.
    EtcdAlarm = "etcd.alarm" on Node, key(member, alarm), collect "etcdctl alarm list" {
        /// The member's id, in hexadecimal.
        member: String,
        /// `NOSPACE` or `CORRUPT`.
        alarm: String,
    }
}
